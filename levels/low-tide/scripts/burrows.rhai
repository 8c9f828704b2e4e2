// The portal gun. Each of its two burrows is a portal, and an actor of the same name that marks it.
// Dots show the line of aim, and end in a green row where a burrow would go, or else in a cross.
//
// state.widths    of the two burrows, if not as usual
// state.twisted   whether the way through them mirrors

const REACH = 40;
// The frames of marks.png.
const DOT = 0;
const FITS = 1;
const CROSS = 2;

fn start() {
    state.widths = state.widths ?? #{ blue: 1.8, orange: 1.8 };
    state.line = marks(16, DOT);
    state.row = marks(5, FITS);
    state.cross = marks(1, CROSS)[0];
}

fn marks(count, frame) {
    let all = [];
    for i in 0..count {
        let mark = spawn("mark", me);
        mark.image_frame = frame;
        all.push(mark);
    }
    all
}

// In the player's view. A burrow has one width in the room, whoever digs it and through whatever.
fn width(name) {
    state.widths[name] / moved(me, pointer().unit() * REACH).size
}

fn press(button) {
    if button == "blue" || button == "orange" {
        dig(button);
    }
}

fn dig(name) {
    let spot = fit_portal(name, me, pointer(), width(name));
    if spot == () {
        play("refused");
        say("A burrow needs a stretch of sand wall.", 2);
        return;
    }
    let color = actor(name).color;
    shoot_portal(name, me, pointer(), width(name), color);
    if has_portal("blue") && has_portal("orange") {
        link("blue.left", "orange.left", #{ mirror: state.twisted ?? false });
    }
    // The flags stand in the room's own frame, whatever the player's size and hand.
    let flags = actor(name);
    flags.place = place(spot.place.room, spot.place.at);
    flags.facing = to_room(spot.place, spot.normal);
    flags.hidden = false;
    burst(spot.place, color);
    play("portal", me, #{ pitch: if name == "blue" { 1.0 } else { 0.8 } });
}

fn tick() {
    let way = pointer().unit();
    let ray = cast(me, way * REACH);
    let spot = if way != vec(0, 0) { fit_portal("blue", me, way, width("blue")) };
    for (mark, i) in state.line {
        mark.hidden = way == vec(0, 0) || i + 1 > ray.distance;
        mark.place = moved(me, way * (i + 1));
    }
    for (mark, i) in state.row {
        mark.hidden = spot == ();
        if spot != () {
            let along = spot.normal.turned(90) * width("blue") * (i - 2) / 4.4;
            mark.place = moved(spot.place, spot.normal * 0.15 + along);
        }
    }
    state.cross.hidden = spot != () || ray.hit == () || ray.hit == "actor";
    state.cross.place = moved(me, way * max(ray.distance - 0.2, 0.0));
}
