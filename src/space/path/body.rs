//! A short way for a round body: an A* search over *stops*, the poses at which it may turn.
//!
//! Stops lie on a polygon round each wall corner, whose sides touch the circle of the body's radius,
//! and on a tiny one round each cone point. A move is tried by sliding the body as a walk would,
//! so whatever is found can be walked.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use foldhash::HashSet;
use glam::{DMat2, DVec2};

use super::corners::{Corner, Corners, Vertex};
use super::cover::{Cover, Target};
use super::queue::Queue;
use super::window::Window;
use crate::assets::limits;
use crate::geometry::{NONE, along, nearest};
use crate::space::Space;
use crate::space::motion::{Move, Scratch, step_aside};
use crate::space::sight::{Query, Sight};
use crate::world::{Pause, Pose, Purpose, Ray};

/// The most that a ring turns at a stop. Round a wall, this makes an arc 0.3% too long.
const TURN_AT_A_WALL: f64 = PI / 16.0;
const TURN_AT_A_CONE_POINT: f64 = PI / 4.0;
/// As shares of the radius: the ring round a cone point, and how far a move may be pushed aside.
const CONE_RING: f64 = 1e-3;
const LEEWAY: f64 = 0.02;
/// The stops just beyond a one-way crossing, where the body may turn back.
const STOPS_ON_A_CROSSING: u32 = 5;
/// The work of a search, in cells and wedges, and the more for each cell where loops are rigid.
const BUDGET: usize = 10_000_000;
const BUDGET_FOR_EACH_CELL: usize = 2_000;
/// A line may go on for ever, so a stop looks across this many cells, and more for each that there is.
const SIGHT: usize = 500;
const SIGHT_FOR_EACH_CELL: usize = 8;

pub(super) struct OutOfWork;

/// A body, and the memory for moving it.
pub(super) struct Body<'a> {
    pub space: Space<'a>,
    pub radius: f64,
    pub scratch: &'a mut Scratch,
    pub work: usize,
}

impl Body<'_> {
    /// Where a move ends and what is lost of it, unless it is pushed aside by more than `leeway`.
    pub fn slide(&mut self, mut pose: Pose, by: DVec2, leeway: f64) -> Option<(Pose, DVec2)> {
        let Space { world, doors } = self.space;
        let mut lost = DVec2::ZERO;
        for part in parts(by) {
            let mut motion = Move::new(world, self.scratch, pose, self.radius, part);
            let wish = part.normalize_or_zero();
            let aim = lost + part;
            let strayed = |it: &Move<'_>| (aim - wish * it.time_left() - it.moved.by).length();
            while !motion.is_over() && strayed(&motion) <= leeway {
                motion.scan(doors);
                let Some(stride) = motion.plan() else { break };
                motion.take(stride, doors, Pause::WhenOneWay, |_| {});
            }
            self.work += motion.work;
            (pose, lost) = (motion.moved.pose, aim - motion.moved.by);
            if lost.length() > leeway {
                return None;
            }
        }
        Some((pose, lost))
    }

    /// Whether it would overlap something there.
    fn is_crowded(&self, pose: Pose) -> bool {
        let (Space { world, doors }, mut sight) = (self.space, Sight::default());
        let (eye, _) = step_aside(world, pose, doors, self.radius * 1e-6);
        let (range, purpose) = (DVec2::splat(self.radius), Purpose::Motion);
        sight.unfold(world, Query { eye, range, purpose, doors, budget: 10_000 });
        let mut walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        walls.any(|wall| nearest(wall.far_ends(), DVec2::ZERO).length() < self.radius)
    }

    /// Whether a move ends on a goal or, if the body has no room there, with the goal under it.
    fn arrives(&mut self, from: Pose, by: DVec2, goal: &Target) -> bool {
        let Some((pose, lost)) = self.slide(from, by, self.radius) else { return false };
        if lost.length() <= 1e-9 * by.length() {
            return true;
        }
        let Space { world, doors } = self.space;
        let rest = Ray::new(pose, lost, Purpose::Motion, doors, limits::CROSSINGS_IN_A_MOVE);
        let end = world.follow(rest, |_| {}).pose;
        let leeway = LEEWAY * self.radius;
        (end.room == goal.room && (end.frame * (end.at - goal.at)).length() <= leeway)
            && (lost.length() <= leeway || self.is_crowded(end))
    }
}

/// A move, cut into equal parts that are within the limit on a move.
pub(super) fn parts(by: DVec2) -> impl Iterator<Item = DVec2> {
    let count = (by.length() / limits::MOVE_LENGTH * (1.0 + 1e-12)).ceil().max(1.0);
    std::iter::repeat_n(by / count, count as usize)
}

/// The stops round a corner: at the middles of `count` equal parts of a range of angles.
#[derive(Clone, Copy)]
struct Ring {
    radius: f64,
    first: f64,
    step: f64,
    count: f64,
}

impl Ring {
    fn new(radius: f64, [first, last]: [f64; 2], turn: f64) -> Option<Self> {
        let count = ((last - first) / turn).ceil();
        (last - first > 1e-9).then(|| Self { radius, first, step: (last - first) / count, count })
    }

    fn round_wall(corner: &Corner, radius: f64) -> Option<Self> {
        let [before, after] = corner.exits.map(|exit| if exit.is_none() { FRAC_PI_2 } else { 0.0 });
        let has_wall = !corner.is_closed && !corner.is_spiral && before + after > 0.0;
        Self::new(radius, [before, corner.angle - after], TURN_AT_A_WALL).filter(|_| has_wall)
    }

    /// A wall's end is a cone point too if it has so wide an angle that the wall goes out of sight.
    fn round_cone_point(corner: &Corner, radius: f64) -> Option<Self> {
        let is_cone_point = corner.angle > TAU + 1e-9 || corner.is_spiral;
        Self::new(radius, [0.0, corner.angle], TURN_AT_A_CONE_POINT).filter(|_| is_cone_point)
    }
}

/// Each is stood on once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    OnRing { corner: u32, ring: u8, number: u32, is_rising: bool },
    Beyond { crossing: u32, number: u32 },
    Goal,
}

/// The directions in which a shortest path can leave a stop, which are those that touch its ring.
#[derive(Clone, Copy)]
struct Course {
    /// Of unit length.
    middle: DVec2,
    /// In radians, to each side.
    spread: f64,
}

#[derive(Clone, Copy)]
struct Stop {
    pose: Pose,
    /// The stop before, and the move from it.
    from: u32,
    by: DVec2,
    distance: f64,
    course: Option<Course>,
    cells_seen: usize,
}

#[derive(Clone, Copy)]
enum Event {
    /// With the map from its cell's directions to the view.
    Window {
        stop: u32,
        window: Window,
        view: DMat2,
    },
    Move {
        stop: u32,
        by: DVec2,
        to: Spot,
        course: Option<Course>,
    },
}

pub(super) struct Search<'a, 'b> {
    body: &'a mut Body<'b>,
    cover: &'a mut Cover,
    corners: &'a mut Corners,
    goal: Target,
    /// By corner: no way from there to the goal is shorter.
    estimate: &'a dyn Fn(u32) -> f64,
    stops: Vec<Stop>,
    taken: HashSet<Spot>,
    queue: Queue<Event>,
}

impl<'a, 'b> Search<'a, 'b> {
    pub fn new(
        body: &'a mut Body<'b>,
        cover: &'a mut Cover,
        corners: &'a mut Corners,
        goal: Target,
        estimate: &'a dyn Fn(u32) -> f64,
    ) -> Self {
        let (stops, taken, queue) = Default::default();
        Self { body, cover, corners, goal, estimate, stops, taken, queue }
    }

    pub fn moves(mut self, pose: Pose) -> Result<Option<Vec<DVec2>>, OutOfWork> {
        let (by, course) = (DVec2::ZERO, None);
        self.stand(Stop { pose, from: NONE, by, distance: 0.0, course, cells_seen: 0 });
        while let Some((_, event)) = self.queue.pop() {
            let cells = if self.cover.is_layered() { 0 } else { self.cover.cells.len() };
            self.body.work += 1;
            if self.body.work > BUDGET + BUDGET_FOR_EACH_CELL * cells {
                return Err(OutOfWork);
            }
            match event {
                Event::Window { stop, window, view } => self.cross(stop, window, view),
                Event::Move { stop, by, to: Spot::Goal, .. } => {
                    if self.body.arrives(self.stops[stop as usize].pose, by, &self.goal) {
                        return Ok(Some(self.moves_by_way_of(stop, by)));
                    }
                }
                Event::Move { stop: from, by, to, course } => {
                    let Stop { pose, distance, .. } = self.stops[from as usize];
                    if !self.taken.contains(&to)
                        && let Some((pose, _)) =
                            self.body.slide(pose, by, LEEWAY * self.body.radius)
                    {
                        self.taken.insert(to);
                        let distance = distance + by.length();
                        self.stand(Stop { pose, from, by, distance, course, cells_seen: 0 });
                    }
                }
            }
        }
        Ok(None)
    }

    fn moves_by_way_of(&self, last: u32, by: DVec2) -> Vec<DVec2> {
        let stop = |number: u32| self.stops.get(number as usize).filter(|stop| stop.from != NONE);
        let before = std::iter::successors(stop(last), |it| stop(it.from)).map(|stop| stop.by);
        let mut moves = Vec::from_iter([by].into_iter().chain(before));
        moves.reverse();
        moves
    }

    fn stand(&mut self, stop: Stop) {
        let Some(place) = self.cover.place(self.body.space, stop.pose) else { return };
        let (number, view) = (self.stops.len() as u32, self.cover.view_of(place.cell, stop.pose));
        self.stops.push(stop);
        if let Some(goal) = self.cover.find(place.cell, &self.goal) {
            self.offer_move(number, view * (goal - place.at), Spot::Goal, None, 0.0);
        }
        for side in 3 * place.cell..3 * place.cell + 3 {
            let vertex = self.corners.facing(self.cover, self.body.space, side);
            self.see(number, vertex, place.at, view);
            self.offer_window(number, Window::whole(self.cover, side, place.at), view);
        }
    }

    fn cross(&mut self, stop: u32, window: Window, view: DMat2) {
        let seen = &mut self.stops[stop as usize].cells_seen;
        *seen += 1;
        if *seen > SIGHT + SIGHT_FOR_EACH_CELL * self.cover.cells.len() {
            return;
        }
        for number in self.cover.crossings_of(self.body.space, window.side) {
            let (crossing, noise) = (self.cover.crossings[number as usize], self.cover.noise);
            for vertex in
                self.corners.beside_crossing(self.cover, self.body.space, &window, crossing.span)
            {
                self.see(stop, vertex, window.root, view);
            }
            let Some(window) = window.through(self.cover, &crossing) else { continue };
            let view = self.cover.map(&crossing).map_or(view, |map| view * map.matrix.inverse());
            let goal = self.cover.find(window.side / 3, &self.goal);
            if let Some(goal) = goal.filter(|&goal| window.holds(goal, noise)) {
                self.offer_move(stop, view * (goal - window.root), Spot::Goal, None, 0.0);
            }
            if window.holds(self.cover.apex(window.side), noise) {
                let vertex = self.corners.facing(self.cover, self.body.space, window.side);
                self.see(stop, vertex, window.root, view);
            }
            for spot in (0..STOPS_ON_A_CROSSING).filter(|_| !crossing.is_two_way) {
                let share = (f64::from(spot) + 0.5) / f64::from(STOPS_ON_A_CROSSING);
                let ends = crossing.far_span.map(|it| along(self.cover.ends(window.side), it));
                if window.holds(along(ends, share), noise) {
                    let by = view * (along(ends, share) - window.root);
                    let by = by + by.normalize_or_zero() * LEEWAY * self.body.radius;
                    self.offer_move(
                        stop,
                        by,
                        Spot::Beyond { crossing: number, number: spot },
                        None,
                        0.0,
                    );
                }
            }
            for part in window.split(self.cover).into_iter().flatten() {
                self.offer_window(stop, part, view);
            }
        }
    }

    /// Offers the moves that touch the rings round a corner.
    fn see(&mut self, stop: u32, vertex: Vertex, root: DVec2, view: DMat2) {
        let Some(&sector) = self.corners.sectors.get(vertex.sector as usize) else { return };
        let corner = &self.corners.all[sector.corner as usize];
        let tiny = (CONE_RING * self.body.radius).max(1e3 * self.cover.noise);
        let rings =
            [Ring::round_wall(corner, self.body.radius), Ring::round_cone_point(corner, tiny)];
        let (is_closed, is_free) = (corner.is_closed, self.stops[stop as usize].course.is_none());
        for (kind, ring) in (0..).zip(rings).filter_map(|(kind, ring)| Some((kind, ring?))) {
            let (back, distance) = (view * (root - sector.at)).normalize_and_length();
            let from = sector.angle_of(self.cover, root - sector.at);
            let sense = sector.sense * view.determinant().signum();
            // From a stop of this ring, or from within it, the next stop round is the one to go to.
            let touch = (ring.radius / distance).min(1.0).acos().max(0.75 * ring.step);
            for way in [1.0, -1.0] {
                let place = (from + way * touch - ring.first) / ring.step;
                let beyond = (-place).max(place - ring.count) * ring.step;
                let number = match is_closed {
                    true => place.floor(),
                    false if beyond > 2.0 * LEEWAY && !is_free => continue,
                    false => place.floor().clamp(0.0, ring.count - 1.0),
                };
                let turn = ring.first + (number + 0.5) * ring.step - from;
                let outward = DVec2::from_angle(turn * sense).rotate(back);
                let reach = ring.radius / (ring.step / 2.0).cos();
                let spread = ring.step / 2.0 + 2.0 * LEEWAY;
                let course = Course { middle: outward.perp() * way * sense, spread };
                let number = number.rem_euclid(ring.count) as u32;
                let to = Spot::OnRing {
                    corner: sector.corner,
                    ring: kind,
                    number,
                    is_rising: way > 0.0,
                };
                let rest = (self.estimate)(sector.corner) - reach;
                self.offer_move(stop, outward * reach - back * distance, to, Some(course), rest);
            }
        }
    }

    fn offer_move(&mut self, stop: u32, by: DVec2, to: Spot, course: Option<Course>, rest: f64) {
        let from = &self.stops[stop as usize];
        let is_taut = |it: Course| it.middle.dot(by) >= it.spread.cos() * by.length();
        if to == Spot::Goal || from.course.is_none_or(is_taut) && !self.taken.contains(&to) {
            let bound = from.distance + by.length() + rest.max(0.0);
            self.queue.push(bound, Event::Move { stop, by, to, course });
        }
    }

    fn offer_window(&mut self, stop: u32, window: Window, view: DMat2) {
        if self.cover.crossings_of(self.body.space, window.side).is_empty() {
            return;
        }
        let (from, interval) = (self.stops[stop as usize], window.interval(self.cover));
        let reach = 1.1 * self.body.radius;
        if let Some(Course { middle, spread }) = from.course {
            // Only a corner within a radius of the course can be touched along it.
            let turned = |angle: f64| DVec2::from_angle(angle).rotate(middle);
            let outward = [turned(spread).perp(), -turned(-spread).perp(), -middle];
            let points = interval.points.map(|point| view * point);
            if outward.iter().any(|normal| points.iter().all(|point| point.dot(*normal) > reach)) {
                return;
            }
        }
        let corners = self.corners.at_ends(self.cover, self.body.space, window.side);
        let estimates = corners.map(|it| if it == NONE { 0.0 } else { (self.estimate)(it) });
        let bound = interval.least_by_way_of(estimates);
        self.queue.push(from.distance + bound - 2.0 * reach, Event::Window { stop, window, view });
    }
}
