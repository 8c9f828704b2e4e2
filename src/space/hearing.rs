//! The ways by which sound comes to an ear: straight, through portals, and round corners.
//!
//! It is sight from the ear, and then from just past each corner that casts a shadow, nearest first.
//! All of these are unfolded into the ear's view, so a copy of a source has one point there, however
//! it is come to. Sound passes glass and curtains, and leaves a solid but does not pass through one.

use foldhash::HashMap;
use glam::{DVec2, I64Vec2};

use super::Space;
use super::path::Queue;
use super::sight::{End, Query, Sight, Wedge};
use crate::geometry::{Bounds, BoundsTree, angle_between};
use crate::world::{Pose, Purpose, Ray, Stop};

/// Of one source: the shortest to each of its nearest copies.
pub(crate) const MOST_WAYS: usize = 9;
/// Only so many copies of one corner are gone round, or a closed surface would have no end of them.
const MOST_COPIES_OF_A_CORNER: usize = 4;
/// The wedges of one look, and the work of all, counted in wedges. The nearest are kept.
const LOOK_BUDGET: usize = 10_000;
const BUDGET: usize = 40_000;
/// A way goes past a corner by this share of the level's `view`, and clears it by `ASIDE` of that.
const PAST: f64 = 1.0 / 400.0;
const ASIDE: f64 = 1.0 / 64.0;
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
}

/// Where a wall or a portal ends, in the view of an eye.
#[derive(Clone, Copy)]
struct Corner {
    eye: usize,
    at: DVec2,
    /// 1 if what ends there lies anticlockwise from it, and else -1.
    inward: f64,
    is_gate: bool,
}

/// It holds only memory and its last answer.
#[derive(Default)]
pub(crate) struct Hearing {
    /// By emitter, the shortest first.
    ways: Vec<Vec<Way>>,
    eyes: Vec<Eye>,
    corners: Queue<Corner>,
    /// By room and point: where each copy that has been gone round lies, and its room's origin.
    rounded: HashMap<(usize, I64Vec2), Vec<[DVec2; 2]>>,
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
        self.look(&search, Eye { pose: ear, way: Way::default(), cone: None });
        while let Some((_, corner)) = self.corners.pop().filter(|_| self.work < BUDGET) {
            self.go_round(&search, corner);
        }
        &self.ways
    }

    fn look(&mut self, search: &Search<'_>, eye @ Eye { pose, way, cone }: Eye) {
        let (Space { world, doors }, left) = (search.space, search.reach - way.length);
        if left <= 0.0 {
            return;
        }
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
            let is_gate = matches!(wedge.end, End::Gate(_));
            for side in (0..2).filter(|_| wedge.end != End::Range) {
                let (at, ray) = (wedge.far[side], wedge.rays[side]);
                let beside = wedges.get((place + 2 * side).wrapping_sub(1));
                let goes_on = |it: &Wedge| it.is_stopped() && it.far[1 - side] == at;
                if at.length() < left
                    && at.perp_dot(ray).abs() <= 1e-9 * at.dot(ray)
                    && (is_gate || !beside.is_some_and(goes_on))
                {
                    let corner = Corner { eye: number, at, inward: [1.0, -1.0][side], is_gate };
                    self.corners.push(way.length + at.length(), corner);
                }
            }
        }
    }

    /// Passes a wall's end on its open side, and a portal's on both.
    fn go_round(&mut self, search: &Search<'_>, Corner { eye, at, inward, is_gate }: Corner) {
        let (Space { world, doors }, Eye { pose, way, .. }) = (search.space, self.eyes[eye]);
        let (onward, past) = (at.normalize_or_zero(), search.past());
        let offset = |hand: f64| (onward + onward.perp() * hand * ASIDE) * past;
        let mut pass = |hand: f64| {
            let ray = Ray::new(pose, at + offset(hand), Purpose::Extent, doors, LOOK_BUDGET as u32);
            let trip = world.follow(ray, |_| {});
            self.work += 2 + trip.steps / 8 + trip.crossings as usize;
            // The corner itself, as a pose of the room that the ray has come to.
            let corner = trip.pose.at - trip.pose.frame.inverse() * offset(hand);
            (trip.stop == Stop::Arrived).then_some((trip.pose, corner, hand))
        };
        let passes = [pass(-inward), is_gate.then(|| pass(inward)).flatten()];
        if let [Some((one, here, _)), Some((other, there, _))] = passes
            && one.room == other.room
            && (one.frame * here).abs_diff_eq(other.frame * there, ASIDE * past)
            && one.frame.abs_diff_eq(other.frame, 1e-6 * one.size().recip())
        {
            // The world closes up round it, so it hides nothing.
            return;
        }
        for (pose, corner, hand) in passes.into_iter().flatten() {
            // An irrational step keeps round numbers away from the borders between keys.
            let key = (corner * (1e6 * std::f64::consts::SQRT_2)).round().as_i64vec2();
            let copies = self.rounded.entry((pose.room, key)).or_default();
            let copy = [way.end + at, way.end + at - pose.frame * corner];
            let is_same = |old: &[DVec2; 2]| (0..2).all(|i| old[i].abs_diff_eq(copy[i], past));
            if copies.len() < MOST_COPIES_OF_A_CORNER && !copies.iter().any(is_same) {
                copies.push(copy);
                // Into the shadow, and as far round as the corner itself.
                let by = at + offset(hand);
                let back = -onward - onward.perp() * hand * ASIDE / 2.0;
                let cone = Some(if hand > 0.0 { [back, onward] } else { [onward, back] });
                self.look(search, Eye { pose, way: way.then(by), cone });
            }
        }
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
