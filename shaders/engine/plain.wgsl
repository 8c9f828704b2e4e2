// Draws that have no colours of a look.

@vertex
fn unflat_screen_vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

// One plain quad over the whole picture is the yardstick of `unflat bench`.
@fragment
fn unflat_plain_fragment() -> @location(0) vec4f {
    return vec4f(0.2, 0.4, 0.6, 1.0);
}
