// Sends the player back to the last `checkpoint` that was touched. With none, the level restarts.
//
// state.text   what to say when the player is sent back to a checkpoint

fn touch(other) {
    if other != player {
        return;
    }
    if level.checkpoint == () {
        restart();
    } else {
        player.place = level.checkpoint;
        player.velocity = vec(0, 0);
        say(state.text ?? "Back to the checkpoint");
    }
}
