fn surface(s: Surface) -> vec4f {
    let is_floor = s.kind == KIND_FLOOR;
    var color = s.color;
    var alpha = 1.0;
    switch shown() {
        case 0u: { color = kind_color(s.kind); }
        case 1u: {
            // The built-in pattern beyond the portal is free to change.
            color = select(params.tint, s.textured, s.depth < 0.5);
            alpha = select(params.lean.y, params.lean.x, is_floor);
        }
        case 2u: { color = lit(s.view, s.depth / 2.0); }
        case 3u: {
            // How the view is cut into wedges is free to change, but a floor lies inside its own.
            let inside = !is_floor || all(s.wedge > vec4f(-2.0 * frame.pixel));
            color = lit(s.room, f32(inside));
        }
        case 4u: {
            let wave = 0.5 + 0.05 * sin(6.2831853 * s.local);
            color = vec3f(select(vec2f(0.0), wave, is_floor && s.depth < 0.5), 0.0);
            color = select(color, lit(16.0 * s.local, 1.0), s.kind == KIND_PLAYER);
        }
        case 6u: { color = s.light; }
        case 7u: { color = vec3f(s.shade); }
        case 8u: { color = s.textured; }
        default: {}
    }
    return vec4f(color, alpha);
}
