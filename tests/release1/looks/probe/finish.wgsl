fn finish(f: Finish) -> vec3f {
    return select(f.color, picture(1.0 - f.uv).bgr, shown() == 5u);
}
