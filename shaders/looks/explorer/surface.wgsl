// Lit as in the default look, but with no soft shadows: those would be remembered as stains.
fn surface(s: Surface) -> vec4f {
    var color = select(lit(s.textured, s.light), s.color, s.kind >= KIND_PLAYER);
    if s.kind == KIND_PLAYER || s.kind == KIND_BALL {
        // The needle shows which way round a body is.
        let is_needle = s.local.x > -0.1 && s.local.y > -0.3 && s.local.x + 0.6 * s.local.y < 0.35;
        color = select(color, 0.2 * color, is_needle || length(s.local) > 0.85);
    }
    return vec4f(color, 1.0);
}
