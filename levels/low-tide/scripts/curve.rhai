// With ball.rhai: it curves to its own left, and dots show how while it is held.

// Degrees for each unit that it flies, which makes a circle of radius 3.
const CURVE = 19.1;
const STEP = 0.45;

fn start() {
    state.dots = [];
    for i in 0..20 {
        let dot = spawn("mark", me);
        dot.image_frame = 3;
        state.dots.push(dot);
    }
}

fn tick() {
    me.velocity = me.velocity.turned(CURVE * me.velocity.length / 60.0);
    let end = me.place;
    let way = pointer().unit().turned(CURVE * STEP / 2);
    let is_clear = state.is_held == true;
    for dot in state.dots {
        let ray = cast(end, way * STEP);
        is_clear = is_clear && ray.hit == ();
        end = ray.place;
        way = way.turned(CURVE * STEP);
        dot.place = end;
        dot.hidden = !is_clear;
    }
}
