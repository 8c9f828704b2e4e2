// Called for every pixel that a wall hides. Gives red, green and blue.
//
//   s.behind    how far the pixel is behind the wall
//   s.color     the wall's colour        s.normal    the way that the wall faces
fn shadow(s: Shadow) -> vec3f {
    return mix(frame.shadow_color, params.glow, exp(-4.0 * s.behind));
}
