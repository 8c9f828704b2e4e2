//! The shortest way for a point: an A* search over windows.
//!
//! Windows spread from the start across the cells. A corner that one reaches is the root of new
//! windows, in the directions that leave a half turn on each open side of the path. A window is
//! dropped when all its lines are beaten by way of a corner of its cell (Xin and Wang, 2009).

use std::f64::consts::PI;

use glam::DVec2;

use super::corners::{Corners, Sector, Vertex};
use super::cover::{Cover, Crossing, Place, Target};
use super::landmarks::{Bearings, Landmarks};
use super::queue::Queue;
use super::window::Window;
use crate::geometry::{NONE, next_side};
use crate::space::Space;

/// The cells that a search may cross, and the more that it may for each cell where loops are rigid.
const BUDGET: usize = 4_000_000;
const BUDGET_FOR_EACH_CELL: usize = 1_000;
/// In radians. A corner's windows overlap those that pass it, so that rounding leaves no gap.
const OVERLAP: f64 = 1e-6;
/// Lengths that agree to this share may be the same.
const TIE: f64 = 1e-11;

#[derive(Clone, Copy, Default)]
struct Label {
    /// The search that it belongs to.
    round: u32,
    /// The shortest way to the corner so far.
    distance: f64,
    /// No way from there to the target is shorter.
    estimate: f64,
}

/// How a root was come to.
#[derive(Clone, Copy)]
struct Way {
    distance: f64,
    /// The last crossing so far, as a place in `steps`, or `NONE`.
    step: u32,
}

#[derive(Clone, Copy)]
enum Event {
    /// With the distances below which the corners at its side's ends beat it.
    Window { window: Window, way: Way, rivals: [u32; 2], to_beat: [f64; 2] },
    /// With the direction back along the way, unless that came round the corner itself.
    Corner { sector: u32, way: Way, back: Option<DVec2> },
}

/// What searches keep from one to the next.
#[derive(Default)]
pub(super) struct Memory {
    /// By corner.
    labels: Vec<Label>,
    round: u32,
    /// A tree of crossings, each with the place of the one before.
    steps: Vec<[u32; 2]>,
    queue: Queue<Event>,
}

impl Memory {
    /// From the latest search's start. It is exact if it is under that search's limit.
    pub fn distance(&self, corner: u32) -> f64 {
        let label = self.labels.get(corner as usize).filter(|label| label.round == self.round);
        label.map_or(f64::INFINITY, |label| label.distance)
    }
}

pub(super) struct Outcome {
    /// The crossings of the best way that was found.
    pub route: Option<Vec<u32>>,
    /// Whether all that could be shorter was tried.
    pub is_complete: bool,
    /// In cells crossed.
    pub work: usize,
}

pub(super) struct Search<'a> {
    space: Space<'a>,
    cover: &'a mut Cover,
    corners: &'a mut Corners,
    memory: &'a mut Memory,
    target: Option<Target>,
    landmarks: Option<(&'a Landmarks, Bearings)>,
    /// The target, if the room has no portals, so that no way to it beats the straight line.
    in_plane: Option<DVec2>,
    /// Nothing longer is of use.
    limit: f64,
    best: Option<u32>,
    /// The least distance at which a way on was left out.
    doubt: f64,
}

impl<'a> Search<'a> {
    pub fn new(
        space: Space<'a>,
        cover: &'a mut Cover,
        corners: &'a mut Corners,
        memory: &'a mut Memory,
    ) -> Self {
        memory.round = memory.round.wrapping_add(1).max(1);
        if memory.round == 1 {
            memory.labels.clear();
        }
        memory.steps.clear();
        memory.queue.clear();
        let (limit, doubt) = (f64::INFINITY, f64::INFINITY);
        let (target, landmarks, in_plane, best) = (None, None, None, None);
        Self { space, cover, corners, memory, target, landmarks, in_plane, limit, best, doubt }
    }

    /// Finds the distance of every corner that is nearer than `limit`.
    pub fn spread(mut self, start: Place, limit: f64) -> Outcome {
        self.limit = limit;
        self.run(start)
    }

    pub fn find(mut self, start: Place, target: Target, landmarks: &'a Landmarks) -> Outcome {
        let cell = &self.cover.cells[start.cell as usize];
        if self.space.world.rooms[cell.room].portals.is_empty() {
            self.in_plane = Some(cell.frame * target.at);
        }
        if let Some(Place { cell, at }) = self.cover.known_place(&target) {
            let gaps = (3 * cell..3 * cell + 3).map(|side| {
                let corner = self.corners.facing(self.cover, self.space, side).corner;
                (corner, self.cover.apex(side).distance(at))
            });
            self.landmarks = Some((landmarks, landmarks.bearings(gaps)));
        }
        self.target = Some(target);
        self.run(start)
    }

    fn run(mut self, start: Place) -> Outcome {
        let way = Way { distance: 0.0, step: NONE };
        for side in 3 * start.cell..3 * start.cell + 3 {
            self.open(Window::whole(self.cover, side, start.at), way, 0.0);
        }
        let mut work = 0;
        while let Some((bound, event)) = self.memory.queue.pop().filter(|it| it.0 < self.limit) {
            work += 1;
            let cells = if self.cover.is_layered() { 0 } else { self.cover.cells.len() };
            if work > BUDGET + BUDGET_FOR_EACH_CELL * cells {
                self.doubt = 0.0;
                break;
            }
            match event {
                Event::Window { window, way, rivals, to_beat } => {
                    if (0..2).all(|end| self.memory.distance(rivals[end]) >= to_beat[end]) {
                        self.cross(window, way, bound);
                    }
                }
                Event::Corner { sector, way, back } => self.bend(sector, way, back, bound),
            }
        }
        let route = self.best.map(|last| {
            let mut route = Vec::from_iter(self.steps_back_from(last));
            route.reverse();
            route
        });
        Outcome { route, is_complete: self.doubt >= self.limit, work }
    }

    fn steps_back_from(&self, last: u32) -> impl Iterator<Item = u32> {
        let step = |place: u32| self.memory.steps.get(place as usize);
        std::iter::successors(step(last), move |it| step(it[1])).map(|it| it[0])
    }

    #[inline]
    fn step(&mut self, way: Way, crossing: u32) -> Way {
        if crossing == NONE {
            return way;
        }
        self.memory.steps.push([crossing, way.step]);
        Way { step: self.memory.steps.len() as u32 - 1, ..way }
    }

    #[inline]
    fn label(&mut self, corner: u32) -> Label {
        match self.memory.labels.get(corner as usize) {
            Some(&label) if label.round == self.memory.round => label,
            _ => self.first_label(corner),
        }
    }

    #[inline(never)]
    fn first_label(&mut self, corner: u32) -> Label {
        let at = self.corners.all[corner as usize].at;
        let straight = self.in_plane.map_or(0.0, |target| target.distance(at));
        let round_about = (self.landmarks.as_ref())
            .map_or(0.0, |(landmarks, bearings)| landmarks.lower_bound(corner, bearings));
        let (round, estimate) = (self.memory.round, straight.max(round_about));
        let label = Label { round, distance: f64::INFINITY, estimate };
        let count = self.memory.labels.len().max(self.corners.all.len());
        self.memory.labels.resize(count, Label::default());
        self.memory.labels[corner as usize] = label;
        label
    }

    /// Takes a window through its side and across the cells beyond.
    fn cross(&mut self, window: Window, way: Way, bound: f64) {
        for number in self.cover.crossings_of(self.space, window.side) {
            let crossing @ Crossing { span, is_two_way, .. } =
                self.cover.crossings[number as usize];
            if span != [0.0, 1.0] {
                for vertex in self.corners.beside_crossing(self.cover, self.space, &window, span) {
                    let Some(sector) = self.corners.sectors.get(vertex.sector as usize) else {
                        continue;
                    };
                    self.see(vertex, window.root - sector.at, way);
                }
            }
            let Some(window) = window.through(self.cover, &crossing) else { continue };
            let (way, noise) = (self.step(way, number), self.cover.noise);
            if let Some(at) = self.target_in(window.side / 3).filter(|&at| window.holds(at, noise))
            {
                self.arrive(way, window.root.distance(at));
            }
            if window.holds(self.cover.apex(window.side), noise) {
                self.see_apex(window.side, window.root, way);
            }
            let [right, left] = window.split(self.cover);
            if let Some(part) = right {
                self.offer(part, way, bound, Some(1));
            }
            if let Some(part) = left {
                self.offer(part, way, bound, Some(0));
            }
            // Beyond a one-way crossing, turning straight back leads somewhere new.
            if !is_two_way && !self.is_bouncing_round(way) {
                self.offer(window.reflected(self.cover), way, bound, None);
            }
        }
    }

    /// Whether the way has come back to its last crossing twice, with nothing but such turns.
    fn is_bouncing_round(&self, way: Way) -> bool {
        let crossing = |number: u32| &self.cover.crossings[number as usize];
        let steps = || self.steps_back_from(way.step);
        let bounces = (steps().zip(steps().skip(1)))
            .take_while(|&(later, earlier)| crossing(earlier).to == crossing(later).from);
        bounces.filter(|&(_, earlier)| Some(earlier) == steps().next()).count() >= 2
    }

    #[inline]
    fn target_in(&self, cell: u32) -> Option<DVec2> {
        self.cover.find(cell, self.target.as_ref()?)
    }

    fn arrive(&mut self, way: Way, rest: f64) {
        if way.distance + rest < self.limit {
            (self.limit, self.best) = (way.distance + rest, Some(way.step));
        }
    }

    #[inline]
    fn see_apex(&mut self, side: u32, root: DVec2, way: Way) {
        let vertex = self.corners.facing(self.cover, self.space, side);
        self.see(vertex, root - self.cover.apex(side), way);
    }

    /// Comes to a corner in a straight line.
    #[inline]
    fn see(&mut self, vertex: Vertex, back: DVec2, way: Way) {
        self.reach(vertex, Way { distance: way.distance + back.length(), ..way }, Some(back));
    }

    #[inline]
    fn reach(&mut self, Vertex { corner, sector }: Vertex, way: Way, back: Option<DVec2>) {
        if corner == NONE {
            return;
        }
        let label = self.label(corner);
        if way.distance < label.distance * (1.0 - f64::EPSILON * 8.0) {
            self.memory.labels[corner as usize].distance = way.distance;
            if back.is_none() || self.corners.all[corner as usize].may_bend() {
                let event = Event::Corner { sector, way, back };
                self.memory.queue.push(way.distance + label.estimate, event);
            }
        }
    }

    /// Begins a window whose root is in its cell.
    fn open(&mut self, window: Window, way: Way, bound: f64) {
        if let Some(at) = self.target_in(window.side / 3) {
            self.arrive(way, window.root.distance(at));
        }
        let next = next_side(window.side);
        for side in [next, next_side(next)] {
            self.see_apex(side, window.root, way);
        }
        self.offer(window, way, bound, None);
    }

    /// Queues a window, unless it is of no use. `beside` is the side of it, right or left, on which
    /// its cell's apex lies, if it came in by one of the cell's other sides.
    #[inline]
    fn offer(&mut self, window: Window, way: Way, bound: f64, beside: Option<usize>) {
        let is_open = !self.cover.crossings_of(self.space, window.side).is_empty();
        if self.cover.sides[window.side as usize].is_cut_off {
            self.doubt = self.doubt.min(bound);
        }
        if !is_open {
            return;
        }
        let interval = window.interval(self.cover);
        let (trust, noise) = (1.0 - TIE - 4.0 * self.cover.strain, 8.0 * self.cover.noise);
        // A line from a corner to the window's further end crosses all its lines. So a corner that
        // is nearer than this beats them all, and none of them comes nearer to the corner.
        let to_beat = |corner: DVec2, end: usize| {
            let gap = interval.points[1 - end].distance(corner - window.root);
            (way.distance + interval.reaches[1 - end]) * trust - noise - gap
        };
        let (ends, apex) = (self.cover.ends(window.side), self.cover.apex(window.side));
        let rivals = self.corners.at_ends(self.cover, self.space, window.side);
        let (mut limits, mut estimates) = ([0.0; 2], [0.0; 2]);
        for end in (0..2).filter(|&end| rivals[end] != NONE) {
            let label = self.label(rivals[end]);
            (limits[end], estimates[end]) = (to_beat(ends[end], end), label.estimate);
            if label.distance < limits[end] {
                return;
            }
        }
        if let Some(end) = beside {
            let corner = self.corners.facing(self.cover, self.space, window.side).corner;
            if self.memory.distance(corner) < to_beat(apex, end) {
                return;
            }
        }
        let bound = bound.max(way.distance + interval.least_by_way_of(estimates) * trust);
        if bound < self.limit {
            self.memory.queue.push(bound, Event::Window { window, way, rivals, to_beat: limits });
        }
    }

    /// Goes on from a corner, in each direction in which a shortest path could.
    fn bend(&mut self, arrival: u32, way: Way, back: Option<DVec2>, bound: f64) {
        let sector = self.corners.sectors[arrival as usize];
        if self.memory.distance(sector.corner) < way.distance {
            return;
        }
        let corner = &self.corners.all[sector.corner as usize];
        let (sectors, exits, is_closed) = (corner.sectors.clone(), corner.exits, corner.is_closed);
        let (from, least) = match back.filter(|_| !corner.is_spiral) {
            Some(back) => (sector.angle_of(self.cover, back), PI - OVERLAP),
            None => (sector.angles[0], 0.0),
        };
        let (lap, most) = (corner.angle, corner.angle - if is_closed { least } else { 0.0 });
        if corner.is_spiral {
            self.doubt = self.doubt.min(way.distance);
        }
        for end in (usize::from(is_closed)..2).rev() {
            let mut wanted = match end {
                0 => [from - most, from - least],
                _ => [from + least, from + most],
            };
            let (mut number, mut way) = (arrival, way);
            loop {
                let sector = self.corners.sectors[number as usize];
                if sector.angles[0] >= wanted[1] && is_closed {
                    break;
                }
                self.open_part(&sector, wanted, way, bound);
                way = self.step(way, sector.crossings[end]);
                if number != [sectors.start, sectors.end - 1][end] {
                    number = if end == 0 { number - 1 } else { number + 1 };
                } else if is_closed {
                    (number, wanted) = (sectors.start, wanted.map(|angle| angle - lap));
                } else {
                    if let Some(exit) = exits[end] {
                        let beyond = self.corners.of(self.cover, self.space, exit);
                        self.reach(beyond, way, None);
                    }
                    break;
                }
            }
        }
    }

    /// Opens the part of a sector that lies between two angles round its corner.
    fn open_part(&mut self, sector: &Sector, [low, high]: [f64; 2], way: Way, bound: f64) {
        let [first, last] = sector.angles;
        if low >= last || high <= first {
            return;
        }
        let mut window = Window::whole(self.cover, sector.side, sector.at);
        let begins = usize::from(sector.sense < 0.0);
        let first_ray = window.rays[begins];
        let ray = |angle: f64| DVec2::from_angle((angle - first) * sector.sense).rotate(first_ray);
        if low > first {
            window.rays[begins] = ray(low);
        }
        if high < last {
            window.rays[1 - begins] = ray(high);
        }
        self.open(window, way, bound);
    }
}
