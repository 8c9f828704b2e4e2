// The same hue at full strength.
fn vivid(color: vec3f) -> vec3f {
    let deep = color * color + 1e-3;
    return deep / max(max(deep.r, deep.g), deep.b);
}

// A tube of light along a line that is `distance` away. Its middle is far above white.
fn tube(distance: f32) -> f32 {
    return 2.6 * saturate((0.003 * frame.view_height - distance) / frame.pixel + 0.5);
}

// The weight of one of a blur's 13 taps, counted from the middle, and the step between them.
fn weight(tap: i32) -> f32 {
    return 0.135 * exp(-f32(tap * tap) / 18.0);
}

fn tap_step() -> vec2f {
    return 0.007 * frame.size.y / frame.size;
}
