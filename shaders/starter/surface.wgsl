// Called for every pixel of a floor, a shape or a body. Gives red, green, blue and alpha.
//
//   s.color     the level's colour       s.textured  the same, with its pattern
//   s.view      the pixel, from the player           s.room  the same point in its room
//   s.light     the light that falls there           s.shade 1 at the edge of a shadow
//   s.kind      KIND_FLOOR, KIND_SHAPE, KIND_PLAYER, ...
fn surface(s: Surface) -> vec4f {
    // Rings that spread from the player. They use `view`, so they pass through portals unbroken.
    let rings = sin(4.0 * length(s.view) - 3.0 * frame.time);
    return vec4f(s.textured * s.light * (1.0 + params.ripple * rings), 1.0);
}
