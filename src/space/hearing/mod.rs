//! The ways by which sound comes to an ear: straight, through portals, and round corners.
//!
//! It is A* over sight: from the ear, and then from just past each corner that casts a shadow. All of
//! these are unfolded into the ear's view, so a copy of a source has one point there, however it is
//! come to. Sound passes glass and curtains, and leaves a solid but does not pass through one.

mod corner;
#[cfg(test)]
mod tests;
mod way;

use corner::{ASIDE, Corner, CornerKind, Key, Passing, are_alike};
use foldhash::HashMap;
use glam::{DAffine2, DVec2};
use way::Found;
pub(crate) use way::{Emitter, MOST_WAYS, Way};

use super::Space;
use super::path::Queue;
use super::sight::{Query, Sight};
use crate::world::{Pose, Purpose, Ray};

/// Only so many copies of one corner are gone round, or a closed surface would have no end of them.
const MOST_COPIES_OF_A_CORNER: usize = 4;
/// The wedges of one look, and the work of all, counted in wedges.
const LOOK_BUDGET: usize = 10_000;
const BUDGET: usize = 100_000;
/// A way goes past a corner by this share of the player's radius, as the level has it.
const PAST: f64 = 1.0 / 8.0;
/// The ear is moved by this much of that.
const NUDGE: DVec2 = DVec2::new(0.7548e-6, 0.5698e-6);

pub(crate) struct Heard {
    /// By emitter, the shortest first.
    pub ways: Vec<Vec<Way>>,
    /// Ways round corners that are longer may be missing. It is infinite unless the budget ran out.
    pub horizon: f64,
    /// Counted in wedges.
    #[cfg(test)]
    work: usize,
}

/// A place to look from.
#[derive(Clone, Copy)]
struct Eye {
    pose: Pose,
    way: Way,
    cone: Option<[DVec2; 2]>,
    /// How far it has gone past its corner.
    past: f64,
}

struct Search<'a> {
    space: Space<'a>,
    sight: &'a mut Sight,
    found: Found<'a>,
    /// As `found` last gave it.
    reach: f64,
    past: f64,
    eyes: Vec<Eye>,
    /// Each with its room, and the map from that into its eye's view.
    corners: Queue<(Corner, (usize, DAffine2))>,
    /// By room and corner, the eyes that have gone round a copy of it.
    rounded: HashMap<(usize, Key), Vec<usize>>,
    work: usize,
}

/// `sight` is only memory.
pub(crate) fn listen(
    space: Space<'_>,
    ear: Pose,
    emitters: &[Emitter],
    sight: &mut Sight,
) -> Heard {
    let past = PAST * space.world.player.radius;
    let (found, (eyes, corners, rounded, work)) = (Found::new(emitters, past), Default::default());
    let reach = found.reach();
    let mut search = Search { space, sight, found, reach, past, eyes, corners, rounded, work };
    if !emitters.is_empty() {
        // From exactly in line with a portal, neither of its ends would be seen.
        let ray = Ray::new(ear, NUDGE * past, Purpose::Extent, space.doors, 1);
        let pose = space.world.follow(ray, |_| {}).pose;
        search.look(Eye { pose, way: Way::default(), cone: None, past: 0.0 });
    }
    let horizon = search.run();
    Heard {
        ways: search.found.ways,
        horizon,
        #[cfg(test)]
        work: search.work,
    }
}

impl Search<'_> {
    /// Gives the horizon.
    fn run(&mut self) -> f64 {
        while let Some((old, (corner, room))) = self.corners.pop().filter(|it| it.0 < self.reach) {
            if self.work > BUDGET {
                return old;
            }
            // The emitter that it was to lead to may have been found meanwhile. The queue rounds its keys.
            match self.least_by_way_of(corner, room) {
                least if least > old * (1.0 + 1e-6) + self.past => self.offer(corner, room),
                _ => self.go_round(corner),
            }
        }
        f64::INFINITY
    }

    fn least_by_way_of(&mut self, corner: Corner, room: (usize, DAffine2)) -> f64 {
        self.work += 1;
        self.found.least_by_way_of(self.space.world, (self.eyes[corner.eye].way, corner.at), room)
    }

    fn offer(&mut self, corner: Corner, room: (usize, DAffine2)) {
        let least = self.least_by_way_of(corner, room);
        if least < self.reach {
            self.corners.push(least, (corner, room));
        }
    }

    fn look(&mut self, eye @ Eye { pose, way, cone, past }: Eye) {
        let (Space { world, doors }, range) = (self.space, DVec2::splat(self.reach - way.length));
        let (purpose, budget, number) = (Purpose::Extent, LOOK_BUDGET, self.eyes.len());
        self.sight.unfold_within(world, Query { eye: pose, range, purpose, doors, budget }, cone);
        self.eyes.push(eye);
        for wedge in &self.sight.wedges {
            self.work += 1 + self.found.add(way, wedge, self.sight.views[wedge.view as usize]) / 2;
        }
        self.work += 4 + self.sight.steps / 8 + self.found.ways.len() / 16;
        self.reach = self.found.reach();
        for place in 0..self.sight.wedges.len() {
            for corner in Corner::of_wedge(world, self.sight, place, number).into_iter().flatten() {
                // Its own corner, or the rim that it has just passed, would only lead back.
                if corner.at.dot(way.heading) >= 0.0 || corner.at.length() >= 1.5 * past {
                    let view = self.sight.views[self.sight.wedges[place].view as usize];
                    self.offer(corner, (view.room, view.map()));
                }
            }
        }
    }

    /// Passes a wall's end on its open side, and a portal's on both.
    fn go_round(&mut self, corner @ Corner { eye, inward, kind, .. }: Corner) {
        let (space, from, past) = (self.space, self.eyes[eye].pose, self.past);
        let mut pass = |hand, past| corner.pass(space, from, hand, past, &mut self.work);
        let passings = match kind {
            CornerKind::Portal => [pass(-inward, past), pass(inward, past)],
            CornerKind::Rim { stride, sector } => {
                let wide = pass(-inward, stride.max(past));
                let wide =
                    wide.map(|it| Passing { key: Key::Sector(sector, it.turns_left()), ..it });
                [wide.or_else(|| pass(-inward, past)), None]
            }
            CornerKind::Wall | CornerKind::Again => [pass(-inward, past), None],
        };
        // Where the world closes up round a corner, that hides nothing.
        if !matches!(passings, [Some(one), Some(other)] if one.is_beside(space, &other)) {
            passings.into_iter().flatten().for_each(|it| self.look_behind(corner, it));
        }
    }

    /// Unless a shorter way has come round the same copy of the corner.
    fn look_behind(&mut self, corner: Corner, passing: Passing) {
        let Passing { pose, offset, hand, key } = passing;
        let way = self.eyes[corner.eye].way.then(corner.at + offset);
        let copies = self.rounded.entry((pose.room, key)).or_default();
        let origin = |pose: Pose, way: Way| way.end - pose.frame * pose.at;
        let is_known = |&eye: &usize| {
            let old = self.eyes[eye];
            origin(old.pose, old.way).abs_diff_eq(origin(pose, way), self.past)
                && are_alike(old.pose.frame, pose.frame)
                && match corner.kind {
                    CornerKind::Again => false,
                    // A portal in a wall ends on both sides of that wall.
                    CornerKind::Portal => passing.leads_to(self.space, old.pose.at),
                    _ => true,
                }
        };
        if way.length >= self.reach
            || copies.len() == MOST_COPIES_OF_A_CORNER
            || copies.iter().any(is_known)
        {
            return;
        }
        let eye = self.eyes.len();
        copies.push(eye);
        // Into the shadow, and as far round as the corner itself.
        let onward = corner.at.normalize_or_zero();
        let back = -onward - onward.perp() * hand * ASIDE / 2.0;
        let cone = Some(if hand > 0.0 { [back, onward] } else { [onward, back] });
        self.look(Eye { pose, way, cone, past: offset.length() });
        if !matches!(corner.kind, CornerKind::Rim { .. }) {
            let again = Corner { eye, at: -offset, inward: -hand, kind: CornerKind::Again };
            self.offer(again, (pose.room, self.sight.views[0].map()));
        }
    }
}
