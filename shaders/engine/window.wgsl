// The window's last pass over a scene that was drawn with too few pixels or too few samples.

@group(0) @binding(0) var scene: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Point {
    @builtin(position) clip: vec4f,
    @location(0) uv: vec2f,
}

// One triangle that covers the window.
@vertex
fn cover(@builtin(vertex_index) vertex: u32) -> Point {
    let uv = vec2f(vec2u(vertex & 1u, vertex >> 1u)) * 2.0;
    let clip = vec4f(2.0 * uv.x - 1.0, 1.0 - 2.0 * uv.y, 0.0, 1.0);
    return Point(clip, uv);
}

fn tap(uv: vec2f) -> vec3f {
    return textureSampleLevel(scene, bilinear, uv, 0.0).rgb;
}

@fragment
fn stretch(in: Point) -> @location(0) vec4f {
    return vec4f(tap(in.uv), 1.0);
}

// Blurs along an edge, where it steps. A tap at a corner of this pixel is the mean of four pixels.
@fragment
fn soften(in: Point) -> @location(0) vec4f {
    let pixel = 1.0 / vec2f(textureDimensions(scene));
    let down = pixel * 0.5;
    let up = vec2f(down.x, -down.y);
    let falling = tap(in.uv + down) - tap(in.uv - down);
    let rising = tap(in.uv + up) - tap(in.uv - up);
    // Two colours can be equally bright, so the change is measured along their own difference.
    let contrast = select(falling, rising, dot(rising, rising) > dot(falling, falling));
    let a = dot(falling, contrast);
    let b = dot(rising, contrast);
    let along = vec2f(b - a, a + b);
    let most = max(abs(along.x), abs(along.y));
    // Where an edge between two colours steps, it slopes by one in two here. No pixel of a square's
    // side or corner sees that slope, so pixel art is left as it is.
    let is_step = abs(min(abs(along.x), abs(along.y)) - 0.5 * most) < 0.08 * most;
    let both = dot(falling, rising);
    let has_two_colors = both * both > 0.97 * dot(falling, falling) * dot(rising, rising);
    let reach = select(vec2f(0.0), along * pixel * (0.7 / max(most, 1e-4)), is_step & has_two_colors);
    return vec4f((tap(in.uv + reach) + tap(in.uv - reach)) * 0.5, 1.0);
}
