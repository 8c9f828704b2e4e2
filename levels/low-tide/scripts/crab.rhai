// The player: faces the pointer, keeps out of the water, and is given hints.
//
// state.hints   what each press of the hint button says, in turn

// The `tag` of sand and planks. The rest is water, which stops the crab but no ray, ball or lobster.
const LAND = 1;

fn start() {
    state.dry = me.place;
    state.asked = 0;
    after(40, "offer");
}

fn tick() {
    if pointer() != vec(0, 0) {
        me.facing = pointer();
    }
    if tag_at(me) != LAND {
        me.place = along_the_shore(see(state.dry, me) ?? vec(0, 0));
    }
    state.dry = me.place;
}

// Where a step into the water ends, if it slides as along a wall.
fn along_the_shore(step) {
    for degrees in [25, -25, 45, -45, 65, -65] {
        let way = step.unit().turned(degrees);
        let end = cast(state.dry, way * dot(way, step)).place;
        if tag_at(end) == LAND {
            return end;
        }
    }
    state.dry
}

fn press(button) {
    if button == "hint" {
        say(state.hints[state.asked % state.hints.len()], 8);
        state.asked += 1;
        cancel("offer");
    }
}

fn timer(name) {
    if name == "offer" {
        say("Stuck? H gives a hint.", 5);
    }
}
