// Gathers a trial's pixels into one, which holds the highest number of a stopped loop.

@group(0) @binding(0) var trial: texture_2d<f32>;

@vertex
fn vertex(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    let size = textureDimensions(trial);
    var highest = vec4f();
    for (var place = 0u; place < size.x * size.y; place++) {
        highest = max(highest, textureLoad(trial, vec2u(place % size.x, place / size.x), 0));
    }
    return highest;
}
