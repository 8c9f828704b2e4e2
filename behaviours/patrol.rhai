// Walks to each of some points in turn and then back to where it began, at the actor's `speed`.
// With no points it keeps its `velocity`, and turns round at each wall or actor.
//
// state.points   a list of [x, y]
// state.room     the room that they are in; left out, the one that it starts in

fn start() {
    state.stops = [];
    state.next = 0;
    state.lost = 0;
    state.cruise = me.velocity;
    if state.points != () {
        for point in state.points {
            state.stops.push(place(state.room ?? me.room, point));
        }
        state.stops.push(me.place);
    } else if me.velocity == vec(0, 0) {
        state.cruise = vec(me.speed, 0);
    }
}

fn tick() {
    if state.points == () {
        me.velocity = state.cruise;
        return;
    }
    let way = toward(state.stops[state.next]);
    me.velocity = way.velocity.turned(if ticks() < (state.veers_until ?? 0) { -30 } else { 0 });
    // It gives up on a point to which it has found no way for two seconds.
    state.lost = if way.distance == () { state.lost + 1 } else { 0 };
    if state.lost == 120 || way.distance != () && way.distance <= me.speed / 60.0 {
        state.lost = 0;
        state.next = (state.next + 1) % state.stops.len();
    }
}

fn bump(normal) {
    if dot(state.cruise, normal) < 0 {
        state.cruise = -state.cruise;
    }
}

// Head on, it could not slide past another actor. So it veers for a moment.
fn touch(other) {
    if other.solid && other != player {
        state.veers_until = ticks() + 4;
        bump(-(see(me, other) ?? vec(0, 0)));
    }
}
