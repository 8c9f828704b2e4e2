// The ground as it was last seen, and in alpha how clearly. Where space is not what
// it seemed, what is seen now is drawn over what was seen before.
fn paint(p: Pass) -> vec4f {
    let last = last_seen(p.uv);
    let kind = kind_at(p.uv);
    // A pixel on the side of a shadow is partly wall, and would be left behind as a streak.
    let aside = p.view.yx * 2.0 / (frame.size * max(length(p.view), 1e-9));
    let sight = in_sight(p.view, is_hidden(p.uv + aside) || is_hidden(p.uv - aside)) * f32(kind != KIND_PLAYER && kind != KIND_BALL);
    return select(last, vec4f(p.color, max(sight, last.a)), sight > 0.0);
}
