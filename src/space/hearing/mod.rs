//! The ways by which sound comes to an ear: straight, through portals, and round corners.
//!
//! It is sight from the ear, and then from just past each corner that casts a shadow, nearest first.
//! All of these are unfolded into the ear's view, so a copy of a source has one point there, however
//! it is come to. Sound passes glass and curtains, and leaves a solid but does not pass through one.

mod corner;
#[cfg(test)]
mod tests;

use corner::{ASIDE, Corner, CornerKind, Key, Passing, are_alike};
use foldhash::HashMap;
use glam::DVec2;

use super::Space;
use super::path::Queue;
use super::sight::{Query, Sight, Wedge};
use crate::geometry::{Bounds, BoundsTree, angle_between};
use crate::world::{Pose, Purpose, Ray};

/// Of one source: the shortest to each of its nearest copies.
pub(crate) const MOST_WAYS: usize = 9;
/// Only so many copies of one corner are gone round, or a closed surface would have no end of them.
const MOST_COPIES_OF_A_CORNER: usize = 4;
/// The wedges of one look, and the work of all, counted in wedges. The nearest are kept.
const LOOK_BUDGET: usize = 10_000;
const BUDGET: usize = 100_000;
/// A way goes past a corner by this share of the level's `view`.
const PAST: f64 = 1.0 / 400.0;
/// The ear is moved by this much of that.
const NUDGE: DVec2 = DVec2::new(0.7548e-6, 0.5698e-6);
/// A source that is within this share of its distance from a wall is heard on both sides of it.
const ON_THE_WALL: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Emitter {
    pub room: usize,
    pub at: DVec2,
    /// No longer way is of use.
    pub range: f64,
}

/// From the ear, in its view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    pub length: f64,
    /// The direction in which it sets off: of unit length, or zero.
    pub bearing: DVec2,
    /// The sum of its turns, in radians.
    pub bend: f64,
    /// The sum of its straight parts, and the direction of the last.
    end: DVec2,
    heading: DVec2,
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

/// It holds only memory and its last answer.
#[derive(Default)]
pub(crate) struct Hearing {
    /// By emitter, the shortest first.
    ways: Vec<Vec<Way>>,
    eyes: Vec<Eye>,
    corners: Queue<Corner>,
    /// By room and corner, the eyes that have gone round a copy of it.
    rounded: HashMap<(usize, Key), Vec<usize>>,
    sight: Sight,
    work: usize,
}

impl Way {
    fn then(self, by: DVec2) -> Self {
        let (heading, length) = (by.normalize_or(self.heading), by.length());
        let is_first = self.length == 0.0;
        Self {
            length: self.length + length,
            bearing: if is_first { heading } else { self.bearing },
            bend: if is_first { 0.0 } else { self.bend + angle_between(self.heading, heading) },
            end: self.end + by,
            heading,
        }
    }
}

impl Hearing {
    /// Gives the ways to each emitter, the shortest first.
    pub fn listen(&mut self, space: Space<'_>, ear: Pose, emitters: &[Emitter]) -> &[Vec<Way>] {
        self.ways.resize_with(emitters.len(), Vec::new);
        self.ways.iter_mut().for_each(Vec::clear);
        self.eyes.clear();
        self.corners.clear();
        self.rounded.clear();
        self.work = 0;
        let reach = emitters.iter().fold(0.0, |reach: f64, it| reach.max(it.range));
        let search = Search { space, emitters, by_room: by_room(emitters), reach };
        if !emitters.is_empty() {
            // From exactly in line with a portal, neither of its ends would be seen.
            let ray = Ray::new(ear, NUDGE * search.past(), Purpose::Extent, space.doors, 1);
            let pose = space.world.follow(ray, |_| {}).pose;
            self.look(&search, Eye { pose, way: Way::default(), cone: None, past: 0.0 });
        }
        while let Some((_, corner)) = self.corners.pop().filter(|_| self.work < BUDGET) {
            self.go_round(&search, corner);
        }
        &self.ways
    }

    fn look(&mut self, search: &Search<'_>, eye @ Eye { pose, way, cone, past }: Eye) {
        let (Space { world, doors }, left) = (search.space, search.reach - way.length);
        let (range, purpose, budget) = (DVec2::splat(left), Purpose::Extent, LOOK_BUDGET);
        self.sight.unfold_within(world, Query { eye: pose, range, purpose, doors, budget }, cone);
        let (wedges, number) = (&self.sight.wedges, self.eyes.len());
        self.work += 4 + wedges.len() + self.sight.steps / 8;
        self.eyes.push(eye);
        for (place, wedge) in wedges.iter().enumerate() {
            let view = self.sight.views[wedge.view as usize];
            if let Some((numbers, tree)) = search.by_room.get(&view.room) {
                let bounds = Bounds::of(wedge.corners().map(|corner| view.to_room(corner)));
                tree.search(bounds.grown(1e-6 * bounds.size().max_element()), |found| {
                    let Emitter { at, range, .. } = search.emitters[numbers[found]];
                    let by = view.to_view(at);
                    if way.length + by.length() < range && nearly_holds(wedge, by) {
                        keep(&mut self.ways[numbers[found]], way.then(by), search.past());
                    }
                });
            }
            for corner in Corner::of_wedge(world, &self.sight, place, number) {
                // Its own corner, or the rim that it has just passed, would only lead back.
                let is_behind = corner.at.dot(way.heading) < 0.0 && corner.at.length() < 1.5 * past;
                if corner.at.length() < left && !is_behind {
                    self.corners.push(way.length + corner.at.length(), corner);
                }
            }
        }
    }

    /// Passes a wall's end on its open side, and a portal's on both.
    fn go_round(&mut self, search: &Search<'_>, corner: Corner) {
        let (Corner { inward, kind, .. }, past) = (corner, search.past());
        let from = self.eyes[corner.eye].pose;
        let mut pass = |hand, past| corner.pass(search.space, from, hand, past, &mut self.work);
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
        if !matches!(passings, [Some(one), Some(other)] if one.is_beside(search.space, &other)) {
            passings.into_iter().flatten().for_each(|it| self.look_behind(search, corner, it));
        }
    }

    /// Unless a shorter way has come round the same copy of the corner.
    fn look_behind(&mut self, search: &Search<'_>, corner: Corner, passing: Passing) {
        let Passing { pose, offset, hand, key } = passing;
        let way = self.eyes[corner.eye].way.then(corner.at + offset);
        let copies = self.rounded.entry((pose.room, key)).or_default();
        let origin = |pose: Pose, way: Way| way.end - pose.frame * pose.at;
        let is_known = |&eye: &usize| {
            let old = self.eyes[eye];
            origin(old.pose, old.way).abs_diff_eq(origin(pose, way), search.past())
                && are_alike(old.pose.frame, pose.frame)
                && match corner.kind {
                    CornerKind::Again => false,
                    // A portal in a wall ends on both sides of that wall.
                    CornerKind::Portal => passing.leads_to(search.space, old.pose.at),
                    _ => true,
                }
        };
        if way.length >= search.reach
            || copies.len() == MOST_COPIES_OF_A_CORNER
            || copies.iter().any(is_known)
        {
            return;
        }
        copies.push(self.eyes.len());
        if !matches!(corner.kind, CornerKind::Rim { .. }) {
            let (eye, kind) = (self.eyes.len(), CornerKind::Again);
            self.corners.push(way.length, Corner { eye, at: -offset, inward: -hand, kind });
        }
        // Into the shadow, and as far round as the corner itself.
        let onward = corner.at.normalize_or_zero();
        let back = -onward - onward.perp() * hand * ASIDE / 2.0;
        let cone = Some(if hand > 0.0 { [back, onward] } else { [onward, back] });
        self.look(search, Eye { pose, way, cone, past: offset.length() });
    }
}

/// What stays the same through one listening.
struct Search<'a> {
    space: Space<'a>,
    emitters: &'a [Emitter],
    /// The numbers of a room's emitters, and a tree of them.
    by_room: HashMap<usize, (Vec<usize>, BoundsTree)>,
    reach: f64,
}

impl Search<'_> {
    fn past(&self) -> f64 {
        PAST * self.space.world.style.view.min(self.reach)
    }
}

fn by_room(emitters: &[Emitter]) -> HashMap<usize, (Vec<usize>, BoundsTree)> {
    let mut rooms = HashMap::<usize, Vec<usize>>::default();
    emitters
        .iter()
        .zip(0..)
        .for_each(|(it, number)| rooms.entry(it.room).or_default().push(number));
    let with_tree = |(room, numbers): (usize, Vec<usize>)| {
        let tree = BoundsTree::new(numbers.iter().map(|&it| Bounds::of([emitters[it].at])));
        (room, (numbers, tree))
    };
    rooms.into_iter().map(with_tree).collect()
}

/// As [`Wedge::holds`], but rounding cannot lose a point between two wedges, or on a wall.
fn nearly_holds(wedge: &Wedge, point: DVec2) -> bool {
    let ([low, high], length) = (wedge.rays.map(DVec2::normalize), point.length());
    let slack = ON_THE_WALL * length;
    low.perp_dot(point).min(point.perp_dot(high)) >= -slack
        && point.dot(low + high) >= 0.0
        && wedge.near_along(point).length() <= length + slack
        && wedge.far_along(point).length() >= length - slack
}

/// Ways that end within `same` of each other lead to one copy.
fn keep(ways: &mut Vec<Way>, way: Way, same: f64) {
    match ways.iter_mut().find(|old| old.end.abs_diff_eq(way.end, same)) {
        Some(old) if old.length <= way.length => return,
        Some(old) => *old = way,
        None => ways.push(way),
    }
    ways.sort_by(|a, b| a.length.total_cmp(&b.length));
    ways.truncate(MOST_WAYS);
}
