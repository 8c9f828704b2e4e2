// A look may use the names of the default look's own helpers.
fn lit(at: vec2f, third: f32) -> vec3f {
    return vec3f(0.5 + at / 48.0, third);
}

fn shown() -> u32 {
    let show: f32 = params.show;
    return u32(show + 0.5);
}

// The constants' own values are not drawn.
fn kind_color(kind: u32) -> vec3f {
    var digits = vec3f(0.0);
    switch kind {
        case KIND_FLOOR: { digits = vec3f(3, 3, 3); }
        case KIND_SHAPE: { digits = vec3f(0, 5, 0); }
        case KIND_SOLID: { digits = vec3f(0, 0, 5); }
        case KIND_PICTURE: { digits = vec3f(5, 5, 0); }
        case KIND_PLAYER: { digits = vec3f(5, 5, 5); }
        case KIND_BALL: { digits = vec3f(5, 0, 0); }
        case KIND_DISC: { digits = vec3f(5, 0, 5); }
        case KIND_MARK: { digits = vec3f(0, 5, 5); }
        case KIND_WALL: { digits = vec3f(1, 1, 1); }
        case KIND_DOOR: { digits = vec3f(3, 1, 0); }
        case KIND_CURTAIN: { digits = vec3f(3, 0, 3); }
        case KIND_VOID: { digits = vec3f(0, 1, 3); }
        case KIND_SIDE: { digits = vec3f(0, 3, 3); }
        default: {}
    }
    return digits / 5.0;
}
