//! Taking pick-ups and keys.

use std::sync::Arc;

use super::locks::{LockId, Locks};
use super::refusal::Refusal;
use crate::game::events::{EventKind, Events, Site};
use crate::game::{bodies::Bodies, body::BodyId};
use crate::level::{self, Demand};

pub(crate) struct Pickup {
    pub body: BodyId,
    name: Option<Arc<str>>,
    /// The lock that it is a key to.
    pub lock: Option<LockId>,
    pub demand: Demand,
    pub is_taken: bool,
    /// The last check in which it refused the player.
    refused_at: Option<u64>,
}

#[derive(Default)]
pub(crate) struct Pickups {
    /// In the order of their bodies.
    pub all: Vec<Pickup>,
    /// The keys that are taken, in that order.
    pub keys: Vec<(BodyId, LockId)>,
    /// Of those that are not keys: how many there are, and how many are taken.
    pub count: usize,
    pub taken: usize,
    checks: u64,
}

impl Pickups {
    pub(super) fn add(&mut self, body: BodyId, typed: &level::Pickup, locks: &mut Locks) {
        let name = typed.name.as_deref().or(typed.key.as_deref()).map(Into::into);
        let (lock, demand) = (typed.key.as_ref().map(|key| locks.add_key(key)), typed.demand);
        self.count += usize::from(lock.is_none());
        self.all.push(Pickup { body, name, lock, demand, is_taken: false, refused_at: None });
    }

    pub(super) fn reset(&mut self) {
        self.all.iter_mut().for_each(|it| (it.is_taken, it.refused_at) = (false, None));
        self.keys.clear();
        self.taken = 0;
    }

    /// Takes each pick-up among the bodies that the player touches, or is refused. Gives whether any
    /// was taken.
    pub(in crate::game) fn touch(
        &mut self,
        touched: impl Iterator<Item = BodyId>,
        bodies: &mut Bodies,
        locks: &mut Locks,
        events: &mut Events,
    ) -> bool {
        self.checks += 1;
        let mut has_taken = false;
        for body in touched {
            let Ok(number) = self.all.binary_search_by_key(&body, |it| it.body) else { continue };
            let (pickup, pose) = (&mut self.all[number], bodies[body].pose);
            let site = Site { room: pose.room(), at: pose.at, color: None };
            if let Some(refusal) = Refusal::of(pickup.demand, bodies[BodyId::PLAYER].pose) {
                // It refuses once for each time that it is come to.
                if pickup.refused_at.replace(self.checks).is_none_or(|last| last + 1 < self.checks)
                {
                    events.say(EventKind::Refused, site, pickup.name.as_ref(), refusal.text(true));
                }
            } else if !pickup.is_taken {
                let kind = if pickup.lock.is_some() { EventKind::Key } else { EventKind::Pickup };
                events.add(
                    kind,
                    Site { color: Some(bodies[body].color), ..site },
                    pickup.name.as_ref(),
                );
                self.take(number, bodies, locks);
                has_taken = true;
            }
        }
        has_taken
    }

    pub(in crate::game) fn take(&mut self, number: usize, bodies: &mut Bodies, locks: &mut Locks) {
        let pickup = &mut self.all[number];
        pickup.is_taken = true;
        bodies.lift(pickup.body);
        match pickup.lock {
            Some(lock) => {
                self.keys.push((pickup.body, lock));
                locks.turn(lock, 1);
            }
            None => self.taken += 1,
        }
    }
}
