// Is gone when it strikes a wall or anything solid, or has flown for long enough.
//
// state.life   in seconds; left out, 8

fn start() {
    after(state.life ?? 8, "spent");
}

fn timer(name) {
    if name == "spent" {
        remove(me);
    }
}

fn bump(normal) {
    remove(me);
}

fn touch(other) {
    if other.solid {
        remove(me);
    }
}
