// The spider runs at the snail for as long as it sees it. Save this file as you play, and the
// change shows at once. `me` is the spider, and `state` starts as the level gives it.

// Once, as the level begins.
fn start() {
    state.is_hunting = false;
}

// 60 times a second.
fn tick() {
    // A snail that holds the game's "hide" button cannot walk, and looks like a stone to a spider.
    let is_hidden = held("hide");
    player.speed = if is_hidden { 0 } else { 4 };

    // `see` looks through portals, and gives the way to the nearest copy, or ().
    let way = if is_hidden { () } else { see(me, player, state.sight) };
    if way != () && !state.is_hunting {
        play("alert", me);
    }
    state.is_hunting = way != ();

    // With nothing to hunt, it strolls in a circle.
    me.velocity = if state.is_hunting { way.unit() * me.speed } else { me.facing.turned(1) };
}

// When it comes to touch the player, a ball or another actor.
fn touch(other) {
    if other == player && state.is_hunting {
        play("hit");
        flash("crimson");
        restart();
    }
}
