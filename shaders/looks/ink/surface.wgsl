// A picture book: flat washes of colour on paper, with dots of ink where the light fails.
fn surface(s: Surface) -> vec4f {
    let wash = params.paper * mix(vec3f(1.0), s.textured * 1.15, select(0.95, 0.55, s.kind == KIND_FLOOR));
    let glow = s.light - frame.ambient;
    let brightness = dot(s.light, vec3f(0.3, 0.5, 0.2)) * (1.0 - 0.8 * s.shade);
    let cell = mat2x2f(0.7, 0.7, -0.7, 0.7) * s.view / frame.view_height * 130.0;
    let dot_size = select(0.5 * saturate(1.0 - 1.2 * brightness), 0.0, s.kind >= KIND_PLAYER);
    let pixels = frame.size.y / 130.0;
    let dots = saturate((dot_size - length(fract(cell) - 0.5)) * pixels + 0.5) * saturate(dot_size * pixels);
    return vec4f(mix(wash * (1.0 + 0.25 * (glow - dot(glow, vec3f(0.33)))), params.ink, 0.7 * dots), 1.0);
}
