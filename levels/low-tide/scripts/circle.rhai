// Runs round and round to its left, a lap in about seven seconds.

fn tick() {
    me.velocity = me.velocity.turned(0.868);
}
