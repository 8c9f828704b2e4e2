// Shows how the picture is made: a tint for each portal depth, a bright line where a view begins
// at its portal, and a faint one along the sides of every wedge.

fn tint(depth: f32) -> vec3f {
    return 0.55 + 0.4 * cos(0.9 * depth + vec3f(3.6, 2.2, 0.6));
}

fn line(distance: f32, pixels: f32) -> f32 {
    return saturate(pixels + 0.5 - distance / frame.pixel);
}

fn surface(s: Surface) -> vec4f {
    let brightness = dot(s.textured, vec3f(0.3, 0.6, 0.1));
    if s.kind != KIND_FLOOR {
        return vec4f(mix(s.textured, tint(s.depth) * (0.4 + brightness), select(0.4, 0.0, s.kind >= KIND_PLAYER)), 1.0);
    }
    var color = tint(s.depth) * (0.22 + 0.4 * brightness);
    color = mix(color, vec3f(1.0), 0.3 * line(min(s.wedge.x, s.wedge.y), 0.5));
    color = mix(color, vec3f(0.2, 0.95, 1.0), line(s.wedge.z, 2.5));
    return vec4f(color, 1.0);
}
