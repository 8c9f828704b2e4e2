// One wedge as the CPU hands it over, for `wedge_corner` to make a polygon of.

struct Wedge {
    // The unit directions from the eye through the two ends of its segment, anticlockwise.
    first_ray: vec2f,
    second_ray: vec2f,
    // Along each ray, the distance to the segment and the distance to where the wedge ends.
    near: vec2f,
    far: vec2f,
}

struct UnflatInstance {
    @builtin(vertex_index) vertex: u32,
    @location(0) rays: vec4f,
    @location(1) reach: vec4f,
    @location(2) to_room: vec4f,
    @location(3) to_local: vec4f,
    @location(4) shifts: vec4f,
    @location(5) color: vec4f,
    @location(6) codes: vec2u,
    @location(7) owner: vec3u, // since 2
}

// How far neighbours overlap, in view units: a little more than the rasteriser rounds a corner by.
fn unflat_overlap() -> f32 {
    return frame.pixel * mix(1.0 / 20.0, 1.0 / 64.0, textureLoad(unflat_probe, vec2u(), 0).r);
}

fn unflat_wedge_point(instance: UnflatInstance) -> vec2f {
    unflat_load_params();
    let wedge = Wedge(instance.rays.xy, instance.rays.zw, instance.reach.xy, instance.reach.zw);
    // The order of a triangle strip: 0, 1, 7, 2, 6, 3, 5, 4.
    let corner = (0x45362710u >> (4u * instance.vertex)) & 7u;
    return wedge_corner(wedge, corner, unflat_overlap());
}

fn unflat_map(columns: vec4f, shift: vec2f, point: vec2f) -> vec2f {
    return columns.xy * point.x + columns.zw * point.y + shift;
}
