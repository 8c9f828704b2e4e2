//! Rooms that no walk comes to, and goals that no play can satisfy.

use crate::assets::Diagnostic;
use crate::world::{Reach, World};

pub(super) fn rooms(Reach { world, sizes, .. }: &Reach<'_>) -> Vec<Diagnostic> {
    let mut entered = vec![false; sizes.len()];
    for gate in &world.gates {
        entered[gate.far_room] |= sizes[world.portals[gate.portal as usize].room].is_some();
    }
    let warning = |room: usize| {
        let message = format!("room `{}` cannot be reached from the start", world.rooms[room].name);
        let help = match entered[room] {
            true => "the portal side that leads to it is walled off; is it `.left` for `.right`?",
            false => "link one of its portals to a room that can",
        };
        Diagnostic::warning("unreachable", world.rooms[room].span.clone(), message)
            .gist(help)
            .help(help)
    };
    (0..sizes.len()).filter(|&room| sizes[room].is_none()).map(warning).collect()
}

pub(super) fn goals(world: &World) -> impl Iterator<Item = Diagnostic> {
    let pickups = world.objects.iter().flat_map(|room| &room.pickups);
    let count = pickups.filter(|pickup| pickup.key.is_none()).count();
    let goals = world.objects.iter().flat_map(|room| &room.goals);
    goals.filter(move |goal| goal.pickups > count).map(move |goal| {
        let message =
            format!("this goal has `pickups = {}`, but the level has only {count}", goal.pickups);
        Diagnostic::warning("unreachable", goal.span.clone(), message)
            .help("lower the number, or add pick-ups; keys do not count")
    })
}
