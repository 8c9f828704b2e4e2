// The light that falls at a place in the picture, from 0 to 1, and then its shade.
fn unflat_light_at(uv: vec2f) -> vec4f {
    if unflat_lit {
        let texel = textureSampleLevel(unflat_light, unflat_clamp, uv, 0.0);
        return vec4f(frame.ambient + 2.0 * saturate(texel.rgb), texel.a);
    }
    return vec4f(frame.ambient, 0.0);
}
