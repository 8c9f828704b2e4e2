// Stops the placed sound that has the name of a key or a pick-up, once that is taken.

fn event(what) {
    if what.kind == "key" || what.kind == "pickup" {
        volume(what.name, 0);
    }
}
