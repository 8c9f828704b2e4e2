// The second half of the blur: down.
fn paint(p: Pass) -> vec4f {
    var sum = vec4f();
    for (var tap = -6; tap <= 6; tap++) {
        sum += weight(tap) * spread(p.uv + vec2f(0.0, f32(tap)) * tap_step());
    }
    return sum;
}
