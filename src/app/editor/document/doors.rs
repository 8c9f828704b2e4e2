//! A new door, and the key that comes with it.

use std::collections::{HashSet, VecDeque};

use glam::DVec2;

use super::edits::{Addition, free_name, tidy};
use super::{Geometry, Snapshot};
use crate::level::{ItemKind, write::Value};
use crate::space::{Mover, Obstacles, Space};
use crate::world::{Pose, World};

/// A search ends after this many places, since a room need have no walls.
const MOST_PLACES: usize = 10_000;
/// How far from its door a key is best put, in strides.
const FROM_DOOR: std::ops::RangeInclusive<f64> = 2.0..=3.5;

impl Snapshot {
    /// It is for the level's last plate, or else its last key. If there is neither, or if the door
    /// would shut that key in, a new key is put where the player can get it.
    pub(super) fn add_door(&self, room: usize, place: Value) -> Addition {
        let door = |key, name: &str| (ItemKind::Door, place.clone().with(key, name));
        if let Some((_, plate)) = self.texts_of(ItemKind::Plate, "name").pop() {
            return self.add(room, vec![door("plate", plate)]);
        }
        let keys = self.texts_of(ItemKind::Pickup, "key");
        if let Some(&(_, key)) = keys.last() {
            let addition = self.add(room, vec![door("key", key)]);
            let after = self.after(addition.changes.clone());
            let is_shut_in = after.is_ok_and(|it| can_reach(it.world(), key) == Some(false));
            if !is_shut_in || can_reach(self.world(), key) == Some(false) {
                return addition;
            }
        }
        let name = free_name("key", |name| keys.iter().any(|(_, key)| *key == name));
        let key = |at: DVec2| Value::table([("at", at.into()), ("key", name.as_str().into())]);
        // A door is no part of a world unless its key is.
        let trial = self.add(room, vec![door("key", &name), (ItemKind::Pickup, key(DVec2::ZERO))]);
        let Ok(shut) = self.after(trial.changes.clone()) else { return trial };
        let middle = Geometry::of(ItemKind::Door, &place).map_or(DVec2::ZERO, |it| it.middle());
        let pose = place_for_key(shut.world(), room, middle);

        // Rounding leaves it well within the body that stood there.
        let body = shut.world().player.radius * pose.size();
        let unit = 10_f64.powf((body / 2.0).log10().floor());
        let mut key = key(tidy((pose.at / unit).round() * unit));
        if key.number(ItemKind::Pickup.table(), "radius").is_some_and(|usual| usual > body) {
            key = key.with("radius", tidy(DVec2::splat((0.8 * body / unit).floor() * unit)).x);
        }
        let mut addition = self.add(room, vec![door("key", &name)]);
        let with_key = self.add(pose.room, vec![(ItemKind::Pickup, key)]);
        addition.changes.extend(with_key.changes);
        addition.subjects.extend(with_key.subjects);
        addition
    }
}

/// In the open, off the start, and as near the door as can be walked with all doors shut.
fn place_for_key(world: &World, room: usize, door: DVec2) -> Pose {
    let (start, stride) = (world.start(), stride(world));
    let mut best = ((true, true, f64::INFINITY), start);
    for (pose, is_open) in places(world.into()) {
        let strides = |to: DVec2| (pose.frame * (to - pose.at)).length() / stride;
        let is_at_start = pose.room == start.room && strides(start.at) < *FROM_DOOR.start();
        let away = strides(door);
        let miss = (away - away.clamp(*FROM_DOOR.start(), *FROM_DOOR.end())).abs();
        let faults = (!is_open, is_at_start, if pose.room == room { miss } else { f64::MAX });
        if faults < best.0 {
            best = (faults, pose);
        }
        if faults == (false, false, 0.0) {
            break;
        }
    }
    best.1
}

/// Whether a key can be got with its own doors shut and all others open. `None` if the search
/// gave up.
fn can_reach(world: &World, key: &str) -> Option<bool> {
    let doors = world.objects.iter().flat_map(|objects| &objects.doors);
    let doors: Vec<_> = doors.map(|door| door.key.as_deref() != Some(key)).collect();
    let (space, mut count) = (Space { world, doors: &doors }, 0);
    let is_beside_key = |(pose, _): (Pose, bool)| {
        count += 1;
        let pickups = world.objects[pose.room].pickups.iter();
        let keys = pickups.filter(|pickup| pickup.key.as_deref() == Some(key));
        let ways = keys.map(|pickup| pose.frame * (pickup.at - pose.at));
        let near = ways.filter(|way| way.length() < 2.0 * stride(world));
        near.flat_map(|way| space.cast(pose, way, Obstacles::Hard))
            .any(|cast| cast.hit.is_none() && cast.crossings == 0)
    };
    let is_found = places(space).any(is_beside_key);
    (is_found || count < MOST_PLACES).then_some(is_found)
}

/// In view units.
fn stride(world: &World) -> f64 {
    (2.0 * world.player.radius).max(world.style.view / 24.0)
}

/// Where the player's own body gets to by strides from the start, the nearest first. With each,
/// whether the next stride meets no wall or portal, whichever way it goes.
fn places(space: Space<'_>) -> impl Iterator<Item = (Pose, bool)> {
    let (radius, stride) = (space.world.player.radius, stride(space.world));
    let (mut mover, mut seen) = (Mover::new(), HashSet::new());
    let mut waiting = VecDeque::from([space.world.start()]);
    let next = move || {
        let (from, mut is_open) = (waiting.pop_front()?, true);
        for by in [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y].map(|way| way * stride) {
            let moved = mover.slide(space, from, radius, by).ok()?;
            is_open &= moved.crossings == 0 && moved.by.abs_diff_eq(by, 1e-6 * stride);
            // A cell is half a stride wide, so that every free stride leads to another.
            let scale = moved.pose.size().log2().round();
            let cell = (moved.pose.at / (stride / 2.0 * scale.exp2())).round().as_i64vec2();
            if seen.insert((moved.pose.room, scale as i32, cell)) {
                waiting.push_back(moved.pose);
            }
        }
        Some((from, is_open))
    };
    std::iter::from_fn(next).take(MOST_PLACES)
}
