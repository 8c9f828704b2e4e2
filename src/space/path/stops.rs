//! A short way for a round body: an A* search over *stops*, the poses at which it may turn.
//!
//! Each is at a spot. Each move is tried with the body, so whatever is found can be walked.

use std::f64::consts::PI;

use foldhash::HashSet;
use glam::{DMat2, DVec2};

use super::body::{Body, LEEWAY};
use super::corners::Vertex;
use super::cover::Target;
use super::queue::Queue;
use super::spots::{Approach, Course, REACH, Spot, Spots};
use super::sweep::{Sweep, Terrain};
use super::window::Window;
use super::work::Work;
use crate::geometry::NONE;
use crate::world::Pose;

/// The most that a ring turns at a point. This makes an arc 0.3% too long.
const TURN: f64 = PI / 16.0;
/// The work of a search, in cells and wedges, and the more for each cell where loops are rigid.
const BUDGET: usize = 10_000_000;
const BUDGET_FOR_EACH_CELL: usize = 2_000;
/// A line may go on for ever, so a stop looks across this many cells, and more for each that there is.
const SIGHT: usize = 500;
const SIGHT_FOR_EACH_CELL: usize = 8;

pub(super) struct OutOfWork;

#[derive(Clone, Copy)]
struct Stop {
    pose: Pose,
    /// The stop before, and the move from it.
    from: u32,
    by: DVec2,
    distance: f64,
    course: Option<Course>,
    /// Whether the body has overlapped walls since the start, so that it can only slide along them.
    is_squeezed: bool,
    cells_seen: usize,
}

/// A stop that looks, and the map from the directions of the cell that it looks into to its view.
type Eye = (u32, DMat2);

#[derive(Clone, Copy)]
enum Event {
    Window { eye: Eye, window: Window },
    Move { stop: u32, by: DVec2, to: Spot, course: Option<Course> },
}

struct Search<'a> {
    terrain: Terrain<'a>,
    spots: Spots,
    goal: Target,
    /// Whether the body may go round a loop that changes its size or shape.
    may_loop: bool,
    estimate: &'a dyn Fn(u32) -> f64,
    stops: Vec<Stop>,
    /// Each is stood on once, and is kept with whether the body came to it, and not only as near as it could.
    taken: HashSet<(Spot, bool)>,
    queue: Queue<Event>,
}

/// `estimate` gives, by corner, a length that no way from there to the goal is under.
pub(super) fn moves(
    mut terrain: Terrain<'_>,
    mut body: Body<'_>,
    estimate: &dyn Fn(u32) -> f64,
    pose: Pose,
    goal: Target,
) -> Result<Option<Vec<DVec2>>, OutOfWork> {
    let outcome = match search(terrain.reborrow(), &mut body, estimate, (pose, goal), true) {
        // A body that can change its size has no end of ways to try, and grown ones come first.
        Err(OutOfWork) if terrain.cover.is_layered() => {
            Ok(search(terrain.reborrow(), &mut body, estimate, (pose, goal), false).unwrap_or(None))
        }
        outcome => outcome,
    };
    terrain.cover.work.add(body.work.done);
    outcome
}

fn search<'a>(
    terrain: Terrain<'a>,
    body: &mut Body<'_>,
    estimate: &'a dyn Fn(u32) -> f64,
    (pose, goal): (Pose, Target),
    may_loop: bool,
) -> Result<Option<Vec<DVec2>>, OutOfWork> {
    (body.wedges, body.work) = (0, Work::up_to(terrain.cover.work.left()));
    let ((stops, taken, queue), radius) = (Default::default(), body.radius);
    let spots = Spots { radius, turn: TURN };
    let mut search = Search { terrain, spots, goal, may_loop, estimate, stops, taken, queue };
    search.stand(Stop {
        pose,
        from: NONE,
        by: DVec2::ZERO,
        distance: 0.0,
        course: None,
        is_squeezed: body.is_crowded(pose),
        cells_seen: 0,
    });
    while let Some((_, event)) = search.queue.pop() {
        let cover = &mut *search.terrain.cover;
        cover.work.add(body.work.done + 1);
        (body.wedges, body.work) = (body.wedges + 1, Work::up_to(cover.work.left()));
        let budget = BUDGET + BUDGET_FOR_EACH_CELL * cover.rigid_cells();
        if body.wedges > budget || cover.work.is_spent() {
            return Err(OutOfWork);
        }
        match event {
            Event::Window { eye, window } => {
                let seen = &mut search.stops[eye.0 as usize].cells_seen;
                *seen += 1;
                if *seen <= SIGHT + SIGHT_FOR_EACH_CELL * cover.cells.len() {
                    search.cross(eye, window);
                }
            }
            Event::Move { stop, by, to: Spot::Goal, .. } => {
                if let Some(last) = body.arrive(search.stops[stop as usize].pose, by, &goal) {
                    return Ok(Some(search.moves_by_way_of(stop, [last, by])));
                }
            }
            Event::Move { stop: from, by, to, course } => {
                let Stop { pose, distance, is_squeezed, .. } = search.stops[from as usize];
                let leeway = if is_squeezed { 2.0 * radius } else { LEEWAY * radius };
                let fresh = Some(pose).filter(|_| !search.taken.contains(&(to, true)));
                let Some((pose, lost)) = fresh.and_then(|it| body.slide(it, by, leeway)) else {
                    continue;
                };
                let is_there = lost.length() <= LEEWAY * radius;
                if search.taken.insert((to, is_there)) {
                    let (distance, course) = (distance + by.length(), course.filter(|_| is_there));
                    let is_squeezed = is_squeezed && body.is_crowded(pose);
                    search.stand(Stop {
                        pose,
                        from,
                        by,
                        distance,
                        course,
                        is_squeezed,
                        cells_seen: 0,
                    });
                }
            }
        }
    }
    Ok(None)
}

impl Search<'_> {
    /// `onward` are the moves from the last stop, the last first.
    fn moves_by_way_of(&self, last: u32, onward: [DVec2; 2]) -> Vec<DVec2> {
        let stop = |number: u32| self.stops.get(number as usize).filter(|stop| stop.from != NONE);
        let before = std::iter::successors(stop(last), |it| stop(it.from)).map(|stop| stop.by);
        let mut moves = Vec::from_iter(onward.into_iter().chain(before));
        moves.reverse();
        moves
    }

    fn stand(&mut self, stop: Stop) {
        let Terrain { space, cover, .. } = &mut self.terrain;
        let Some(place) = cover.place(*space, stop.pose) else { return };
        let eye = (self.stops.len() as u32, cover.view_of(place.cell, stop.pose));
        self.stops.push(stop);
        self.open_round(eye, place);
    }

    fn offer_move(&mut self, stop: u32, Approach { to, by, course, .. }: Approach, rest: f64) {
        let from = &self.stops[stop as usize];
        let is_taut = from.course.is_none_or(|course| course.holds(by, self.spots.radius));
        // A goal by a wall is come to by sliding, in a direction that touches no ring.
        if to == Spot::Goal || is_taut && !self.taken.contains(&(to, true)) {
            let bound = from.distance + by.length() + rest.max(0.0);
            self.queue.push(bound, Event::Move { stop, by, to, course });
        }
    }
}

impl<'a> Sweep<'a> for Search<'a> {
    type Load = Eye;

    fn terrain(&mut self) -> &mut Terrain<'a> {
        &mut self.terrain
    }

    fn goal(&self) -> Option<Target> {
        Some(self.goal)
    }

    fn enter(&mut self, (stop, view): Eye, number: u32, window: &Window) -> Eye {
        let cover = &*self.terrain.cover;
        let crossing = &cover.crossings[number as usize];
        let view = cover.view_beyond(crossing, view);
        if !crossing.is_two_way {
            for approach in self.spots.beyond(cover, number, (view, *window)) {
                self.offer_move(stop, approach, 0.0);
            }
        }
        (stop, view)
    }

    fn see_corner(&mut self, (stop, view): Eye, vertex: Vertex, back: DVec2) {
        // A stop that is on no ring may overlap a wall, so that no line from it touches one.
        let slack = self.stops[stop as usize].course.map_or(f64::INFINITY, |_| 2.0 * LEEWAY);
        let approaches = self.spots.round(&self.terrain, vertex, (view, back), slack);
        for (approach, reach) in approaches.into_iter().flatten() {
            self.offer_move(stop, approach, (self.estimate)(vertex.corner) - reach);
        }
    }

    fn see_goal(&mut self, (stop, view): Eye, by: DVec2) {
        self.offer_move(stop, Approach::plain(Spot::Goal, view * by), 0.0);
    }

    fn offer(&mut self, eye @ (stop, view): Eye, window: Window, _: Option<usize>) {
        let is_allowed = self.may_loop || self.terrain.cover.is_most_direct(window.side / 3);
        if !is_allowed || !self.terrain.is_open(window.side) {
            return;
        }
        let (from, interval) = (self.stops[stop as usize], window.interval(self.terrain.cover));
        let (radius, points) = (self.spots.radius, interval.points.map(|point| view * point));
        if from.course.is_some_and(|course| course.misses(points, radius)) {
            return;
        }
        let corners = self.terrain.corners_of(window.side);
        let estimates = corners.map(|it| if it == NONE { 0.0 } else { (self.estimate)(it) });
        let bound = from.distance + interval.least_by_way_of(estimates) - 2.0 * REACH * radius;
        self.queue.push(bound, Event::Window { eye, window });
    }
}
