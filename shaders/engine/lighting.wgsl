// Reads the light and the soft shadow that fall on a point of view space.

fn unflat_light_at(view: vec2f) -> vec3f {
    if unflat_lit {
        // Alpha is the share of the nearby texels that are visible. Dividing by it keeps the dark
        // behind a wall from bleeding out.
        let texel = textureSampleLevel(unflat_earlier, unflat_clamp, unflat_uv(view), 0.0);
        return frame.ambient + texel.rgb * (2.0 / max(texel.a, 0.01));
    }
    return frame.ambient;
}

fn unflat_shade_at(view: vec2f) -> f32 {
    if unflat_shaded {
        let share = view.x / max(abs(view.x) + abs(view.y), 1e-30);
        let bearing = select(3.0 + share, 1.0 - share, view.y >= 0.0);
        let at = vec2f(length(view) * frame.unflat_per_reach, bearing / 4.0);
        // On the very edge of a shadow half the neighbourhood is hidden.
        let hidden = min(2.0 * textureSampleLevel(unflat_penumbra, unflat_round, at, 0.0).r, 1.0);
        return hidden * (2.0 - hidden) * (0.25 + 0.75 * hidden);
    }
    return 0.0;
}
