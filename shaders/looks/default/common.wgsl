// A colour under a light. Strong light keeps the hue and pales it toward white, where clipping would
// shift it.
fn lit(color: vec3f, light: vec3f) -> vec3f {
    let raw = color * light;
    let peak = max(max(raw.r, raw.g), max(raw.b, 1e-6));
    let knee = clamp(max(max(color.r, color.g), color.b), 0.8, 0.999);
    let over = max(peak - knee, 0.0);
    let lost = over * over / (1.0 - knee + over);
    let share = lost / peak;
    return mix(raw * (1.0 - share), vec3f(peak - lost), saturate(1.5 * share));
}

// How much of a colour is left at a distance from the player.
fn clearness(view: vec2f) -> f32 {
    let away = view / frame.view_height;
    return 1.0 / (1.0 + 0.5 * dot(away, away));
}

// A comma that curls clockwise: its mirror image is like no turn of it.
fn comma(at: vec2f, soft: f32) -> f32 {
    let body = length(at) - 0.58;
    let head = length(at - vec2f(0.0, 0.29)) - 0.29;
    let hollow = 0.29 - length(at + vec2f(0.0, 0.29));
    return saturate(0.5 - min(head, max(max(body, hollow), -at.x)) / soft);
}
