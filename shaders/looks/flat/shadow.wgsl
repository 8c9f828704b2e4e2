fn shadow(s: Shadow) -> vec3f {
    return frame.shadow_color;
}
