// Goes over each time that the player touches it. While it is on it is green, or shows the second
// frame of its image. Each key is optional.
//
// state.on      whether it starts on
// state.door    the name of a door that is open while it is on
// state.lamp    the name of a light that shines while it is on
// state.from    a portal or a side, which is linked
// state.to      to this one when it goes on,
// state.off     and to this one when it goes off; left out, it is then a wall
// state.to_keys, state.off_keys   for those links, such as { mirror = true }
//
// One that starts off leaves the level's own link alone until it is first touched.

fn start() {
    me.mass = 0;
    me.fps = 0;
    state.color = me.color;
    set(state.on ?? false);
    if state.on {
        rewire();
    }
}

fn touch(other) {
    if other == player {
        play("lever", me);
        set(!state.on);
        rewire();
    }
}

fn set(on) {
    state.on = on;
    me.color = if on { "#58d68d" } else { state.color };
    me.image_frame = if on { 1 } else { 0 };
    if state.door != () {
        if on { open(state.door) } else { close(state.door) }
    }
    if state.lamp != () {
        lamp(state.lamp, if on { 1 } else { 0 });
    }
}

fn rewire() {
    if state.from == () {
        return;
    }
    let to = if state.on { state.to } else { state.off };
    let keys = if state.on { state.to_keys } else { state.off_keys };
    if to == () { unlink(state.from) } else { link(state.from, to, keys ?? #{}) }
}
