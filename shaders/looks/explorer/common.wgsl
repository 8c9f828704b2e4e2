// How much of a pixel the line of a wall covers.
fn wall_line(distance: f32) -> f32 {
    return saturate((0.012 * frame.view_height - distance) / frame.pixel + 0.5);
}

fn is_hidden(uv: vec2f) -> bool {
    let kind = kind_at(uv);
    return kind >= KIND_WALL && kind <= KIND_VOID;
}

// From 1 in plain sight to 0 behind a wall or too far away.
fn in_sight(view: vec2f, hidden: bool) -> f32 {
    let near = 1.0 - smoothstep(0.75, 1.0, length(view) / (params.sight * frame.view_height));
    if hidden && near > 0.0 {
        return near * wall_line(wall_distance(view));
    }
    return near;
}
