//! Plates, messages and goals: what happens when a body's centre comes into one, or leaves it.

use glam::DVec2;

use super::{
    EventKind, PLAYER,
    refusal::Refusal,
    rules::{Area, Role},
    state::State,
};
use crate::{
    geometry::{Bounds, edges},
    level::Outline,
    space::motion::Stride,
    world::Pose,
};

/// How far past the edge of an area a stride ends, as a share of the body's creep: as a rule, and
/// at the least where the next edge is nearer than that.
const PAST: f64 = 1e-4;
const LEAST_PAST: f64 = 1e-7;

impl State {
    /// How much of a stride takes a centre just over the first edge of an area, and the work.
    pub fn time_to_an_edge(&self, from: Pose, stride: Stride, creep: f64) -> (f64, usize) {
        let (first, tree) = &self.rules.areas_in[from.room];
        let velocity = from.frame.inverse() * stride.velocity;
        let past = PAST * creep / stride.velocity.length();
        let (mut soonest, mut sides) = ([f64::INFINITY; 2], 0);
        tree.search(Bounds::of([from.at, from.at + velocity * stride.time]), |area| {
            let outline = &self.rules.areas[first + area].outline;
            sides += outline.sides();
            meetings(outline, from.at, velocity, |time| {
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

    /// Brings up to date which areas a body is in, and acts on each change. Gives the work.
    pub fn visit_areas(&mut self, body: usize) -> usize {
        let (rules, pose) = (self.rules.clone(), self.bodies[body].pose);
        let (first, tree) = &rules.areas_in[pose.room];
        let (mut now, mut sides) = (std::mem::take(&mut self.visits), 0);
        now.clear();
        tree.search(Bounds::of([pose.at]), |area| {
            let (number, area) = (first + area, &rules.areas[first + area]);
            sides += area.outline.sides();
            if (body == PLAYER || matches!(area.role, Role::Plate { .. }))
                && area.outline.holds(pose.at)
            {
                now.push((number, self.refusal(area, pose)));
            }
        });
        now.sort_unstable_by_key(|visit| visit.0);
        let mut before = std::mem::take(&mut self.bodies[body].visits);
        let lacks = |visits: &[(usize, _)], visit: &(usize, _)| {
            !visits
                .binary_search_by_key(&visit.0, |other| other.0)
                .is_ok_and(|i| visits[i] == *visit)
        };
        for &(area, _) in before.iter().filter(|visit| visit.1.is_none() && lacks(&now, visit)) {
            self.leave(area, &rules.areas[area]);
        }
        for &(area, refusal) in now.iter().filter(|visit| lacks(&before, visit)) {
            let typed = &rules.areas[area];
            let name = if let Role::Plate { name, .. } = &typed.role { Some(name) } else { None };
            match refusal {
                Some(refusal) => self.refuse(typed.room, name, refusal, body),
                None => self.enter(area, typed),
            }
        }
        before.clone_from(&now);
        (self.bodies[body].visits, self.visits) = (before, now);
        sides / 16
    }

    pub fn refusal(&self, area: &Area, pose: Pose) -> Option<Refusal> {
        let wants_more =
            matches!(area.role, Role::Goal { pickups, .. } if self.treasures < pickups);
        Refusal::of(area.demand, pose).or(wants_more.then_some(Refusal::TooFewPickups))
    }

    fn enter(&mut self, number: usize, area: &Area) {
        match &area.role {
            Role::Plate { name, lock, .. } => {
                self.weights[number] += 1;
                if self.weights[number] == 1 {
                    self.tell(EventKind::PlatePressed, area.room, Some(name), None);
                    self.turn_lock(*lock, 1);
                }
            }
            Role::Message(text) => {
                self.tell(EventKind::Message, area.room, None, Some(text.clone()))
            }
            Role::Goal { .. } if self.goal.is_none() => {
                (self.goal, self.notice) = (Some(number), None);
                self.tell(EventKind::Goal, area.room, None, None);
            }
            Role::Goal { .. } => {}
        }
    }

    fn leave(&mut self, number: usize, area: &Area) {
        if let Role::Plate { name, lock, .. } = &area.role {
            self.weights[number] -= 1;
            if self.weights[number] == 0 {
                self.tell(EventKind::PlateReleased, area.room, Some(name), None);
                self.turn_lock(*lock, -1);
            }
        }
    }
}

/// Gives each time, past or to come, at which a moving point is on an outline.
fn meetings(outline: &Outline, from: DVec2, velocity: DVec2, mut found: impl FnMut(f64)) {
    match *outline {
        Outline::Polygon(ref points) => {
            for [a, b] in edges(points) {
                let [left, right] = [a, b].map(|end| velocity.perp_dot(end - from));
                if left != right && left.min(right) <= 0.0 && left.max(right) >= 0.0 {
                    let point = a.lerp(b, left / (left - right));
                    found((point - from).dot(velocity) / velocity.length_squared());
                }
            }
        }
        Outline::Circle { at, radius } => {
            let (direction, speed) = velocity.normalize_and_length();
            let (ahead, aside) = (direction.dot(at - from), direction.perp_dot(at - from).abs());
            if aside <= radius {
                let half = ((radius - aside) * (radius + aside)).sqrt();
                [ahead - half, ahead + half]
                    .into_iter()
                    .for_each(|distance| found(distance / speed));
            }
        }
    }
}
