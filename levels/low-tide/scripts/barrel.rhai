// Stands in the way until a ball of four times the usual size strikes it.

fn start() {
    me.mass = 0;
    me.fps = 0;
}

fn touch(ball) {
    if ball.state.is_flying != true {
        return;
    }
    if ball.size > 3 {
        play("crash");
        burst(me, "peru", 3);
        flash("white");
        remove(me);
    } else if ball.size > 1.5 {
        me.image_frame = 1;
        play("hit", me);
        burst(me, "peru");
        say("It cracks! Twice as big again would do it.", 4);
    } else {
        say("Not a scratch. The ball is too small.", 4);
    }
}
