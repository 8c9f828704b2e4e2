// With `chase`: any ball that strikes it sends it packing.

fn touch(ball) {
    if ball.state.is_flying == true {
        play("hit", me);
        burst(me, "royalblue", 1.5);
        remove(me);
    }
}
