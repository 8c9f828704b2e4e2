// What is out of sight shows as an old chart, if it was ever seen.
fn finish(f: Finish) -> vec3f {
    let memory = seen(f.uv);
    let chart = params.chart * (0.15 + 1.1 * dot(memory.rgb, vec3f(0.3, 0.5, 0.2)));
    return mix(mix(params.fog, chart, params.recall * memory.a), f.color, in_sight(f.view, is_hidden(f.uv)));
}
