// Follows a shortest path to the player, at the actor's `speed`.
//
// state.sight   if given, it waits until it has seen the player within this distance

fn tick() {
    if state.sight != () {
        if see(me, player, state.sight) == () {
            return;
        }
        state.sight = ();
    }
    let velocity = toward(player).velocity;
    me.velocity = if ticks() < (state.veers_until ?? 0) { velocity.turned(-30) } else { velocity };
}

// Head on, it could not slide past another actor. So it veers for a moment.
fn touch(other) {
    if other.solid && other != player {
        state.veers_until = ticks() + 4;
    }
}
