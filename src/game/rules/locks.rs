//! Doors, and the locks that keys and plates undo.

use std::{collections::HashMap, sync::Arc};

use glam::DVec2;

use crate::assets::{Error, no_such};
use crate::game::bodies::Bodies;
use crate::game::events::{EventKind, Events, Site};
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
    /// If it has any, it opens when all of them are undone.
    locks: Vec<LockId>,
    /// How a script or a program holds it, whatever its locks want.
    forced: Option<bool>,
}

#[derive(Default)]
pub(crate) struct Locks {
    locks: Vec<Lock>,
    /// By whether keys undo it, and its name.
    ids: HashMap<(bool, Arc<str>), LockId>,
    /// In the order of the world's doors, as is whether each is open.
    doors: Vec<Door>,
    pub open: Vec<bool>,
    by_name: HashMap<Arc<str>, Vec<usize>>,
    /// Grows whenever a door opens or shuts.
    pub changes: u64,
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
        let name: Option<Arc<str>> = door.name.as_deref().map(Into::into);
        name.iter()
            .for_each(|it| self.by_name.entry(it.clone()).or_default().push(self.doors.len()));
        self.doors.push(Door { room, ends: door.points, name, locks, forced: None });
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
        self.doors.iter_mut().for_each(|door| door.forced = None);
        self.open.fill(false);
        self.unsettled.clear();
        self.changes += 1;
    }

    pub fn named(&self, name: &str) -> Result<&[usize], Error> {
        let doors = self.by_name.get(name).map(Vec::as_slice);
        doors.ok_or_else(|| no_such("door", name, self.by_name.keys().map(|it| &**it)))
    }

    pub fn force(&mut self, name: &str, open: Option<bool>) -> Result<(), Error> {
        for door in self.named(name)?.to_vec() {
            self.doors[door].forced = open;
            self.unsettled.push(door);
        }
        Ok(())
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
            let mut locks = door.locks.iter().map(|it| &self.locks[it.0]);
            let opens =
                door.forced.unwrap_or(locks.len() > 0 && locks.all(|it| it.has >= it.needs));
            if opens == self.open[number] {
                return false;
            }
            let waits = !opens && door.is_blocked(bodies, &mut work);
            if !waits {
                (self.open[number], self.changes) = (opens, self.changes + 1);
                let kind = if opens { EventKind::DoorOpened } else { EventKind::DoorClosed };
                let at = door.ends[0].midpoint(door.ends[1]);
                events.add(kind, Site { room: door.room, at, color: None }, door.name.as_ref());
            }
            waits
        });
        work
    }
}

impl Door {
    fn is_blocked(&self, bodies: &Bodies, work: &mut usize) -> bool {
        let mut is_blocked = false;
        let passed =
            bodies.footprints.search(self.room.index, Bounds::of(self.ends), |footprint| {
                let to_disc = bodies.ellipse(footprint).inverse();
                let nearest =
                    nearest(self.ends.map(|end| to_disc.transform_point2(end)), DVec2::ZERO);
                is_blocked |= bodies[footprint.body].solid && nearest.length() < 0.999;
            });
        *work += passed / 16;
        is_blocked
    }
}
