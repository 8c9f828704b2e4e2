// All is dim but the walls and the bodies. The finish traces the rest in light.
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
    if s.kind == KIND_MARK {
        return vec4f(1.3 * s.color, 1.0);
    }
    if s.kind == KIND_PICTURE {
        // Even black has some light, or dark letters would be lost.
        return vec4f(vivid(s.color) * (0.24 + 0.3 * dot(s.color, vec3f(0.33))), 1.0);
    }
    let distance = wall_distance(s.view);
    let joint = saturate(6.0 * length(s.textured - s.color) - 0.4);
    let strength = 0.05 + 0.13 * dot(s.color, vec3f(0.33)) + 0.1 * joint;
    let ground = mix(vec3f(0.25, 0.05, 1.0), vivid(s.textured), 0.55) * strength;
    let spill = 0.2 * exp(-22.0 * distance / frame.view_height);
    return vec4f(ground + params.wall * (spill + tube(distance)), 1.0);
}
