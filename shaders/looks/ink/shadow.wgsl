// Walls are washes too. What cannot be seen is cross-hatched, more densely further in.

fn strokes(at: f32, weight: f32) -> f32 {
    let pixels = frame.size.y / 90.0;
    return saturate((0.5 * weight - abs(fract(at) - 0.5)) * pixels + 0.5) * saturate(weight * pixels);
}

fn shadow(s: Shadow) -> vec3f {
    let face = frame.wall_height * length(s.foot) + select(0.008 * frame.view_height, 0.0, s.kind == KIND_SOLID);
    let at = s.view / frame.view_height * 64.0;
    if s.kind == KIND_SIDE || (s.behind < face && s.kind != KIND_VOID) {
        let wash = params.paper * mix(vec3f(1.0), s.color * 1.15, 0.95);
        let turned = select(0.2 + 0.14 * s.normal.x, 0.0, s.kind == KIND_SOLID);
        return mix(wash, params.ink, 0.55 * strokes(at.x * 1.4 + at.y * 0.3, turned));
    }
    let deep = saturate((s.behind - face) / (0.3 * frame.view_height));
    let hatch = max(strokes(at.x + at.y, 0.5 + 0.3 * deep), strokes(at.x - at.y, 0.75 * deep));
    return mix(mix(params.paper, params.ink, 0.62), params.ink, hatch);
}
