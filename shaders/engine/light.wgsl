// Draws the light into a picture of its own, at half strength so that it can pass white.

struct UnflatVisible {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(flat, either) is_floor: f32,
}

@vertex
fn unflat_visible_vertex(instance: UnflatInstance) -> UnflatVisible {
    let view = unflat_wedge_point(instance, frame.unflat_light_pixel);
    let clip = vec4f(view * frame.unflat_to_clip, instance.slot, 1.0);
    return UnflatVisible(clip, f32(instance.codes.x == KIND_FLOOR));
}

@fragment
fn unflat_visible_fragment(in: UnflatVisible) -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, in.is_floor);
}

struct UnflatLit {
    @builtin(position) clip: vec4f,
    @location(0) offset: vec2f,
    @location(1) @interpolate(flat, either) color: vec3f,
}

@vertex
fn unflat_lit_vertex(
    @location(0) view: vec2f,
    @location(1) offset: vec2f,
    @location(2) color: vec3f,
    @location(3) slot: f32,
) -> UnflatLit {
    return UnflatLit(vec4f(view * frame.unflat_to_clip, slot, 1.0), offset, color);
}

@fragment
fn unflat_lit_fragment(in: UnflatLit) -> @location(0) vec4f {
    let squared = dot(in.offset, in.offset);
    let inside = max(1.0 - squared, 0.0);
    return vec4f(in.color * (0.5 * inside * inside / (1.0 + 2.0 * squared)), 1.0);
}
