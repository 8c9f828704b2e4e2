// The far half of a wall's tube, and then the dark. A door keeps its own colour.
fn shadow(s: Shadow) -> vec3f {
    let distance = dot(s.foot - s.view, s.normal);
    let door = vivid(s.color) * tube(0.25 * distance);
    let wall = params.wall * tube(wall_distance(s.view));
    return vec3f(0.012, 0.008, 0.035) + select(wall, door, s.kind == KIND_DOOR);
}
