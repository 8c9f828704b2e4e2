fn shadow(s: Shadow) -> vec3f {
    switch shown() {
        case 0u: { return kind_color(s.kind); }
        case 1u: { return s.color; }
        case 2u: { return lit(-s.view, s.depth / 2.0); }
        case 3u: { return lit(s.room, 1.0 - s.behind / 16.0); }
        case 4u: { return lit(s.foot + 8.0 * s.normal, 0.5); }
        case 6u: { return s.light; }
        case 7u: { return vec3f(0.0, s.shade, 0.0); }
        default: { return frame.shadow_color; }
    }
}
