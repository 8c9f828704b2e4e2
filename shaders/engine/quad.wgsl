// What a pass is drawn with: one quad over the whole of its target.

struct UnflatQuad {
    @builtin(position) clip: vec4f,
    // In clip space, and in view space.
    @location(0) at: vec2f,
    @location(1) view: vec2f,
}

@vertex
fn unflat_pass_vertex(@builtin(vertex_index) vertex: u32) -> UnflatQuad {
    let clip = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0;
    return UnflatQuad(vec4f(clip, 0.0, 1.0), clip, clip / frame.unflat_to_clip);
}
