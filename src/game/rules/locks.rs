//! Doors, and the locks that keys and plates undo.

use std::{collections::HashMap, sync::Arc};

use glam::DVec2;

use crate::game::events::{EventKind, Events};
use crate::game::{bodies::Bodies, body::BodyKind};
use crate::geometry::{Bounds, nearest};
use crate::level;
use crate::world::RoomId;

#[derive(Clone, Copy)]
pub(crate) struct LockId(usize);

/// What the keys of one name, or the plates of one name, undo.
struct Lock {
    name: Arc<str>,
    /// One of the keys, or every one of the plates; and how many are taken or pressed.
    needs: usize,
    has: usize,
    doors: Vec<usize>,
}

struct Door {
    room: RoomId,
    ends: [DVec2; 2],
    name: Option<Arc<str>>,
    /// It opens when all of them are undone.
    locks: Vec<LockId>,
}

#[derive(Default)]
pub(crate) struct Locks {
    locks: Vec<Lock>,
    /// By whether keys undo it, and its name.
    ids: HashMap<(bool, Arc<str>), LockId>,
    /// In the order of the world's doors, as is whether each is open.
    doors: Vec<Door>,
    pub open: Vec<bool>,
    /// The doors that may not be as their locks want.
    unsettled: Vec<usize>,
}

impl Locks {
    pub(super) fn add_key(&mut self, name: &str) -> LockId {
        self.find(true, name)
    }

    pub(super) fn add_plate(&mut self, name: &str) -> LockId {
        let lock = self.find(false, name);
        self.locks[lock.0].needs += 1;
        lock
    }

    pub(super) fn add_door(&mut self, room: RoomId, door: &level::Door) {
        let named = [(true, &door.key), (false, &door.plate)].into_iter();
        let locks: Vec<_> =
            named.filter_map(|(is_key, it)| Some(self.find(is_key, it.as_ref()?))).collect();
        locks.iter().for_each(|lock| self.locks[lock.0].doors.push(self.doors.len()));
        let name = door.name.as_deref().map(Into::into);
        self.doors.push(Door { room, ends: door.points, name, locks });
        self.open.push(false);
    }

    fn find(&mut self, is_key: bool, name: &str) -> LockId {
        *self.ids.entry((is_key, name.into())).or_insert_with(|| {
            self.locks.push(Lock {
                name: name.into(),
                needs: is_key.into(),
                has: 0,
                doors: vec![],
            });
            LockId(self.locks.len() - 1)
        })
    }

    pub fn name(&self, lock: LockId) -> &Arc<str> {
        &self.locks[lock.0].name
    }

    pub(super) fn reset(&mut self) {
        self.locks.iter_mut().for_each(|lock| lock.has = 0);
        self.open.fill(false);
        self.unsettled.clear();
    }

    /// Counts one more or one fewer of a lock's keys or plates.
    pub(super) fn turn(&mut self, lock: LockId, change: isize) {
        let Lock { needs, has, doors, .. } = &mut self.locks[lock.0];
        let was_undone = has >= needs;
        *has = has.saturating_add_signed(change);
        if (has >= needs) != was_undone {
            self.unsettled.extend(&*doors);
        }
    }

    /// Opens and shuts the doors whose locks have changed. One that would shut on a body waits.
    /// Gives the work.
    pub(in crate::game) fn settle(&mut self, bodies: &Bodies, events: &mut Events) -> usize {
        self.unsettled.sort_unstable();
        self.unsettled.dedup();
        let mut work = self.unsettled.len();
        self.unsettled.retain(|&number| {
            let door = &self.doors[number];
            let opens = door.locks.iter().map(|it| &self.locks[it.0]).all(|it| it.has >= it.needs);
            if opens == self.open[number] {
                return false;
            }
            work += bodies.footprints[door.room.index].len() / 16;
            let waits = !opens && door.is_blocked(bodies);
            if !waits {
                self.open[number] = opens;
                let kind = if opens { EventKind::DoorOpened } else { EventKind::DoorClosed };
                events.add(kind, door.room, door.name.as_ref());
            }
            waits
        });
        work
    }
}

impl Door {
    fn is_blocked(&self, bodies: &Bodies) -> bool {
        let bounds = Bounds::of(self.ends);
        let near = bodies.footprints[self.room.index].iter().filter(|it| it.bounds.meets(bounds));
        near.filter(|it| bodies[it.body].kind != BodyKind::Pickup).any(|footprint| {
            let to_disc = footprint.to_room.inverse();
            nearest(self.ends.map(|end| to_disc.transform_point2(end)), DVec2::ZERO).length()
                < 0.999
        })
    }
}
