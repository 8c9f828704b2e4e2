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
    me.velocity = toward(player).velocity;
}
