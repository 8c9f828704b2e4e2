// The entry points for shadow wedges, round the look's `shadow`.

struct UnflatShadow {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) wall: vec3f,
    @location(1) @interpolate(flat, either) to_room: vec4f,
    @location(2) @interpolate(flat, either) eye_in_room: vec2f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) codes: vec2u,
    @location(5) @interpolate(flat, either) owner: vec3u, // since 2
}

@vertex
fn unflat_shadow_vertex(instance: UnflatInstance) -> UnflatShadow {
    let view = unflat_wedge_point(instance);
    return UnflatShadow(
        vec4f(view * frame.unflat_to_clip, 0.0, 1.0),
        instance.to_local.xyz,
        instance.to_room,
        instance.shifts.xy,
        instance.color,
        instance.codes,
        instance.owner, // since 2
    );
}

@fragment
fn unflat_shadow_fragment(in: UnflatShadow) -> @location(0) vec4f {
    if unflat_shows_kinds {
        // A solid's shadow must not pass for its body.
        return vec4f(f32(select(in.codes.x, KIND_WALL, in.codes.x == KIND_SOLID)) / 255.0);
    }
    unflat_begin();
    let view = unflat_view(unflat_pixel(in.clip.xy));
    let normal = in.wall.xy;
    // The share of the way to this pixel at which the ray meets the wall.
    let share = saturate(in.wall.z / max(-dot(normal, view), 1e-30));
    let foot = view * share;
    // The light on a wall is that on the floor just before it.
    let before = foot + normal * min(1.5 * frame.unflat_light_pixel, 0.5 * in.wall.z);
    let color = shadow(Shadow(
        in.codes.x,
        in.color.rgb,
        view,
        unflat_map(in.to_room, in.eye_in_room, foot),
        foot,
        normal,
        length(view) * (1.0 - share),
        unflat_light_at(unflat_uv(before)).rgb,
        unflat_light_at(unflat_uv(foot * max(0.9 - 0.02 / (frame.unflat_per_reach * length(foot) + 1e-6), 0.0))).a,
        f32(in.codes.y),
        in.owner.x, // since 2
        in.owner.y, // since 2
        bitcast<f32>(in.owner.z), // since 2
    ));
    return unflat_output(color, 1.0);
}
