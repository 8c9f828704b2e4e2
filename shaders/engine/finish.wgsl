// The entry points for the pass over the finished picture, round the look's `finish`.

fn picture(uv: vec2f) -> vec3f {
    return textureSampleLevel(unflat_earlier, unflat_clamp, uv, 0.0).rgb;
}

struct UnflatFinish {
    @builtin(position) clip: vec4f,
    @location(0) view: vec2f,
}

@vertex
fn unflat_finish_vertex(@builtin(vertex_index) vertex: u32) -> UnflatFinish {
    let clip = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0;
    return UnflatFinish(vec4f(clip, 0.0, 1.0), clip / frame.unflat_to_clip);
}

@fragment
fn unflat_finish_fragment(in: UnflatFinish) -> @location(0) vec4f {
    let color = textureLoad(unflat_earlier, vec2u(in.clip.xy), 0).rgb;
    return unflat_output(finish(Finish(color, in.view, unflat_uv(in.view))), 1.0);
}
