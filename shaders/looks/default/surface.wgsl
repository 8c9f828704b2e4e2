// Floors, shapes and bodies. Nothing here depends on how a point was reached, so portals leave no
// seam.

fn surface(s: Surface) -> vec4f {
    var color = s.textured;
    var light = s.light;
    var alpha = 1.0;
    let soft = max(length(fwidth(s.local)) * 0.75, 1e-6);
    if s.kind == KIND_PLAYER || s.kind == KIND_DISC || s.kind == KIND_BALL {
        let out = length(s.local);
        let ink = color * 0.16 + vec3f(0.03, 0.04, 0.08);
        color *= 1.04 - 0.2 * out * out;
        if s.kind == KIND_PLAYER {
            color = mix(color, ink + vec3f(0.72, 0.2, 0.08), comma(s.local, soft));
        }
        if s.kind == KIND_BALL {
            color = mix(color, vec3f(1.0), 0.6 * comma(s.local, soft));
        }
        color = mix(color, ink, 0.9 * saturate((out - 0.86) / soft + 0.5));
        light = clamp(light, vec3f(0.8), vec3f(1.1));
        alpha = saturate((1.0 - out) / soft + 0.25);
    }
    if s.kind == KIND_MARK {
        return vec4f(color, 1.0);
    }
    // A solid's top stands above the shadows on the floor.
    let shade = select(s.shade, 0.0, s.kind == KIND_SOLID);
    return vec4f(mix(frame.shadow_color, lit(color, light), clearness(s.view) * (1.0 - shade)), alpha);
}
