// What interface 2 adds to the prelude.

struct Pass {
    color: vec3f,
    view: vec2f,
    uv: vec2f,
}

@group(3) @binding(2) var unflat_kinds: texture_2d<f32>;
@group(3) @binding(4) var unflat_walls: texture_2d<f32>;

fn player_frame() -> mat2x2f {
    return mat2x2f(frame.unflat_player_frame.xy, frame.unflat_player_frame.zw);
}

fn uv_of(view: vec2f) -> vec2f {
    return unflat_uv(view);
}

fn kind_at(uv: vec2f) -> u32 {
    let pixel = clamp(uv * frame.size, vec2f(), frame.size - 1.0);
    return u32(textureLoad(unflat_kinds, vec2u(pixel), 0).r * 255.0 + 0.5);
}

// `Walls` in the renderer says how the table is laid out.
fn unflat_wall_entry(place: u32) -> vec4f {
    return textureLoad(unflat_walls, vec2u(place % 256u, place / 256u), 0);
}

fn wall_distance(view: vec2f) -> f32 {
    let cell = vec2u(clamp(unflat_uv(view) * 64.0, vec2f(), vec2f(63.0)));
    let list = vec2u(unflat_wall_entry(64u * cell.y + cell.x).xy);
    var squared = 1e18;
    for (var place = list.x; place < list.y; place++) {
        let wall = unflat_wall_entry(place);
        let along = wall.zw - wall.xy;
        let away = view - wall.xy;
        let off = away - along * saturate(dot(away, along) / max(dot(along, along), 1e-30));
        squared = min(squared, dot(off, off));
    }
    return sqrt(squared);
}

fn unflat_this_frame(image: texture_2d<f32>, number: u32, uv: vec2f) -> vec4f {
    let map = frame.unflat_pass_maps[2u * number];
    return textureSampleLevel(image, unflat_clamp, uv * map.xy + map.zw, 0.0);
}

// Zero for what was not in the picture then.
fn unflat_last_frame(image: texture_2d<f32>, number: u32, uv: vec2f) -> vec4f {
    let map = frame.unflat_pass_maps[2u * number + 1u];
    let at = uv * map.xy + map.zw;
    return select(vec4f(), textureSampleLevel(image, unflat_clamp, at, 0.0), all(abs(at - 0.5) <= vec2f(0.5)));
}
