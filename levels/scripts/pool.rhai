// The rules of the table. A shot is aimed in the player's view, at the nearest copy of the cue ball.

const HARDEST = 14;
const POWER = 4;

fn start() {
    state.shots = 0;
    state.cue = actor("cue");
    state.spot = state.cue.place;
    state.dots = [];
    for i in 0..9 {
        state.dots.push(spawn("dot", me));
    }
    let rack = actor("ball").place;
    remove(actor("ball"));
    let number = 1;
    for row in 0..3 {
        for i in 0..=row {
            let ball = spawn("ball", moved(rack, vec(row * 0.53, (i - row / 2.0) * 0.61)));
            ball.image_frame = number;
            number += 1;
        }
    }
    show();
}

fn tick() {
    sink();
    let shot = aimed();
    for (dot, i) in state.dots {
        dot.hidden = shot == ();
        if shot != () {
            dot.place = moved(state.cue, shot.unit() * 0.3 + shot / POWER * (i + 1) / 9);
        }
    }
}

fn press(button) {
    let shot = aimed();
    if shot != () && (button == "click" || button == "fire") {
        state.cue.velocity = shot;
        state.shots += 1;
        show();
    }
}

// Walking into a ball is a stroke too.
fn touch(other) {
    if other.solid && other.velocity != vec(0, 0) && !rolls(other) {
        state.shots += 1;
        show();
    }
}

// Whether any ball but this one is moving.
fn rolls(but) {
    for ball in actors("ball") + [state.cue] {
        if ball != but && ball.velocity != vec(0, 0) {
            return true;
        }
    }
    false
}

// The cue ball's velocity, in its own view, which may be the mirror image of the player's.
fn aimed() {
    let seen = see(me, state.cue);
    if seen == () || rolls(me) {
        return;
    }
    let way = (pointer() - seen) * POWER;
    to_view(state.cue, to_room(moved(me, seen), way.unit() * min(way.length, HARDEST)))
}

// A ball drops when its middle is over a pocket.
fn sink() {
    for pocket in actors("pocket") {
        for ball in visible(pocket, pocket.radius) {
            if ball == state.cue {
                ball.place = state.spot;
                ball.velocity = vec(0, 0);
                state.shots += 1;
                say("In off: one stroke more");
                show();
            } else if ball.name == "ball" {
                remove(ball);
                show();
            }
        }
    }
}

fn show() {
    let left = actors("ball").len();
    counter("Balls", left);
    counter("Strokes", state.shots);
    if left == 0 {
        say(`Cleared in ${state.shots} strokes`, 8);
        win();
    }
}
