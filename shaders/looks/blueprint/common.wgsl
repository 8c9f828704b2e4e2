// How much of a pixel a line covers. `weight` is its width in a picture of 720 rows.
fn stroke(distance: f32, weight: f32) -> f32 {
    let width = weight * frame.size.y / 720.0;
    return saturate(0.5 * max(width, 1.0) + 0.5 - distance / frame.pixel) * min(width, 1.0);
}

// The same for lines at each multiple of `spacing`.
fn ruling(at: f32, spacing: f32, weight: f32) -> f32 {
    let fade = saturate(spacing / frame.pixel / 3.0 - 1.0);
    return fade * stroke(abs(fract(at / spacing + 0.5) - 0.5) * spacing, weight);
}

// The paper lies still as the player walks, and goes on through portals unbroken.
fn on_paper(view: vec2f) -> vec2f {
    return view + frame.travel;
}

fn squares(view: vec2f) -> f32 {
    let at = on_paper(view);
    let fine = max(ruling(at.x, params.grid / 5.0, 0.8), ruling(at.y, params.grid / 5.0, 0.8));
    return max(0.05 * fine, 0.14 * max(ruling(at.x, params.grid, 1.0), ruling(at.y, params.grid, 1.0)));
}

fn hatch(view: vec2f, slant: f32) -> f32 {
    return ruling(dot(on_paper(view), vec2f(0.707, 0.707 * slant)), frame.view_height / 70.0, 1.0);
}
