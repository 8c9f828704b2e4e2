// With `chase`: at a touch, the larger of it and the player wins.

fn is_smaller_than(size) {
    me.radius * me.size < player.radius * size
}

fn tick() {
    let is_smaller = is_smaller_than(player.size);
    if is_smaller && state.was_smaller != true {
        say("Now you are the bigger one. Get him!", 4);
        play("checkpoint");
    }
    state.was_smaller = is_smaller;
}

fn touch(other) {
    if other != player {
        return;
    }
    play("hit");
    // They may touch through a burrow, so take the size that the player would have on his side of it.
    if is_smaller_than(moved(player, see(player, me) ?? vec(0, 0)).size) {
        burst(me, "royalblue", 2);
        open("gate");
        remove(me);
    } else {
        burst(player, "tomato");
        flash("red");
        restart();
    }
}
