// A wall seen from above leans away from the eye, so its face fills the first part of its own
// shadow. Its top follows, and then the dark. The engine knows where that begins, and draws no further.

fn shadow(s: Shadow) -> vec3f {
    let distance = length(s.foot);
    let face = frame.wall_height * distance;
    let up = saturate(s.behind / max(face, 1e-30));
    // How many pixels the edges of the face are from this one, measured square to the wall.
    let slant = max(-dot(s.normal, s.foot) / max(distance, 1e-30), 0.05) / frame.pixel;

    let sun = 0.66 + 0.14 * dot(s.normal, vec2f(-0.6, -0.8));
    let skirting = saturate((s.behind - 0.14 * face) * slant + 0.5);
    var side = sun * (0.72 + 0.36 * up) * (0.74 + 0.26 * skirting);
    if s.kind == KIND_CURTAIN {
        side *= 0.8 + 0.7 * abs(fract(2.5 * (s.room.x + 0.7 * s.room.y)) - 0.5);
    }
    if s.kind == KIND_DOOR {
        side *= 1.35 - 0.3 * saturate((0.26 - abs(up - 0.55)) * face * slant + 0.5);
    }

    // A solid's own body is its top, which goes on to where its far side would end.
    let solid = s.kind == KIND_SOLID;
    let top = select(saturate((s.behind - face) * slant + 0.5), 1.0, solid);
    let end = face + select(0.2 * face + 0.006 * frame.view_height, 0.0, solid);
    let color = lit(s.color, s.light * mix(side, select(1.14, 1.0, solid), top));
    let shown = select(saturate((end - s.behind) * slant + 0.5), 1.0, s.kind == KIND_SIDE);
    let present = select(shown, 0.0, s.kind == KIND_VOID);
    return mix(frame.shadow_color, color, present * clearness(s.view) * (1.0 - select(s.shade, 0.0, solid)));
}
