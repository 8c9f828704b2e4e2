// The entry point for the last pass, round the look's `finish`.

@fragment
fn unflat_pass_fragment(in: UnflatQuad) -> @location(0) vec4f {
    unflat_begin();
    let color = textureLoad(unflat_picture, vec2u(unflat_pixel(in.clip.xy)), 0).rgb;
    let view = in.at / frame.unflat_to_clip;
    return unflat_output(finish(Finish(color, view, unflat_uv(view))), 1.0);
}
