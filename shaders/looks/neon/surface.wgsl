// Floors are nearly dark, and are lit by the walls. Bodies shine.
fn surface(s: Surface) -> vec4f {
    let rim = smoothstep(0.55, 0.8, length(s.local));
    if s.kind == KIND_PLAYER {
        // The spot shows which way round the player is.
        let spot = 1.0 - smoothstep(0.2, 0.3, length(s.local - vec2f(0.2, 0.25)));
        return vec4f(mix(params.player * (1.0 + 2.0 * rim), vec3f(2.0), spot), 1.0);
    }
    if s.kind == KIND_BALL || s.kind == KIND_DISC {
        return vec4f(vivid(s.color) * (0.8 + 1.6 * rim), 1.0);
    }
    if s.kind == KIND_MARK || s.kind == KIND_PICTURE {
        // Dark letters would be lost on the dark floor.
        let lift = 0.6 * saturate(1.0 - 2.2 * max(max(s.color.r, s.color.g), s.color.b));
        return vec4f(s.color * select(0.9, 1.3, s.kind == KIND_MARK) + lift * vec3f(0.8, 0.75, 1.0), 1.0);
    }
    let distance = wall_distance(s.view);
    let joint = saturate(6.0 * length(s.textured - s.color) - 0.4);
    let strength = select(0.2 + 0.45 * dot(s.color, vec3f(0.33)), 0.12 + 0.3 * joint, s.kind == KIND_FLOOR);
    let ground = mix(vec3f(0.3, 0.15, 1.0), vivid(s.textured), select(0.85, 0.35, s.kind == KIND_FLOOR)) * strength;
    let spill = 0.2 * exp(-22.0 * distance / frame.view_height);
    return vec4f(ground + params.wall * (spill + tube(distance)), 1.0);
}
