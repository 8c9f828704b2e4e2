// Rings when something thrown strikes it. The gate opens once every bell has rung.

fn start() {
    me.mass = 0;
    me.fps = 0;
}

fn touch(other) {
    if other.state.is_flying != true {
        return;
    }
    me.image_frame = 1;
    play("bell", me, #{ range: 30 });
    burst(me, "gold", 1.5);
    for bell in actors("bell") {
        if bell.image_frame == 0 {
            return;
        }
    }
    open("gate");
}
