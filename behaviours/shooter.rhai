// Fires at the player whenever it sees one, through portals too. Shots fly at the actor's `speed`.
//
// state.every   the seconds between shots; left out, 1.5
// state.range   how far it sees; left out, 12
// state.aim     [x, y]: fires this way all the time instead
// state.shot    the name of an actor to fire copies of; left out, a small `hazard` that is a `shot`

fn start() {
    every(state.every ?? 1.5, "shoot");
}

fn timer(name) {
    if name != "shoot" {
        return;
    }
    let aim = state.aim ?? see(me, player, state.range ?? 12);
    if aim == () {
        return;
    }
    let way = vec(aim).unit();
    let shot = if state.shot == () { plain_shot() } else { spawn(state.shot, me) };
    shot.place = moved(me, way * (me.radius + shot.radius) * 1.01);
    shot.velocity = way * me.speed;
    me.facing = way;
    play("shot", me);
}

fn plain_shot() {
    let shot = spawn(me);
    shot.radius = me.radius / 2.5;
    shot.color = me.color;
    shot.solid = false;
    shot.script = ["hazard", "shot"];
    shot
}
