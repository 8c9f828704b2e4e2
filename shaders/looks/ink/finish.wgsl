// Inks the edges between washes with an unsteady pen, and lets the paper's grain show.

fn speckle(at: vec2u) -> f32 {
    let mixed = (at.x * 374761393u + at.y * 668265263u) ^ (at.x * at.y * 2246822519u);
    return f32(((mixed ^ (mixed >> 13u)) * 1274126177u) >> 24u) / 255.0;
}

fn finish(f: Finish) -> vec3f {
    let at = f.view / frame.view_height;
    let beat = floor(frame.time * params.boil) % 5.0;
    let sway = sin(at.yx * 47.0 + beat * vec2f(2.4, 1.3)) + sin(at * 83.0 + at.yx * 29.0 - beat * 1.9);
    let nib = max(frame.size.y / 600.0, 0.8) / frame.size;
    let uv = f.uv + 0.45 * sway * nib;
    let rising = picture(uv + nib) - picture(uv - nib);
    let falling = picture(uv + nib * vec2f(1.0, -1.0)) - picture(uv - nib * vec2f(1.0, -1.0));
    let edge = smoothstep(0.1, 0.42, sqrt(dot(rising, rising) + dot(falling, falling)));
    let grain = 0.97 + 0.05 * speckle(vec2u(f.uv * frame.size));
    return mix(f.color, params.ink, 0.8 * edge) * grain * (1.0 - 0.14 * dot(at, at));
}
