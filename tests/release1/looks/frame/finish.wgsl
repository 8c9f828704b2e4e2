// The other files fall back to the default look's, and this pass paints over all that they draw.
fn finish(f: Finish) -> vec3f {
    let one: f32 = params.one;
    let two: vec2f = params.two;
    let three: vec3f = params.three;
    let four: vec4f = params.four;
    let all: Frame = frame;
    var bars = array<vec3f, 10>(
        vec3f(all.time / 4.0, 0.5 + all.pointer / 8.0),
        vec3f(all.size / 255.0, all.wall_height),
        vec3f(all.view_height / 20.0, all.pixel * 10.0, 0.0),
        all.shadow_color,
        all.ambient,
        vec3f(one, two),
        three,
        four.xyz,
        four.wzy,
        params.hue,
    );
    if f.uv.y < 0.3 {
        return bars[u32(f.uv.x * 10.0)];
    }
    if f.uv.y < 0.5 {
        return vec3f(0.5 + f.view / 20.0, f.uv.x);
    }
    let texel: vec4f = look_texture(f.uv * all.size / vec2f(64.0, 48.0));
    return mix(vec3f(0.5), texel.rgb, step(0.5, texel.a));
}
