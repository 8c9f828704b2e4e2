// Once the player has touched it, a `hazard` sends the player back here, turned and sized as then.
// The one that is in use is green, or shows the second frame of its image.

fn start() {
    me.solid = false;
    me.fps = 0;
    state.color = me.color;
}

fn touch(other) {
    let last = level.last_checkpoint;
    if other != player || last == me {
        return;
    }
    if last != () && last.exists {
        last.color = last.state.color;
        last.image_frame = 0;
    }
    level.last_checkpoint = me;
    level.checkpoint = player.place;
    me.color = "#58d68d";
    me.image_frame = 1;
    play("checkpoint");
    burst(me, me.color, 4 * me.radius);
}
