// Floors are nearly dark, and are lit by the walls. Bodies shine.
fn surface(s: Surface) -> vec4f {
    let rim = smoothstep(0.55, 0.8, length(s.local));
    if s.kind == KIND_PLAYER {
        // The dot shows which way round the player is.
        let dot = 1.0 - smoothstep(0.2, 0.3, length(s.local - vec2f(0.2, 0.25)));
        return vec4f(mix(params.player * (1.0 + 2.0 * rim), vec3f(2.0), dot), 1.0);
    }
    if s.kind == KIND_BALL || s.kind == KIND_DISC {
        return vec4f(vivid(s.color) * (0.8 + 1.6 * rim), 1.0);
    }
    if s.kind == KIND_MARK || s.kind == KIND_PICTURE {
        return vec4f(s.color * select(0.9, 1.3, s.kind == KIND_MARK), 1.0);
    }
    let distance = wall_distance(s.view);
    let joint = saturate(6.0 * length(s.textured - s.color) - 0.4);
    let strength = select(0.1 + 0.45 * dot(s.color, vec3f(0.33)), 0.07 + 0.16 * joint, s.kind == KIND_FLOOR);
    let ground = mix(vec3f(0.3, 0.25, 0.9), vivid(s.textured), 0.75) * strength;
    let spill = 0.2 * exp(-22.0 * distance / frame.view_height);
    return vec4f(ground + params.wall * (spill + tube(distance)), 1.0);
}
