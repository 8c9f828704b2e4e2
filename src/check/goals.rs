//! Goals that no play can satisfy.

use crate::{assets::Diagnostic, level::Level};

pub(super) fn warnings(level: &Level) -> impl Iterator<Item = Diagnostic> {
    let pickups = level.rooms.iter().flat_map(|room| &room.pickups);
    let count = pickups.filter(|pickup| pickup.key.is_none()).count();
    let goals = level.rooms.iter().flat_map(|room| &room.goals);
    goals.filter(move |goal| goal.pickups > count).map(move |goal| {
        let message =
            format!("this goal has `pickups = {}`, but the level has only {count}", goal.pickups);
        Diagnostic::warning("unreachable", goal.span.clone(), message)
            .help("lower the number, or add pick-ups; keys do not count")
    })
}
