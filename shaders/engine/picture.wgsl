// The rooms as they are drawn, for the passes that follow.

@group(3) @binding(0) var unflat_picture: texture_2d<f32>;

fn picture(uv: vec2f) -> vec3f {
    return textureSampleLevel(unflat_picture, unflat_clamp, uv, 0.0).rgb;
}
