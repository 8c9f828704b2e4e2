// The exact picture: every surface is the colour that the level gives it.
fn surface(s: Surface) -> vec4f {
    return vec4f(s.color, 1.0);
}
