// Washes of paper, with walls as heavy lines and solids hatched. The finish outlines the washes.
fn surface(s: Surface) -> vec4f {
    let brightness = dot(s.color, vec3f(0.3, 0.5, 0.2));
    if s.kind == KIND_PLAYER {
        return vec4f(mix(params.ink, params.paper, comma(s.local, 0.08)), 1.0);
    }
    if s.kind >= KIND_PICTURE {
        // Dark letters must show on the paper as light ones do.
        return vec4f(mix(mix(params.paper, params.ink, 0.35 + 0.5 * abs(2.0 * brightness - 0.9)), s.color, saturate(2.0 * params.tint)), 1.0);
    }
    let distance = wall_distance(s.view);
    var ink = max(squares(s.view), stroke(distance, 4.0));
    if s.kind == KIND_SOLID {
        ink = max(ink, 0.6 * hatch(s.view, select(1.0, -1.0, s.item % 2u == 0u)));
    } else if params.contours && distance < 1.25 * params.grid {
        let dash = step(0.45, fract(dot(on_paper(s.view), vec2f(1.0, 0.62)) * 40.0 / frame.view_height));
        ink = max(ink, 0.4 * dash * ruling(distance, 0.5 * params.grid, 1.0));
    }
    let wash = mix(params.paper, s.color, params.tint) + select(0.07 * brightness, 0.0, s.kind == KIND_FLOOR);
    return vec4f(mix(wash, params.ink, ink), 1.0);
}
