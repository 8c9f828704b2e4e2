// A strip over the middle of a picture of one pixel, a fortieth of that pixel wide. A rasteriser
// with five bits or fewer below the pixel rounds it away.

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f((vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0) * vec2f(0.025, 1.0), 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(1.0);
}
