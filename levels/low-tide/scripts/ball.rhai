// Something to throw. It is picked up at a touch, and flies toward the pointer until it strikes a
// wall or a solid actor. Then it goes back to its bucket, so it is never lost.
//
// state.is_flying   for what it strikes to read

const SPEED = 9;
// Seconds of flight, which begin again at each portal.
const LIFE = 2.2;

fn start() {
    me.solid = false;
    state.bucket = me.place;
}

fn tick() {
    if state.is_held == true {
        me.place = moved(player, pointer().unit() * 0.55);
    } else if state.is_flying == true {
        // A large ball would otherwise be too fast to follow.
        me.velocity = me.velocity.unit() * SPEED / sqrt(me.size);
    } else if !me.hidden && see(player, me, 0.7 + 0.3 / player.size) != () {
        state.is_held = true;
        play("pickup");
        burst(me, "white");
        if state.is_flying == () {
            say("Space throws it.", 2);
        }
    }
}

fn press(button) {
    if button == "throw" && state.is_held == true && pointer() != vec(0, 0) {
        state.is_held = false;
        state.is_flying = true;
        me.place = moved(player, pointer().unit() * 0.55);
        me.velocity = pointer().unit() * SPEED;
        after(LIFE, "land");
        play("throw");
    }
}

fn cross(portal) {
    if state.is_flying == true {
        after(LIFE, "land");
    }
}

fn bump(normal) {
    land();
}

fn touch(other) {
    if other != player && other.name != "windmill" {
        // Not at once, so that the other's own hook still finds it flying.
        after(0, "land");
    }
}

fn timer(name) {
    if name == "land" {
        land();
    } else {
        me.place = state.bucket;
        me.hidden = false;
        play("pop", me);
    }
}

fn land() {
    if state.is_flying == true {
        state.is_flying = false;
        me.velocity = vec(0, 0);
        me.hidden = true;
        burst(me, "white");
        play("bump", me);
        after(0.3, "return");
    }
}
