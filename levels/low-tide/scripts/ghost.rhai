// A ghost crab. It rushes at a player who comes near its hole in the dark, and lies low for one whom
// the lighthouse can see, through a burrow or not. It needs `hazard` to do any harm.

const NEAR = 3.5;

fn start() {
    me.solid = false;
    state.hole = me.place;
    state.lighthouse = actor("lighthouse");
}

fn tick() {
    let is_lit = see(state.lighthouse, player, 30) != ();
    let hunts = !is_lit && see(state.hole, player, NEAR) != ();
    if hunts && state.hunts != true {
        play("alert", me);
    }
    state.hunts = hunts;
    me.velocity = toward(if hunts { player } else { state.hole }).velocity;
}
