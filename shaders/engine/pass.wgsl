// The entry point for a named pass, round its `paint`.

@fragment
fn unflat_pass_fragment(in: UnflatQuad) -> @location(0) vec4f {
    unflat_begin();
    let map = frame.unflat_pass_maps[2u * unflat_pass];
    let uv = (in.at * vec2f(0.5, -0.5) + 0.5 - map.zw) / map.xy;
    let view = (uv - 0.5) * vec2f(2.0, -2.0) / frame.unflat_to_clip;
    let painted = paint(Pass(picture(uv), view, uv));
    // An infinity or a NaN would spread to all that reads it, and last for ever.
    let is_number = (bitcast<vec4u>(painted) & vec4u(0x7fffffffu)) <= vec4u(0x7f800000u);
    let kept = select(vec4f(), clamp(painted, vec4f(-65504.0), vec4f(65504.0)), is_number);
    // Some drivers round toward zero as they store, which would wear away what is carried over.
    let rounded = bitcast<vec4f>((bitcast<vec4u>(kept) + 0x1000u) & vec4u(0xffffe000u));
    return unflat_output(rounded.rgb, rounded.a);
}
