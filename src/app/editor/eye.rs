//! Where the live view looks from.

use std::collections::VecDeque;

use glam::{DMat2, DVec2};

use super::document::{Snapshot, Subject, glue::Glue};
use super::state::State;
use crate::level::ItemKind;
use crate::world::{Pose, World};

/// At the pointer, if it is over the plan, and else wherever the selection is best seen from.
pub(super) fn pose(shown: &Snapshot, state: &State, pointer: Option<DVec2>) -> Option<Pose> {
    let world = shown.world();
    let frame = frame_on_arrival(world, state.room);
    let at = pointer.unwrap_or_else(|| resting_place(shown, state));
    world.pose(world.rooms().nth(state.room)?, at, frame).ok()
}

fn resting_place(shown: &Snapshot, state: &State) -> DVec2 {
    let (player, glues) = (&shown.world().player, shown.glue_in(state.room));
    let before = |glue: &Glue| {
        let [a, b] = glue.ends;
        a.midpoint(b) + (b - a).perp() * 0.6
    };
    let chosen = || match state.selection[..] {
        [light @ Subject::Item { kind: ItemKind::Light, .. }] => {
            Some(shown.thing(light)?.1.geometry.middle())
        }
        [link] => glues.iter().find(|glue| glue.link == link).map(before),
        _ => None,
    };
    (chosen().or((player.room == state.room).then_some(player.at)))
        .or(glues.first().map(before))
        .unwrap_or_else(|| shown.bounds(state.room).centre())
}

/// The frame that a player has who comes to a room through the fewest links.
fn frame_on_arrival(world: &World, wanted: usize) -> DMat2 {
    let player = &world.player;
    let mut reached = vec![false; world.rooms.len()];
    let mut waiting = VecDeque::from([(player.room, player.frame)]);
    while let Some((room, frame)) = waiting.pop_front() {
        if std::mem::replace(&mut reached[room], true) {
            continue;
        }
        if room == wanted {
            return frame;
        }
        let gates = world.portals_in(room).flat_map(|it| it.gates).flatten();
        let gates = gates.map(|it| &world.gates[it as usize]);
        waiting.extend(gates.filter_map(|gate| Some((gate.far_room, gate.carry(frame)?))));
    }
    DMat2::IDENTITY
}
