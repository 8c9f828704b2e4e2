// Called for every pixel of the finished picture. `picture(uv)` reads any other pixel of it, and
// `look_texture(uv)` reads a texture.png that you put in this folder.
fn finish(f: Finish) -> vec3f {
    let from_middle = f.uv - 0.5;
    return f.color * (1.0 - 0.8 * dot(from_middle, from_middle));
}
