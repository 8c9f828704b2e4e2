// Lit as in the default look, but with no soft shadows: those would be remembered as stains.
fn surface(s: Surface) -> vec4f {
    var color = select(lit(s.textured, s.light), s.color, s.kind >= KIND_PLAYER);
    if s.kind == KIND_PLAYER || s.kind == KIND_BALL {
        color *= 1.0 - 0.8 * max(comma(s.local, 0.08), smoothstep(0.8, 0.9, length(s.local)));
    }
    return vec4f(color, 1.0);
}
