//! Plates, messages and goals: what happens when a body's centre comes into one, or leaves it.

use std::sync::Arc;

use super::locks::{LockId, Locks};
use super::refusal::Refusal;
use crate::assets::Color;
use crate::game::body::BodyId;
use crate::game::events::{EventKind, Events, Site};
use crate::geometry::{Bounds, BoundsTree};
use crate::level::{Demand, Objects, Outline};
use crate::space::motion::Stride;
use crate::world::{Pose, RoomId};

/// How far past the edge of an area a stride ends, as a share of the body's creep: as a rule, and
/// at the least where the next edge is nearer than that.
const PAST: f64 = 1e-4;
const LEAST_PAST: f64 = 1e-7;

pub(crate) struct Area {
    pub room: RoomId,
    pub outline: Outline,
    pub demand: Demand,
    pub kind: AreaKind,
    /// A message has none.
    pub color: Option<Color>,
    /// How many bodies press it, if it is a plate.
    pub weight: usize,
}

pub(crate) enum AreaKind {
    Plate(LockId),
    Message(Arc<str>),
    Goal { pickups: usize, next: Option<Arc<str>> },
}

/// How the level has ended: by a win, or by a script's `leave`.
pub(crate) struct End {
    pub is_won: bool,
    pub next: Option<Arc<str>>,
}

/// An area that holds a body's centre, and why it will not have that body.
type Visit = (usize, Option<Refusal>);

#[derive(Default)]
pub(crate) struct Areas {
    pub all: Vec<Area>,
    /// The first that there has been.
    pub end: Option<End>,
    /// By room: the number of its first area, and a tree of its areas.
    by_room: Vec<(usize, BoundsTree)>,
    /// By body, in order of area.
    visits: Vec<Vec<Visit>>,
    spare: Vec<Visit>,
}

impl Area {
    /// For a body at a pose, when so many pick-ups are taken.
    pub fn refusal(&self, pose: Pose, taken: usize) -> Option<Refusal> {
        let wants_more = matches!(self.kind, AreaKind::Goal { pickups, .. } if taken < pickups);
        Refusal::of(self.demand, pose).or(wants_more.then_some(Refusal::TooFewPickups))
    }
}

impl Areas {
    /// Rooms are added in order.
    pub(super) fn add_room(&mut self, room: RoomId, objects: &Objects, locks: &mut Locks) {
        let first = self.all.len();
        let mut add = |outline: &Outline, demand, color, kind| {
            self.all.push(Area { room, outline: outline.clone(), demand, kind, color, weight: 0 });
        };
        for plate in &objects.plates {
            add(
                &plate.area,
                plate.demand,
                Some(plate.color),
                AreaKind::Plate(locks.add_plate(&plate.name)),
            );
        }
        for message in &objects.messages {
            add(
                &message.area,
                Demand::default(),
                None,
                AreaKind::Message(message.text.as_str().into()),
            );
        }
        for goal in &objects.goals {
            let next = goal.next.as_deref().map(Into::into);
            let kind = AreaKind::Goal { pickups: goal.pickups, next };
            add(&goal.area, goal.demand, Some(goal.color), kind);
        }
        let tree = BoundsTree::new(self.all[first..].iter().map(|area| area.outline.bounds()));
        self.by_room.push((first, tree));
    }

    pub(super) fn reset(&mut self, bodies: usize) {
        self.all.iter_mut().for_each(|area| area.weight = 0);
        self.visits.resize(bodies, Vec::new());
        self.visits.iter_mut().for_each(Vec::clear);
        self.end = None;
    }

    pub(in crate::game) fn make_room_for(&mut self, body: BodyId) {
        self.visits.resize(self.visits.len().max(body.0 + 1), Vec::new());
    }

    /// That of the last message whose area the player is in.
    pub fn message(&self) -> Option<&Arc<str>> {
        self.visits[BodyId::PLAYER.0].iter().rev().find_map(|&(area, _)| {
            if let AreaKind::Message(text) = &self.all[area].kind { Some(text) } else { None }
        })
    }

    /// How much of a stride takes a centre just over the first edge of an area, and the work.
    pub fn time_to_an_edge(&self, from: Pose, stride: Stride, creep: f64) -> (f64, usize) {
        let (first, tree) = &self.by_room[from.room];
        let velocity = from.frame.inverse() * stride.velocity;
        let past = PAST * creep / stride.velocity.length();
        let (mut soonest, mut sides) = ([f64::INFINITY; 2], 0);
        tree.search(Bounds::of([from.at, from.at + velocity * stride.time]), |area| {
            let outline = &self.all[first + area].outline;
            sides += outline.sides();
            outline.meetings(from.at, velocity, |time| {
                // Rounding may put an edge behind a centre that has not yet crossed it.
                if time > -past / 2.0 && time.max(0.0) != soonest[0] {
                    let time = time.max(0.0);
                    soonest = [soonest[0].min(time), soonest[0].max(time).min(soonest[1])];
                }
            });
        });
        let beyond = past.min((soonest[1] - soonest[0]) / 2.0).max(past * LEAST_PAST / PAST);
        (stride.time.min(soonest[0] + beyond), sides / 16)
    }

    /// Brings up to date which areas a body is in, and acts on each change. One with no weight
    /// is in none. Gives the work.
    pub(in crate::game) fn visit(
        &mut self,
        (body, pose, has_weight): (BodyId, Pose, bool),
        taken: usize,
        locks: &mut Locks,
        events: &mut Events,
    ) -> usize {
        let Self { all, end, spare: now, .. } = self;
        let ((first, tree), is_player) = (&self.by_room[pose.room], body == BodyId::PLAYER);
        let (before, mut sides) = (&mut self.visits[body.0], 0);
        now.clear();
        tree.search(Bounds::of([pose.at]), |area| {
            let (number, area) = (first + area, &all[first + area]);
            sides += area.outline.sides();
            if (is_player || has_weight && matches!(area.kind, AreaKind::Plate(_)))
                && area.outline.holds(pose.at)
            {
                now.push((number, area.refusal(pose, taken)));
            }
        });
        now.sort_unstable_by_key(|visit| visit.0);
        let site = Site { room: pose.room(), at: pose.at, color: None };
        let lacks = |visits: &[Visit], visit: &Visit| {
            !visits.binary_search_by_key(&visit.0, |it| it.0).is_ok_and(|i| visits[i] == *visit)
        };
        for &(number, _) in before.iter().filter(|visit| visit.1.is_none() && lacks(now, visit)) {
            let Area { kind: AreaKind::Plate(lock), room, outline, weight, .. } = &mut all[number]
            else {
                continue;
            };
            *weight -= 1;
            if *weight == 0 {
                // The body may be far away by now.
                let site = Site { room: *room, at: outline.bounds().centre(), ..site };
                events.add(EventKind::PlateReleased, site, Some(locks.name(*lock)));
                locks.turn(*lock, -1);
            }
        }
        for &(number, refusal) in now.iter().filter(|visit| lacks(before, visit)) {
            let Area { kind, color, weight, .. } = &mut all[number];
            let name =
                if let AreaKind::Plate(lock) = kind { Some(locks.name(*lock)) } else { None };
            match (refusal, kind) {
                (Some(why), _) => events.say(EventKind::Refused, site, name, why.text(is_player)),
                (_, AreaKind::Plate(lock)) => {
                    *weight += 1;
                    if *weight == 1 {
                        events.add(EventKind::PlatePressed, site, name);
                        locks.turn(*lock, 1);
                    }
                }
                (_, AreaKind::Message(text)) => {
                    events.say(EventKind::Message, site, None, text.clone())
                }
                (_, AreaKind::Goal { next, .. }) if end.is_none() => {
                    (*end, events.notice) = (Some(End { is_won: true, next: next.clone() }), None);
                    events.add(EventKind::Goal, Site { color: *color, ..site }, None);
                }
                (_, AreaKind::Goal { .. }) => {}
            }
        }
        before.clone_from(now);
        sides / 16
    }
}
