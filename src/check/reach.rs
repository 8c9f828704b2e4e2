//! Rooms that no chain of links leads to.

use crate::{World, diagnostic::Diagnostic};

pub(super) fn unreachable_rooms(world: &World) -> Vec<Diagnostic> {
    let mut reached = vec![false; world.rooms.len()];
    let mut waiting = vec![world.level.player.room];
    while let Some(room) = waiting.pop() {
        if !std::mem::replace(&mut reached[room], true) {
            let portals = world.rooms[room].portals.iter().map(|&p| &world.portals[p as usize]);
            let gates = portals.flat_map(|portal| portal.gates).flatten();
            waiting.extend(gates.map(|gate| world.gates[gate as usize].far_room));
        }
    }
    let missed = world.level.rooms.iter().zip(reached).filter(|(_, reached)| !reached);
    missed
        .map(|(room, _)| {
            let message = format!("room `{}` cannot be reached from the start", room.name);
            Diagnostic::warning("unreachable", room.span.clone(), message)
                .help("link one of its portals to a room that can")
        })
        .collect()
}
