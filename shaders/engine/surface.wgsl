// The entry points for floors and figures, round the look's `surface`.

struct UnflatSurface {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    @location(1) @interpolate(flat, either) to_room: vec4f,
    @location(2) @interpolate(flat, either) to_local: vec4f,
    @location(3) @interpolate(flat, either) shifts: vec4f,
    @location(4) @interpolate(flat, either) depth: f32,
    @location(5) @interpolate(flat, either) level: f32,
    @location(6) wedge: vec4f,
    @location(7) @interpolate(flat, either) owner: vec3u, // since 2
}

const unflat_far = 1e9;

// How far `point` is to the left of the line from `a` to `b`.
fn unflat_left_of(a: vec2f, b: vec2f, point: vec2f) -> f32 {
    let along = b - a;
    let size = length(along);
    return select(unflat_far, dot(vec2f(-along.y, along.x), point - a) / size, size > 0.0);
}

fn unflat_rise() -> f32 {
    return select(1.0, 1.0 + frame.wall_height, unflat_raised);
}

// Which of a pixelated image's smaller copies to read: the same all over a figure, as maps are affine.
fn unflat_level(to_local: vec4f) -> f32 {
    if !unflat_pixelated {
        return 0.0;
    }
    let texels = to_local * vec2f(textureDimensions(unflat_image)).xyxy * (frame.pixel / unflat_rise());
    return log2(max(max(length(texels.xy), length(texels.zw)), 1.0));
}

@vertex
fn unflat_wedge_vertex(instance: UnflatInstance) -> UnflatSurface {
    let view = unflat_wedge_point(instance);
    let first = instance.rays.xy;
    let second = instance.rays.zw;
    return UnflatSurface(
        vec4f(view * frame.unflat_to_clip, 0.0, 1.0),
        instance.color,
        instance.to_room,
        instance.to_local,
        instance.shifts,
        f32(instance.codes.y),
        unflat_level(instance.to_local),
        vec4f(
            unflat_left_of(vec2f(), first, view),
            unflat_left_of(second, vec2f(), view),
            unflat_left_of(second * instance.reach.y, first * instance.reach.x, view),
            unflat_left_of(first * instance.reach.z, second * instance.reach.w, view),
        ),
        instance.owner, // since 2
    );
}

@vertex
fn unflat_corner_vertex(
    @location(0) place: vec4f,
    @location(1) height: f32,
    @location(2) to_room: vec4f,
    @location(3) to_local: vec4f,
    @location(4) shifts: vec4f,
    @location(5) color: vec4f,
    @location(6) codes: vec2u,
    @location(7) owner: vec3u, // since 2
) -> UnflatSurface {
    var at = place.xy * unflat_rise();
    if unflat_kind == KIND_FLOOR {
        at += place.zw * unflat_overlap();
    }
    let clip = vec4f(at * frame.unflat_to_clip, height, 1.0);
    return UnflatSurface(
        clip, color, to_room, to_local, shifts, f32(codes.y), unflat_level(to_local), vec4f(unflat_far),
        owner, // since 2
    );
}

// With its alpha multiplied in.
fn unflat_texel(at: vec2f, step: vec2f, level: f32) -> vec4f {
    if unflat_pixelated {
        // Squares, which are blended only in the pixel that a border between them runs through.
        let size = vec2f(textureDimensions(unflat_image));
        let border = round(at * size);
        let within = (at * size - border) / min(step * size, vec2f(1.0));
        let place = (border + clamp(within * 1.1, vec2f(-0.5), vec2f(0.5))) / size;
        return textureSampleLevel(unflat_image, unflat_image_sampler, place, level);
    }
    return textureSample(unflat_image, unflat_image_sampler, at);
}

@fragment
fn unflat_surface_fragment(in: UnflatSurface) -> @location(0) vec4f {
    let pixel = unflat_pixel(in.clip.xy);
    let view = unflat_view(pixel) / unflat_rise();
    let local = unflat_map(in.to_local, in.shifts.zw, view);
    let step = max((abs(in.to_local.xy) + abs(in.to_local.zw)) * (frame.pixel / unflat_rise()), vec2f(1e-6));
    var color = in.color;
    var textured = color.rgb;
    // The numbers of `Texture` in the draw list.
    if unflat_texture == 1u {
        textured *= unflat_tiles(local, step);
    }
    if unflat_texture == 2u {
        textured *= unflat_planks(local, step);
    }
    if unflat_texture == 3u {
        let line = select(color.rgb * 0.74, color.rgb * 1.2 + 0.1, dot(color.rgb, vec3f(0.3, 0.6, 0.1)) < 0.42);
        textured = mix(textured, line, unflat_grid(local, step));
    }
    if unflat_texture == 4u {
        let texel = unflat_texel(local * vec2f(1.0, -1.0), step, in.level);
        textured = textured * (1.0 - texel.a) + texel.rgb;
    }
    if unflat_texture == 5u {
        let texel = unflat_texel(local, step, in.level);
        color *= vec4f(texel.rgb * (1.0 / max(texel.a, 1e-3)), texel.a);
        textured = color.rgb;
    }
    if unflat_shows_kinds {
        return vec4f(vec3f(f32(unflat_kind) / 255.0), f32(color.a >= 0.5));
    }
    unflat_begin();
    let light = unflat_light_at(select(pixel / frame.size, unflat_uv(view), unflat_raised));
    let painted = surface(Surface(
        unflat_kind,
        color.rgb,
        textured,
        view,
        unflat_map(in.to_room, in.shifts.xy, view),
        local,
        light.rgb,
        light.a,
        in.depth,
        in.wedge,
        in.owner.x, // since 2
        in.owner.y, // since 2
        bitcast<f32>(in.owner.z), // since 2
    ));
    return unflat_output(painted.rgb, select(1.0, saturate(painted.a * color.a), unflat_blended));
}
