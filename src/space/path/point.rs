//! The shortest way for a point: an A* search over windows.
//!
//! Windows spread from the start across the cells. A corner that one reaches is the root of new
//! windows, in the directions that leave a half turn on each open side of the path. A window is
//! dropped when all its lines are beaten by way of a corner of its cell (Xin and Wang, 2009).

use std::f64::consts::PI;

use glam::DVec2;

use super::corners::{OVERLAP, Vertex};
use super::cover::{Place, Target};
use super::landmarks::{Estimate, Landmarks};
use super::queue::Queue;
use super::sweep::{Sweep, Terrain};
use super::trail::Trail;
use super::window::Window;
use crate::geometry::NONE;

/// The cells that a search may cross, and the more that it may for each cell where loops are rigid.
const BUDGET: usize = 4_000_000;
const BUDGET_FOR_EACH_CELL: usize = 1_000;
/// Lengths that agree to this share may be the same.
const TIE: f64 = 1e-11;

#[derive(Clone, Copy, Default)]
struct Label {
    /// The search that it belongs to.
    round: u32,
    /// The shortest way to the corner so far.
    distance: f64,
    /// No way from there to the goal is shorter.
    estimate: f64,
}

/// How a root was come to.
#[derive(Clone, Copy)]
pub(super) struct Way {
    distance: f64,
    step: u32,
}

#[derive(Clone, Copy)]
enum Event {
    /// With the corners at its side's ends, and the distances below which they beat it.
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
    trail: Trail,
    queue: Queue<Event>,
}

impl Memory {
    /// From the latest search's start. It is exact if it is under that search's limit.
    #[inline]
    pub fn distance(&self, corner: u32) -> f64 {
        let label = self.labels.get(corner as usize).filter(|label| label.round == self.round);
        label.map_or(f64::INFINITY, |label| label.distance)
    }
}

pub(super) struct Outcome {
    /// The crossings and the length of the best way that was found.
    pub route: Option<(Vec<u32>, f64)>,
    /// Whether all that could be shorter was tried.
    pub is_complete: bool,
    /// In cells crossed.
    pub work: usize,
}

pub(super) struct Search<'a> {
    terrain: Terrain<'a>,
    memory: &'a mut Memory,
    goal: Option<Target>,
    estimate: Option<Estimate<'a>>,
    /// No way that is still to be found is shorter, and nothing longer than `limit` is of use.
    bound: f64,
    limit: f64,
    /// The last step of the best way so far.
    best: Option<u32>,
    /// The least bound at which a way on was left out.
    doubt: f64,
}

impl<'a> Search<'a> {
    pub fn new(terrain: Terrain<'a>, memory: &'a mut Memory) -> Self {
        memory.round = memory.round.wrapping_add(1).max(1);
        if memory.round == 1 {
            memory.labels.clear();
        }
        memory.trail.clear();
        memory.queue.clear();
        let (limit, doubt) = (f64::INFINITY, f64::INFINITY);
        Self { terrain, memory, goal: None, estimate: None, bound: 0.0, limit, best: None, doubt }
    }

    /// Finds the distance of every corner that is nearer than `limit`.
    pub fn spread(self, start: Place, limit: f64) -> Outcome {
        Self { limit, ..self }.run(start)
    }

    /// `end` is the goal's place, if it has only one and that is known.
    pub fn find(
        mut self,
        start: Place,
        goal: Target,
        end: Option<Place>,
        landmarks: &'a Landmarks,
    ) -> Outcome {
        let estimate = end.map(|end| {
            let near = self.terrain.round(end).into_iter();
            Estimate::new(&self.terrain, landmarks, end, near)
        });
        Self { goal: Some(goal), estimate, ..self }.run(start)
    }

    fn run(mut self, start: Place) -> Outcome {
        self.open_round(Way { distance: 0.0, step: NONE }, start);
        let mut work = 0;
        while let Some((bound, event)) = self.memory.queue.pop().filter(|it| it.0 < self.limit) {
            (self.bound, work) = (bound, work + 1);
            let cover = &mut *self.terrain.cover;
            cover.work.add(1);
            if cover.work.is_spent()
                || work > BUDGET && work > BUDGET + BUDGET_FOR_EACH_CELL * cover.rigid_cells()
            {
                self.doubt = 0.0;
                break;
            }
            match event {
                Event::Window { window, way, rivals, to_beat } => {
                    if (0..2).all(|end| self.memory.distance(rivals[end]) >= to_beat[end]) {
                        self.cross(way, window);
                    }
                }
                Event::Corner { sector, way, back } => self.bend(sector, way, back),
            }
        }
        let route = self.best.map(|last| (self.memory.trail.route(last), self.limit));
        Outcome { route, is_complete: self.doubt >= self.limit, work }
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
        let estimate = self.estimate.as_ref().map_or(0.0, |it| it.at(&self.terrain, corner));
        let label = Label { round: self.memory.round, distance: f64::INFINITY, estimate };
        let count = self.memory.labels.len().max(self.terrain.corners.all.len());
        self.memory.labels.resize(count, Label::default());
        self.memory.labels[corner as usize] = label;
        label
    }

    #[inline]
    fn reach(&mut self, Vertex { corner, sector }: Vertex, way: Way, back: Option<DVec2>) {
        let label = self.label(corner);
        if way.distance < label.distance * (1.0 - f64::EPSILON * 8.0) {
            self.memory.labels[corner as usize].distance = way.distance;
            if back.is_none() || self.terrain.corners.all[corner as usize].may_bend() {
                let event = Event::Corner { sector, way, back };
                self.memory.queue.push(way.distance + label.estimate, event);
            }
        }
    }

    /// Whether a step's crossing has come round twice, with nothing between but turning back.
    fn is_bouncing_round(&self, step: u32) -> bool {
        let crossing = |number: u32| &self.terrain.cover.crossings[number as usize];
        let steps = self.memory.trail.back_from(step);
        let bounces = (steps.clone().zip(steps.clone().skip(1)))
            .take_while(|&(later, earlier)| crossing(earlier).to == crossing(later).from);
        bounces.filter(|&(_, earlier)| Some(earlier) == steps.clone().next()).count() >= 2
    }

    /// Goes on from a corner, in each direction in which a shortest path could.
    fn bend(&mut self, arrival: u32, way: Way, back: Option<DVec2>) {
        let sector = self.terrain.corners.sectors[arrival as usize];
        if self.memory.distance(sector.corner) < way.distance {
            return;
        }
        let corner = &self.terrain.corners.all[sector.corner as usize];
        let (sectors, exits, is_closed) = (corner.sectors.clone(), corner.exits, corner.is_closed);
        let (from, least) = match back.filter(|_| !corner.is_spiral) {
            Some(back) => (sector.angle_of(self.terrain.cover, back), PI - OVERLAP),
            None => (sector.angles[0], 0.0),
        };
        let (lap, most) = (corner.angle, corner.angle - if is_closed { least } else { 0.0 });
        if corner.is_spiral {
            self.doubt = self.doubt.min(way.distance);
        }
        // Toward each end of the corner's sectors, or once round if it has none.
        for end in usize::from(is_closed)..2 {
            let mut wanted = [[from - most, from - least], [from + least, from + most]][end];
            let (mut number, mut way) = (arrival, way);
            loop {
                let sector = self.terrain.corners.sectors[number as usize];
                if sector.angles[0] >= wanted[1] && is_closed {
                    break;
                }
                if let Some(window) = sector.window(self.terrain.cover, wanted) {
                    self.open(way, window);
                }
                way.step = self.memory.trail.add(way.step, sector.crossings[end]);
                if number != [sectors.start, sectors.end - 1][end] {
                    number = if end == 0 { number - 1 } else { number + 1 };
                } else if is_closed {
                    (number, wanted) = (sectors.start, wanted.map(|angle| angle - lap));
                } else {
                    let Terrain { space, cover, corners } = &mut self.terrain;
                    let beyond = exits[end].map(|exit| corners.of(cover, *space, exit));
                    if let Some(beyond) = beyond.filter(|it| it.corner != NONE) {
                        self.reach(beyond, way, None);
                    }
                    break;
                }
            }
        }
    }
}

impl<'a> Sweep<'a> for Search<'a> {
    type Load = Way;

    fn terrain(&mut self) -> &mut Terrain<'a> {
        &mut self.terrain
    }

    fn goal(&self) -> Option<Target> {
        self.goal
    }

    #[inline]
    fn enter(&mut self, way: Way, crossing: u32, window: &Window) -> Way {
        let way = Way { step: self.memory.trail.add(way.step, crossing), ..way };
        // Beyond a one-way crossing, turning straight back leads somewhere new.
        let cover = &*self.terrain.cover;
        if !cover.crossings[crossing as usize].is_two_way && !self.is_bouncing_round(way.step) {
            self.offer(way, window.reflected(cover), None);
        }
        way
    }

    #[inline]
    fn see_corner(&mut self, way: Way, vertex: Vertex, back: DVec2) {
        self.reach(vertex, Way { distance: way.distance + back.length(), ..way }, Some(back));
    }

    fn see_goal(&mut self, way: Way, by: DVec2) {
        if way.distance + by.length() < self.limit {
            (self.limit, self.best) = (way.distance + by.length(), Some(way.step));
        }
    }

    #[inline]
    fn offer(&mut self, way: Way, window: Window, beside: Option<usize>) {
        let (is_open, cover) = (self.terrain.is_open(window.side), &*self.terrain.cover);
        if cover.sides[window.side as usize].is_cut_off {
            self.doubt = self.doubt.min(self.bound);
        }
        if !is_open {
            return;
        }
        let interval = window.interval(cover);
        let (trust, noise) = (1.0 - TIE - 4.0 * cover.strain, 8.0 * cover.noise);
        // A line from a corner to the window's further end crosses all its lines. So a corner that
        // is nearer than this beats them all.
        let to_beat = |corner: DVec2, hand: usize| {
            let gap = interval.points[1 - hand].distance(corner - window.root);
            (way.distance + interval.reaches[1 - hand]) * trust - noise - gap
        };
        let (ends, apex) = (cover.ends(window.side), cover.apex(window.side));
        let rivals = self.terrain.corners_of(window.side);
        let (mut limits, mut estimates) = ([0.0; 2], [0.0; 2]);
        for hand in (0..2).filter(|&hand| rivals[hand] != NONE) {
            let label = self.label(rivals[hand]);
            (limits[hand], estimates[hand]) = (to_beat(ends[hand], hand), label.estimate);
            if label.distance < limits[hand] {
                return;
            }
        }
        if let Some(hand) = beside
            && self.memory.distance(self.terrain.facing(window.side).corner) < to_beat(apex, hand)
        {
            return;
        }
        let bound = self.bound.max(way.distance + interval.least_by_way_of(estimates) * trust);
        if bound < self.limit {
            self.memory.queue.push(bound, Event::Window { window, way, rivals, to_beat: limits });
        }
    }
}
