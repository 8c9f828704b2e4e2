// Draws the light's picture. It holds the light at half strength, so that it can pass white, and in
// alpha the soft edges of the eye's shadows.

fn unflat_light_view(position: vec4f) -> vec2f {
    return unflat_view(position.xy * frame.unflat_light_scale);
}

@fragment
fn unflat_shade_fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let view = unflat_light_view(position);
    let share = view.x / max(abs(view.x) + abs(view.y), 1e-30);
    let bearing = select(3.0 + share, 1.0 - share, view.y >= 0.0);
    let at = vec2f(length(view) * frame.unflat_per_reach, bearing / 4.0);
    // On the very edge of a shadow half the neighbourhood is hidden.
    let hidden = min(2.0 * textureSampleLevel(unflat_shade_table, unflat_round, at, 0.0).r, 1.0);
    return vec4f(0.0, 0.0, 0.0, hidden * (2.0 - hidden) * (0.25 + 0.75 * hidden));
}

@vertex
fn unflat_tile_vertex(@location(0) at: vec3f) -> @builtin(position) vec4f {
    return vec4f(at.xy * frame.unflat_to_clip, at.z, 1.0);
}

// `Cone` in the draw list says what these are.
struct UnflatCone {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
    @location(1) @interpolate(flat, either) apex: vec4f,
    @location(2) @interpolate(flat, either) to_lamp: vec4f,
    @location(3) @interpolate(flat, either) first: vec3f,
    @location(4) @interpolate(flat, either) second: vec3f,
    @location(5) @interpolate(flat, either) far: vec3f,
    @location(6) @interpolate(flat, either) share: vec4f,
}

@vertex
fn unflat_cone_vertex(
    @location(0) at: vec3f,
    @location(1) color: vec3f,
    @location(2) apex: vec4f,
    @location(3) to_lamp: vec4f,
    @location(4) first: vec3f,
    @location(5) second: vec3f,
    @location(6) far: vec3f,
    @location(7) share: vec4f,
) -> UnflatCone {
    let clip = vec4f(at.xy * frame.unflat_to_clip, at.z, 1.0);
    return UnflatCone(clip, color, apex, to_lamp, first, second, far, share);
}

fn unflat_glow(in: UnflatCone, along: vec2f, share: f32) -> vec4f {
    let squared = dot(along + in.apex.zw, along + in.apex.zw);
    let inside = max(1.0 - squared, 0.0);
    return vec4f(in.color * (0.5 * share * inside * inside / (1.0 + 2.0 * squared)), 0.0);
}

@fragment
fn unflat_whole_fragment(in: UnflatCone) -> @location(0) vec4f {
    return unflat_glow(in, unflat_map(in.to_lamp, vec2f(), unflat_light_view(in.clip) - in.apex.xy), 1.0);
}

@fragment
fn unflat_cone_fragment(in: UnflatCone) -> @location(0) vec4f {
    // The nudge gives a direction to a pixel that lies on the apex.
    let away = vec3f(unflat_light_view(in.clip) - in.apex.xy + 1e-3 * frame.unflat_light_pixel, 1.0);
    // Flanks get sharper toward the apex, so that there too those of neighbours add up to 1.
    let sharpness = max(in.share.w, 4.0 * inverseSqrt(dot(away.xy, away.xy) + 1e-36));
    let within = vec2f(dot(in.first, away), dot(in.second, away));
    let flanks = saturate(0.5 + within * sharpness);
    // Beside a flank, the light ends where it does on that flank.
    let nearest = away.xy - in.first.xy * min(within.x, 0.0) - in.second.xy * min(within.y, 0.0);
    let covered = saturate(flanks.x + flanks.y - 1.0) * saturate(dot(in.far, vec3f(nearest, 1.0)));

    let along = unflat_map(in.to_lamp, vec2f(), away.xy);
    let share = saturate(dot(in.share.xy, along) * inverseSqrt(dot(along, along) + 1e-30) + in.share.z);
    return unflat_glow(in, along, covered * share);
}
