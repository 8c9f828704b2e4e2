// What every file of a look can use. A line that ends in "since 2" is left out for interface 1.
//
// Colours are sRGB values from 0 to 1. View space has the player at the origin, x to the right and
// y up. Names that begin with `unflat_` or `Unflat` are the engine's own, and may change.

const KIND_FLOOR = 0u;
const KIND_SHAPE = 1u;
const KIND_SOLID = 2u;
const KIND_PICTURE = 3u;
const KIND_PLAYER = 4u;
const KIND_DISC = 5u;
const KIND_MARK = 6u;
const KIND_WALL = 7u;
const KIND_DOOR = 8u;
const KIND_CURTAIN = 9u;
const KIND_VOID = 10u;
const KIND_SIDE = 11u;
const KIND_BALL = 12u;

struct Frame {
    size: vec2f,
    pointer: vec2f,
    ambient: vec3f,
    time: f32,
    shadow_color: vec3f,
    view_height: f32,
    pixel: f32,
    wall_height: f32,
    unflat_light_pixel: f32,
    // One over the distance to the picture's corner.
    unflat_per_reach: f32,
    // From view space to clip space.
    unflat_to_clip: vec2f,
    // From pixels of the light's picture to those of the picture.
    unflat_light_scale: vec2f,
    // From pixels of a trial to those of the picture.
    unflat_trial_scale: vec2f,
    velocity: vec2f, // since 2
    travel: vec2f, // since 2
    player_at: vec2f, // since 2
    unflat_player_frame: vec4f, // since 2
    delta: f32, // since 2
    count: u32, // since 2
    player_room: u32, // since 2
    // For each pass, this frame and last: a scale and a shift from the picture's uv to its own.
    unflat_pass_maps: array<vec4f, 16>, // since 2
}

struct Surface {
    kind: u32,
    color: vec3f,
    textured: vec3f,
    view: vec2f,
    room: vec2f,
    local: vec2f,
    light: vec3f,
    shade: f32,
    depth: f32,
    wedge: vec4f,
    room_index: u32, // since 2
    item: u32, // since 2
    tag: f32, // since 2
}

struct Shadow {
    kind: u32,
    color: vec3f,
    view: vec2f,
    room: vec2f,
    foot: vec2f,
    normal: vec2f,
    behind: f32,
    light: vec3f,
    shade: f32,
    depth: f32,
    room_index: u32, // since 2
    item: u32, // since 2
    tag: f32, // since 2
}

struct Finish {
    color: vec3f,
    view: vec2f,
    uv: vec2f,
}

@group(0) @binding(0) var<uniform> frame: Frame;
// Binding 1 is the look's parameters, and group 3 is its inputs.
@group(0) @binding(2) var unflat_repeat: sampler;
@group(0) @binding(3) var unflat_clamp: sampler;
@group(0) @binding(4) var unflat_round: sampler;
@group(0) @binding(5) var unflat_look_texture: texture_2d<f32>;
@group(0) @binding(6) var unflat_shade_table: texture_2d<f32>;
// One pixel, which is 1 if the rasteriser has six bits or more below the pixel.
@group(0) @binding(7) var unflat_probe: texture_2d<f32>;
// One pixel, which holds the number of a loop that a trial has had to stop in this frame.
@group(0) @binding(8) var unflat_verdict: texture_2d<f32>;
@group(1) @binding(0) var unflat_light: texture_2d<f32>;
// Of the pattern, sprite or sign that is being drawn.
@group(2) @binding(0) var unflat_image: texture_2d<f32>;
@group(2) @binding(1) var unflat_image_sampler: sampler;

fn look_texture(uv: vec2f) -> vec4f {
    return textureSampleLevel(unflat_look_texture, unflat_repeat, uv, 0.0);
}

// The constants that are used here and not declared are set for each pipeline, so that what a picture
// does not use costs nothing. `Constants` in the renderer lists them.

// The middle of the picture's pixel that a fragment stands for.
fn unflat_pixel(position: vec2f) -> vec2f {
    if unflat_is_trial {
        return vec2f(vec2u(position * frame.unflat_trial_scale)) + 0.5;
    }
    return position;
}

// The point of a pixel. Interpolation would begin from corners that the rasteriser has rounded.
fn unflat_view(pixel: vec2f) -> vec2f {
    return (pixel - 0.5 * frame.size) * vec2f(frame.pixel, -frame.pixel);
}

fn unflat_uv(view: vec2f) -> vec2f {
    return view * frame.unflat_to_clip * vec2f(0.5, -0.5) + 0.5;
}

// An sRGB target encodes what it is given, so it is given the decoded colour.
fn unflat_output(color: vec3f, alpha: f32) -> vec4f {
    if unflat_is_trial {
        return vec4f(f32(unflat_stopped_loop) / 255.0);
    }
    if unflat_srgb_target {
        let c = saturate(color);
        return vec4f(select(pow((c + 0.055) / 1.055, vec3f(2.4)), c / 12.92, c <= vec3f(0.04045)), alpha);
    }
    return vec4f(color, alpha);
}

var<private> unflat_turns: u32;
var<private> unflat_stopped_loop: u32;

// Comes before a look's own code in a fragment.
fn unflat_begin() {
    unflat_load_params();
    if unflat_is_guarded {
        unflat_stopped_loop = u32(textureLoad(unflat_verdict, vec2u(), 0).r * 255.0 + 0.5);
    }
}

// Begins each turn of a loop that is not known to end. Loops are numbered from 1, and `begun` is the
// count at its start. A short loop gets some grace, so that the blame falls on a long one round it.
fn unflat_stops(number: u32, begun: u32) -> bool {
    unflat_turns += 1u;
    let limit = select(55000u, 50000u, unflat_turns - begun > 2000u);
    if unflat_turns > limit && unflat_stopped_loop == 0u {
        unflat_stopped_loop = number;
    }
    return unflat_stopped_loop != 0u;
}

// Comes before such a loop. A driver's own limit counts this as a turn.
fn unflat_enters(number: u32) -> u32 {
    _ = unflat_stops(number, unflat_turns);
    return unflat_turns;
}
