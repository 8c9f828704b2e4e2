// Walks to each of some points in turn and then back to where it began, at the actor's `speed`.
// With no points it keeps its `velocity`, and turns round at each wall.
//
// state.points   a list of [x, y]
// state.room     the room that they are in; left out, the one that it starts in

fn start() {
    state.stops = [];
    state.next = 0;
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
    me.velocity = way.velocity;
    if way.distance != () && way.distance <= me.speed / 60.0 {
        state.next = (state.next + 1) % state.stops.len();
    }
}

fn bump(normal) {
    if dot(state.cruise, normal) < 0 {
        state.cruise = -state.cruise;
    }
}
