// Makes a wedge from its segment: the part of the picture that lies behind the segment, seen from
// the eye, out to where the wedge ends. A portal's wedge masks the far room in the stencil buffer,
// and a wall's wedge is its shadow.

// The outward normal of the side from `a` to `b`, or `fallback` if that is too short to have one.
fn unflat_side_normal(a: vec2f, b: vec2f, fallback: vec2f, margin: f32) -> vec2f {
    let side = (b - a) / margin;
    let size = length(side);
    return select(fallback, vec2f(side.y, -side.x) / size, size > 0.25);
}

// Gives point `index`, from 0 to 7 anticlockwise, of the wedge grown all round by `margin`.
// Each of its four corners has two points, which differ only where a sharp tip is cut off.
fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f {
    let near_first = wedge.first_ray * wedge.near.x;
    let far_first = wedge.first_ray * wedge.far.x;
    let far_second = wedge.second_ray * wedge.far.y;
    let near_second = wedge.second_ray * wedge.near.y;
    let outward = normalize(wedge.first_ray + wedge.second_ray);

    // Every corner joins one of the rays to the near or the far side.
    let on_second = index >= 4u;
    let on_far = index >= 2u && index < 6u;
    let first = select(near_first, far_first, on_far);
    let second = select(near_second, far_second, on_far);
    let across = unflat_side_normal(first, second, outward, margin) * select(-1.0, 1.0, on_far);
    let flank = select(
        vec2f(wedge.first_ray.y, -wedge.first_ray.x),
        vec2f(-wedge.second_ray.y, wedge.second_ray.x),
        on_second,
    );

    let cosine = dot(across, flank);
    let mitre = (across + flank) / max(1.0 + cosine, 0.5);
    let leaving = (index & 1u) == 1u;
    let normal = select(flank, across, (on_far != on_second) == leaving);
    let bevel = normal + vec2f(-normal.y, normal.x) * select(1.0, -1.0, leaving);
    return select(first, second, on_second) + margin * select(bevel, mitre, cosine > -0.3);
}
