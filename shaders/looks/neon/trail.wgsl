// What is brighter than white, and what is left of that from earlier frames.
fn paint(p: Pass) -> vec4f {
    let peak = max(max(p.color.r, p.color.g), p.color.b);
    let bright = p.color * smoothstep(0.9, 1.6, peak);
    let kept = select(0.0, exp2(-frame.delta / params.half_life), params.trails);
    return vec4f(max(bright, last_trail(p.uv).rgb * kept), 1.0);
}
