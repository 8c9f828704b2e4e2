// How much of a colour is left at a distance from the player.
fn clearness(view: vec2f) -> f32 {
    let away = view / frame.view_height;
    return 1.0 / (1.0 + 0.5 * dot(away, away));
}
