// Sends the player back to the last `checkpoint` that was touched, and goes back to where it began.
// With no checkpoint, the level restarts.
//
// state.text   what to say when the player is sent back to a checkpoint

fn start() {
    state.home = me.place;
    state.first_velocity = me.velocity;
}

fn touch(other) {
    if other != player {
        return;
    }
    play("hit");
    flash("#ff3020");
    burst(player, "#ff6a50");
    if level.checkpoint == () {
        restart();
        return;
    }
    player.place = level.checkpoint;
    player.velocity = vec(0, 0);
    // One that chases could otherwise wait at the checkpoint.
    me.place = state.home;
    me.velocity = state.first_velocity;
    say(state.text ?? "Back to the checkpoint");
}
