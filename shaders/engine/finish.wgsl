// The entry point for the last pass, round the look's `finish`.

@fragment
fn unflat_pass_fragment(in: UnflatQuad) -> @location(0) vec4f {
    unflat_begin();
    let color = textureLoad(unflat_picture, vec2u(unflat_pixel(in.clip.xy)), 0).rgb;
    return unflat_output(finish(Finish(color, in.view, unflat_uv(in.view))), 1.0);
}
