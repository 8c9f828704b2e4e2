// Draws a thin line wherever one kind of thing ends and another begins, and within sprites.
fn finish(f: Finish) -> vec3f {
    let here = kind_at(f.uv);
    let right = kind_at(f.uv + vec2f(1.0 / frame.size.x, 0.0));
    let below = kind_at(f.uv + vec2f(0.0, 1.0 / frame.size.y));
    let kinds = vec3u(here, right, below);
    let is_edge = any(kinds != vec3u(here)) && (here == KIND_PICTURE || all(kinds != vec3u(KIND_PICTURE)));
    let is_sight_line = any(kinds >= vec3u(KIND_WALL) & kinds <= vec3u(KIND_VOID));
    let away = f.uv - 0.5;
    let line = f32(is_edge) * select(0.75, 0.25, is_sight_line) * f32(any(kinds < vec3u(KIND_WALL)));
    let change = length(picture(f.uv + 0.5 / frame.size) - f.color);
    let detail = 0.6 * smoothstep(0.01, 0.06, change) * f32(here == KIND_PICTURE);
    return mix(f.color, params.ink, max(line, detail)) * (1.0 - 0.35 * dot(away, away));
}
