//! Taking pick-ups and keys, and opening and shutting doors.

use glam::DVec2;

use super::{
    EventKind, PLAYER,
    contact::{Contact, Touch},
    prints::Owner,
    refusal::Refusal,
    rules::Door,
    state::State,
};
use crate::geometry::{Bounds, nearest};

impl State {
    /// Takes each pick-up that the player touches, or is refused. Gives whether any was taken.
    pub fn touch_pickups(&mut self, contacts: &[Contact]) -> bool {
        self.feels += 1;
        let (rules, mut has_taken) = (self.rules.clone(), false);
        for contact in contacts.iter().filter(|contact| contact.touch == Touch::Touching) {
            let Owner::Pickup(number) = contact.owner else { continue };
            let pickup = &rules.pickups[number];
            let (room, name) = (pickup.pose.room, pickup.name.as_ref());
            if let Some(refusal) = Refusal::of(pickup.demand, self.bodies[PLAYER].pose) {
                // It refuses once for each time that it is come to.
                if self.refused_at[number]
                    .replace(self.feels)
                    .is_none_or(|last| last + 1 < self.feels)
                {
                    self.refuse(room, name, refusal, PLAYER);
                }
            } else if !self.taken[number] {
                let kind = if pickup.lock.is_some() { EventKind::Key } else { EventKind::Pickup };
                self.tell(kind, room, name, None);
                self.collect(number);
                has_taken = true;
            }
        }
        if has_taken {
            self.swing_doors();
            // A goal that the player stands in may have been waiting for this one.
            self.visit_areas(PLAYER);
        }
        has_taken
    }

    pub fn collect(&mut self, pickup: usize) {
        self.taken[pickup] = true;
        match self.rules.pickups[pickup].lock {
            Some(lock) => {
                self.keys.push(pickup);
                self.turn_lock(lock, 1);
            }
            None => self.treasures += 1,
        }
    }

    /// Counts one more or one fewer of a lock's keys or plates.
    pub fn turn_lock(&mut self, lock: usize, change: isize) {
        let was_undone = self.is_undone(lock);
        self.undone[lock] = self.undone[lock].saturating_add_signed(change);
        if self.is_undone(lock) != was_undone {
            self.restless.extend(&self.rules.locks[lock].doors);
        }
    }

    fn is_undone(&self, lock: usize) -> bool {
        self.undone[lock] >= self.rules.locks[lock].needs
    }

    /// Opens and shuts the doors whose locks have changed. One that would shut on a body waits.
    /// Gives the work.
    pub fn swing_doors(&mut self) -> usize {
        if self.restless.is_empty() {
            return 0;
        }
        let (rules, mut restless) = (self.rules.clone(), std::mem::take(&mut self.restless));
        restless.sort_unstable();
        restless.dedup();
        let mut work = restless.len();
        restless.retain(|&number| {
            let door = &rules.doors[number];
            let opens = door.locks.iter().all(|&lock| self.is_undone(lock));
            if opens == self.doors[number] {
                return false;
            }
            work += self.prints.rooms[door.room].len() / 16;
            let waits = !opens && self.is_in_the_way(door);
            if !waits {
                self.doors[number] = opens;
                let kind = if opens { EventKind::DoorOpened } else { EventKind::DoorClosed };
                self.tell(kind, door.room, door.name.as_ref(), None);
            }
            waits
        });
        self.restless = restless;
        work
    }

    fn is_in_the_way(&self, door: &Door) -> bool {
        let bounds = Bounds::of(door.ends);
        self.prints.rooms[door.room].iter().any(|print| {
            matches!(print.owner, Owner::Body(_)) && print.bounds.meets(bounds) && {
                let to_disc = print.to_room.inverse();
                nearest(door.ends.map(|end| to_disc.transform_point2(end)), DVec2::ZERO).length()
                    < 0.999
            }
        })
    }
}
