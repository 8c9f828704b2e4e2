//! Keys, plates, goals and pick-ups that are shut away by doors which never open.

use super::play::{Access, LockName, Placed, Play, Thing};
use super::words::written;
use crate::assets::Diagnostic;
use crate::level::Door;
use crate::world::World;

pub(super) fn warnings(world: &World) -> Vec<Diagnostic> {
    let rooms = world.objects.iter().enumerate();
    let doors =
        Vec::from_iter(rooms.flat_map(|(room, it)| it.doors.iter().map(move |door| (room, door))));
    let Some(play) = (!doors.is_empty()).then(|| Play::new(world)).flatten() else {
        return Vec::new();
    };
    let is_counted = |it: &&Placed| matches!(it.thing, Thing::Pickup(it) if it.key.is_none());
    let taken =
        play.things.iter().filter(is_counted).filter(|it| it.access == Access::Reached).count();
    let wants_more = world.objects.iter().flat_map(|it| &it.goals).any(|it| it.pickups > taken);
    // A spare key is no loss, and nor is a key or a plate that no door names.
    let is_missed = |name| play.locks.get(&name).is_some_and(|lock| lock.wants > 0);
    let warning = |&Placed { thing, access, .. }| {
        let Access::Behind(number) = access else { return None };
        let (what, span) = match (thing, thing.lock()) {
            (_, Some(name)) if !is_missed(name) => return None,
            (Thing::Pickup(it), Some(_)) => ("this key", &it.span),
            (Thing::Pickup(it), None) if wants_more => {
                ("this pick-up, which a goal needs,", &it.span)
            }
            (Thing::Plate(it), _) => ("this plate", &it.span),
            (Thing::Goal(it), _) => ("this goal", &it.span),
            _ => return None,
        };
        let (room, door) = doors[number];
        let lack = match (door.key.as_deref(), door.plate.as_deref()) {
            (Some(key), _) if is_missed(LockName::Key(key)) => format!("a key `{key}`"),
            (_, plate) => format!("each plate `{}`", plate?),
        };
        let message = format!("{what} lies behind {}, which never opens", name(world, room, door));
        let help = format!("that door needs {lack} where it can be reached first");
        Some(Diagnostic::warning("unreachable", span.clone(), message).help(help))
    };
    play.things.iter().filter_map(warning).collect()
}

fn name(world: &World, room: usize, door: &Door) -> String {
    let which = match &door.name {
        Some(name) => format!("`{name}`"),
        None => format!("at {}", written(door.points[0].midpoint(door.points[1]))),
    };
    format!("the door {which} in `{}`", world.rooms[room].name)
}
