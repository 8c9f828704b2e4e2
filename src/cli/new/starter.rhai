// A script for an actor. Name this file as the actor's `script`, play the level, and save as you go.
// `me` is the actor, `player` is the player, and `state` keeps what you put in it.

// Once, as the level begins. Press R to run it again.
fn start() {
    state.touches = 0;
}

// 60 times a second.
fn tick() {
    // `toward` follows the shortest way, through portals too. Holding Space keeps the actor off.
    me.velocity = if held("fire") { vec(0, 0) } else { toward(player).velocity };
}

// When it comes to touch the player, a ball or another actor.
fn touch(other) {
    if other == player {
        state.touches += 1;
        counter("Caught", state.touches);
    }
}

// When a button goes down: "fire", "use", "alt", "1" to "9", "click" or "right-click".
fn press(button) {
    if button == "use" {
        say("Hello");
    }
}
