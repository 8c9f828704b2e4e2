// The entry points for floors and shapes, round the look's `surface`.

struct UnflatSurface {
    @builtin(position) clip: vec4f,
    @location(0) view: vec2f,
    @location(1) room: vec2f,
    @location(2) local: vec2f,
    @location(3) wedge: vec4f,
    @location(4) @interpolate(flat, either) color: vec4f,
    @location(5) @interpolate(flat, either) codes: vec4u,
}

const unflat_far = 1e9;

// How far `point` is to the left of the line from `a` to `b`.
fn unflat_left_of(a: vec2f, b: vec2f, point: vec2f) -> f32 {
    let along = b - a;
    let size = length(along);
    return select(unflat_far, dot(vec2f(-along.y, along.x), point - a) / size, size > 0.0);
}

@vertex
fn unflat_floor_vertex(instance: UnflatInstance) -> UnflatSurface {
    let view = unflat_wedge_point(instance, frame.pixel);
    let first = instance.rays.xy;
    let second = instance.rays.zw;
    return UnflatSurface(
        vec4f(view * frame.unflat_to_clip, instance.slot, 1.0),
        view,
        unflat_map(instance.to_room, instance.shifts.xy, view),
        unflat_map(instance.to_pattern, instance.shifts.zw, view),
        vec4f(
            unflat_left_of(vec2f(), first, view),
            unflat_left_of(second, vec2f(), view),
            unflat_left_of(second * instance.reach.y, first * instance.reach.x, view),
            unflat_left_of(first * instance.reach.z, second * instance.reach.w, view),
        ),
        instance.color,
        instance.codes,
    );
}

@vertex
fn unflat_shape_vertex(
    @location(0) view: vec2f,
    @location(1) room: vec2f,
    @location(2) local: vec2f,
    @location(3) color: vec4f,
    @location(4) codes: vec4u,
    @location(5) slot: f32,
) -> UnflatSurface {
    let clip = vec4f(view * frame.unflat_to_clip, slot, 1.0);
    return UnflatSurface(clip, view, room, local, vec4f(unflat_far), color, codes);
}

fn unflat_has(texture: u32) -> bool {
    return (unflat_textures & (1u << texture)) != 0u;
}

fn unflat_paint(in: UnflatSurface, kind: u32) -> vec4f {
    let across = dpdx(in.local);
    let down = dpdy(in.local);
    let step = max(abs(across) + abs(down), vec2f(1e-6));
    let texture = in.codes.y;
    var color = in.color;
    var textured = color.rgb;
    if unflat_has(1u) {
        textured *= select(1.0, unflat_tiles(in.local, step), texture == 1u);
    }
    if unflat_has(2u) {
        textured *= select(1.0, unflat_planks(in.local, step), texture == 2u);
    }
    if unflat_has(3u) {
        let line = select(color.rgb * 0.74, color.rgb * 1.2 + 0.1, dot(color.rgb, vec3f(0.3, 0.6, 0.1)) < 0.42);
        textured = mix(textured, line, select(0.0, unflat_grid(in.local, step), texture == 3u));
    }
    if unflat_has(4u) || unflat_has(5u) {
        // A cut-out stays half a pixel inside its image, or the opposite edge would bleed in.
        let inset = min(max(step, 0.5 / vec2f(textureDimensions(unflat_images))), vec2f(0.5));
        let at = select(in.local * vec2f(1.0, -1.0), clamp(in.local, inset, 1.0 - inset), texture == 5u);
        // Images are kept with their alpha multiplied in.
        let texel = textureSampleGrad(unflat_images, unflat_repeat, at, in.codes.z, across, down);
        textured = select(textured, textured * (1.0 - texel.a) + texel.rgb, texture == 4u);
        color *= select(vec4f(1.0), vec4f(texel.rgb / max(texel.a, 0.004), texel.a), texture == 5u);
        textured = select(textured, color.rgb, texture == 5u);
    }
    let painted = surface(Surface(
        kind,
        color.rgb,
        textured,
        in.view,
        in.room,
        in.local,
        unflat_light_at(in.view),
        unflat_shade_at(in.view),
        f32(in.codes.w),
        in.wedge,
    ));
    return vec4f(painted.rgb, painted.a * color.a);
}

@fragment
fn unflat_floor_fragment(in: UnflatSurface) -> @location(0) vec4f {
    return unflat_output(unflat_paint(in, KIND_FLOOR).rgb, 1.0);
}

@fragment
fn unflat_shape_fragment(in: UnflatSurface) -> @location(0) vec4f {
    let painted = unflat_paint(in, in.codes.x);
    return unflat_output(painted.rgb, saturate(painted.a));
}
