// Flings a ball on to the east, and gains speed from it. The gate is open while it spins fast,
// which takes several passes in a row.

const FAST = 3.0;

fn start() {
    me.mass = 0;
    state.spin = 0.0;
}

fn tick() {
    // It soon stops once the ball has landed, so separate throws do not add up.
    let loss = if actor("ball").state.is_flying == true { 0.008 } else { 0.1 };
    state.spin = max(state.spin - loss, 0.0);
    me.fps = 3 + 12 * state.spin;
    if state.spin == 0 && is_open("gate") {
        close("gate");
    }
}

fn touch(ball) {
    if ball.state.is_flying != true {
        return;
    }
    // From its own middle, so that no error of aim builds up from lap to lap.
    ball.at = me.at;
    ball.velocity = to_view(ball, vec(1, 0));
    state.spin = min(state.spin + 1.4, FAST);
    play("lever", me, #{ pitch: 0.7 + state.spin / 4, range: 20 });
    burst(me, "hotpink");
    if state.spin == FAST {
        open("gate");
    } else {
        say(if state.spin < 2 { "It turns. Two more passes, before the ball lands!" } else { "Faster!" }, 3);
    }
}
