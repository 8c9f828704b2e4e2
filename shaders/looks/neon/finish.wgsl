fn finish(f: Finish) -> vec3f {
    // A tap at a corner of this pixel is the mean of four, which differs from it only at an edge.
    let off = vec2f(0.5) / frame.size;
    let change = f.color - min(picture(f.uv + off), picture(f.uv - off));
    let edge = smoothstep(0.008, 0.06, max(max(change.r, change.g), change.b));
    let traced = max(f.color, params.outlines * edge * vivid(f.color));
    let light = max(traced, 0.4 * trail(f.uv).rgb) + 0.55 * params.bloom * halo(f.uv).rgb;
    // What passes white in one channel spills into the others, as it does on film.
    let excess = max(light - 1.0, vec3f());
    return light + 0.16 * (excess.r + excess.g + excess.b);
}
