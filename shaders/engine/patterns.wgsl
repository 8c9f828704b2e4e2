// The floor patterns. Each repeats on the unit square, and fades to its average as it gets too
// fine to see. `step` is how far the coordinates move from one pixel to the next.

// The share of a pixel that is covered by lines of `width` at whole numbers.
fn unflat_lines(at: vec2f, width: vec2f, step: vec2f) -> vec2f {
    let drawn = max(width, step);
    let sharp = saturate((0.5 * drawn - abs(fract(at + 0.5) - 0.5)) / step + 0.5) * width / drawn;
    return mix(sharp, width, saturate(2.0 * step - 0.5));
}

fn unflat_tiles(at: vec2f, step: vec2f) -> f32 {
    let joints = unflat_lines(2.0 * at, vec2f(0.035), 2.0 * step);
    let wave = clamp((0.25 - abs(fract(at + 0.25) - 0.5)) * 2.0 / step, vec2f(-1.0), vec2f(1.0));
    let turn = wave * saturate(1.5 - 4.0 * step);
    return (1.0 + 0.05 * turn.x * turn.y) * (1.0 - 0.2 * max(joints.x, joints.y));
}

fn unflat_planks(at: vec2f, step: vec2f) -> f32 {
    let row = floor(4.0 * fract(at.y));
    let along = at.x + 0.382 * row;
    let joints = unflat_lines(vec2f(along, 4.0 * at.y), vec2f(0.012, 0.06), step * vec2f(1.0, 4.0));
    // Tone and grain die away toward a board's sides, so that a joint is never a jagged edge.
    let board = saturate((0.5 - abs(fract(4.0 * at.y) - 0.5)) / (4.0 * step.y));
    let sway = abs(fract(along) - 0.5);
    let grain = abs(fract(16.0 * at.y + sway * sway * (3.0 + row) + 0.3 * row) - 0.5) - 0.25;
    let tone = 0.13 * (fract(0.618 * row + 0.2) - 0.5) + 0.1 * grain * saturate(1.0 - 24.0 * step.y);
    return (1.0 + tone * board) * (1.0 - 0.34 * max(joints.x * board, joints.y));
}

// How much of a pixel is line.
fn unflat_grid(at: vec2f, step: vec2f) -> f32 {
    let lines = unflat_lines(at, vec2f(0.022), step);
    return max(lines.x, lines.y);
}
