// The light that falls on a point of view space, and then its shade.
fn unflat_light_at(view: vec2f) -> vec4f {
    if unflat_lit {
        let texel = textureSampleLevel(unflat_earlier, unflat_clamp, unflat_uv(view), 0.0);
        return vec4f(frame.ambient + 2.0 * saturate(texel.rgb), texel.a);
    }
    return vec4f(frame.ambient, 0.0);
}
