// The first half of the blur: across.
fn paint(p: Pass) -> vec4f {
    var sum = vec4f();
    for (var tap = -6; tap <= 6; tap++) {
        sum += weight(tap) * trail(p.uv + vec2f(f32(tap), 0.0) * tap_step());
    }
    return sum;
}
