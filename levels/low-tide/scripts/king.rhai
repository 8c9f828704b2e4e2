// Keeps his shields toward the player, so only a ball from behind hurts him. After each hit he moves to
// another rock and calls a guard. The last hit must be a large one.
//
// state.rocks   the points where he sits after the first hit and the second

const TAUNTS = ["\"Ow! Guards!\"", "\"Ha! Now only a ball of four times the size could hurt me.\""];

fn start() {
    me.mass = 0;
    state.hits = 0;
    counter("King", 3);
    // So a guard's `hazard` sends the player here, and the hits so far still count.
    level.checkpoint = player.place;
}

fn tick() {
    me.facing = player.at - me.at;
}

fn touch(ball) {
    if ball.state.is_flying != true {
        return;
    }
    if dot((ball.at - me.at).unit(), (player.at - me.at).unit()) > -0.2 {
        play("bell", me, #{ pitch: 0.5, range: 30 });
        say("Clang! His shields are always toward you.", 3);
    } else if state.hits == 2 && ball.size < 3 {
        say("The right spot, but the ball is too small.", 3);
    } else {
        hurt();
    }
}

fn hurt() {
    state.hits += 1;
    counter("King", 3 - state.hits);
    play("crash");
    burst(me, "orchid", 3);
    flash("white");
    if state.hits == 3 {
        counter("King", ());
        say("The way to the sea is open!", 5);
        music("seaside");
        open("gate");
        for guard in actors("guard") + [me] {
            remove(guard);
        }
        return;
    }
    say(TAUNTS[state.hits - 1], 5);
    spawn("guard", me);
    me.at = state.rocks[state.hits - 1];
    burst(me, "white", 2);
}
