// Each shadow wedge is hatched along its wall, which is drawn as an orange line.
fn shadow(s: Shadow) -> vec3f {
    let pixels = dot(s.foot - s.view, s.normal) / frame.pixel;
    let hatch = saturate(1.0 - abs(fract(pixels / 12.0) - 0.5) * 12.0);
    let dark = vec3f(0.05, 0.05, 0.08) + 0.07 * hatch;
    let edge = select(vec3f(1.0, 0.6, 0.2), vec3f(1.0, 0.2, 0.5), s.kind == KIND_VOID);
    return mix(dark, edge, saturate(3.0 - pixels));
}
