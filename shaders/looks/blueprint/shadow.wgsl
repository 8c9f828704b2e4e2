// What cannot be seen is darker paper, with a band of hatching behind each wall.
fn shadow(s: Shadow) -> vec3f {
    let distance = wall_distance(s.view);
    let band = f32(distance < 0.022 * frame.view_height && s.kind != KIND_SOLID);
    let ink = max(max(0.6 * squares(s.view), 0.55 * band * hatch(s.view, 1.0)), stroke(distance, 4.0));
    return mix(params.paper * 0.68, select(params.ink, s.color, s.kind == KIND_DOOR && band > 0.0), ink);
}
