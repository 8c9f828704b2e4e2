fn finish(f: Finish) -> vec3f {
    let light = max(f.color, 0.4 * trail(f.uv).rgb) + 0.55 * params.bloom * halo(f.uv).rgb;
    // What passes white in one channel spills into the others, as it does on film.
    let excess = max(light - 1.0, vec3f());
    return light + 0.16 * (excess.r + excess.g + excess.b);
}
