// Swims on from its first `velocity`, with a beat of the tail.
//
// state.circle   the radius of its round, to the right if under 0; left out, it goes straight

fn start() {
    state.first = me.velocity;
    state.beat = random(3, 4.5);
}

fn tick() {
    let round = if state.circle == () { 0 } else { time() * state.first.length / state.circle };
    me.velocity = state.first.turned(to_degrees(round) + 11 * sin(time() * state.beat));
}
