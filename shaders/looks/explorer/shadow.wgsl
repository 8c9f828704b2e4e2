// Only the first sliver of a shadow is ever in sight, so all of it has the wall's colour.
fn shadow(s: Shadow) -> vec3f {
    return lit(s.color, s.light + 0.6);
}
