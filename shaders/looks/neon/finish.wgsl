fn finish(f: Finish) -> vec3f {
    // A tap at a corner of this pixel is the mean of four, which differs from it only at an edge.
    let off = vec2f(0.5) / frame.size;
    let change = abs(picture(f.uv + off) - f.color) + abs(picture(f.uv - off) - f.color);
    let edge = smoothstep(0.02, 0.09, max(max(change.r, change.g), change.b));
    let traced = max(f.color, params.outlines * edge * vivid(f.color + change));
    let light = max(traced, 0.4 * trail(f.uv).rgb) + 0.55 * params.bloom * halo(f.uv).rgb;
    // What passes white in one channel spills into the others, as it does on film.
    let excess = max(light - 1.0, vec3f());
    return light + 0.16 * (excess.r + excess.g + excess.b);
}
