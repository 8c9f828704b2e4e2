// A colour under a light. Light beyond white brings it near to white, and never clips.
fn lit(color: vec3f, light: vec3f) -> vec3f {
    let excess = color * max(light - 1.0, vec3f());
    let room = max(1.0 - color, vec3f());
    return color * min(light, vec3f(1.0)) + room * excess / (room + excess + 1e-6);
}

// How much of a colour is left at a distance from the player.
fn clearness(view: vec2f) -> f32 {
    let away = view / frame.view_height;
    return 1.0 / (1.0 + 0.5 * dot(away, away));
}
