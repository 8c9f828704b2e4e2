//! A short way for a round body: an A* search over *stops*, the poses at which it may turn.
//!
//! Stops lie on a ring of the body's radius round each wall corner, and on a tiny one round each
//! cone point. Each move is tried with the body, so whatever is found can be walked.

use foldhash::HashSet;
use glam::{DMat2, DVec2};

use super::body::{Body, LEEWAY};
use super::corners::Vertex;
use super::cover::Target;
use super::queue::Queue;
use super::ring::Ring;
use super::sweep::{Sweep, Terrain};
use super::window::Window;
use crate::geometry::{NONE, along};
use crate::world::Pose;

/// The ring round a cone point, as a share of the body's radius.
const CONE_RING: f64 = 1e-3;
/// Just beyond a one-way crossing the body may turn back. Stops there are a radius apart, within these.
const STOPS_ON_A_CROSSING: [f64; 2] = [3.0, 200.0];
/// The work of a search, in cells and wedges, and the more for each cell where loops are rigid.
const BUDGET: usize = 10_000_000;
const BUDGET_FOR_EACH_CELL: usize = 2_000;
/// A line may go on for ever, so a stop looks across this many cells, and more for each that there is.
const SIGHT: usize = 500;
const SIGHT_FOR_EACH_CELL: usize = 8;

pub(super) struct OutOfWork;

/// Each is stood on once.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Spot {
    OnRing { corner: u32, ring: usize, number: u32, is_rising: bool },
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
    radius: f64,
    goal: Target,
    /// Whether the body may go round a loop that changes its size or shape.
    may_loop: bool,
    estimate: &'a dyn Fn(u32) -> f64,
    stops: Vec<Stop>,
    /// Each with whether the body came to it, and not only as near as it could.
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
    match search(terrain.reborrow(), &mut body, estimate, (pose, goal), true) {
        // A body that can change its size has no end of ways to try, and grown ones come first.
        Err(OutOfWork) if terrain.cover.is_layered() => {
            Ok(search(terrain, &mut body, estimate, (pose, goal), false).unwrap_or(None))
        }
        outcome => outcome,
    }
}

fn search<'a>(
    terrain: Terrain<'a>,
    body: &mut Body<'_>,
    estimate: &'a dyn Fn(u32) -> f64,
    (pose, goal): (Pose, Target),
    may_loop: bool,
) -> Result<Option<Vec<DVec2>>, OutOfWork> {
    body.work = 0;
    let ((stops, taken, queue), radius) = (Default::default(), body.radius);
    let mut search = Search { terrain, radius, goal, may_loop, estimate, stops, taken, queue };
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
        let cover = &*search.terrain.cover;
        body.work += 1;
        if body.work > BUDGET + BUDGET_FOR_EACH_CELL * cover.rigid_cells() {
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

    fn offer_move(&mut self, stop: u32, by: DVec2, to: Spot, course: Option<Course>, rest: f64) {
        let from = &self.stops[stop as usize];
        // The body may stand a little aside from its stop, which tells on a short move.
        let is_taut = |Course { middle, spread }| {
            let (ahead, aside) = (middle.dot(by), middle.perp_dot(by).abs());
            ahead > 0.0 && aside <= spread.tan() * ahead + 2.0 * LEEWAY * self.radius
        };
        // A goal by a wall is come to by sliding, in a direction that touches no ring.
        if to == Spot::Goal || from.course.is_none_or(is_taut) && !self.taken.contains(&(to, true))
        {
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
        let (crossing, noise) = (cover.crossings[number as usize], cover.noise);
        let view = cover.map(&crossing).map_or(view, |map| view * map.matrix.inverse());
        if crossing.is_two_way {
            return (stop, view);
        }
        let ends = crossing.far_span.map(|place| along(cover.ends(window.side), place));
        let [fewest, most] = STOPS_ON_A_CROSSING;
        let count = (ends[0].distance(ends[1]) / self.radius).ceil().clamp(fewest, most);
        for spot in 0..count as u32 {
            let at = along(ends, (f64::from(spot) + 0.5) / count);
            if window.holds(at, noise) {
                let by = view * (at - window.root);
                let by = by + by.normalize_or_zero() * LEEWAY * self.radius;
                self.offer_move(
                    stop,
                    by,
                    Spot::Beyond { crossing: number, number: spot },
                    None,
                    0.0,
                );
            }
        }
        (stop, view)
    }

    /// Offers the moves that touch the rings round the corner.
    fn see_corner(&mut self, (stop, view): Eye, Vertex { corner, sector }: Vertex, back: DVec2) {
        let Terrain { cover, corners, .. } = &self.terrain;
        let (round, sector) = (&corners.all[corner as usize], &corners.sectors[sector as usize]);
        let tiny = (CONE_RING * self.radius).max(1e3 * cover.noise);
        let rings = [Ring::round_wall(round, self.radius), Ring::round_cone_point(round, tiny)];
        if rings.iter().all(Option::is_none) {
            return;
        }
        let (from, sense) =
            (sector.angle_of(cover, back), sector.sense * view.determinant().signum());
        let (back, distance) = (view * back).normalize_and_length();
        // A stop that is on no ring may overlap a wall, so that no line from it touches one.
        let slack = self.stops[stop as usize].course.map_or(f64::INFINITY, |_| 2.0 * LEEWAY);
        for (kind, way) in [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)] {
            let Some(ring) = rings[kind] else { continue };
            let Some((number, angle)) = ring.touched(from, distance, way, slack) else { continue };
            let outward = DVec2::from_angle((angle - from) * sense).rotate(back);
            let spread = ring.step / 2.0 + 2.0 * LEEWAY;
            let course = Course { middle: outward.perp() * way * sense, spread };
            let to = Spot::OnRing { corner, ring: kind, number, is_rising: way > 0.0 };
            let (by, rest) = (outward * ring.reach() - back * distance, (self.estimate)(corner));
            self.offer_move(stop, by, to, Some(course), rest - ring.reach());
        }
    }

    fn see_goal(&mut self, (stop, view): Eye, by: DVec2) {
        self.offer_move(stop, view * by, Spot::Goal, None, 0.0);
    }

    fn offer(&mut self, eye @ (stop, view): Eye, window: Window, _: Option<usize>) {
        let is_allowed = self.may_loop || self.terrain.cover.is_most_direct(window.side / 3);
        if !is_allowed || !self.terrain.is_open(window.side) {
            return;
        }
        let (from, interval) = (self.stops[stop as usize], window.interval(self.terrain.cover));
        let reach = 1.1 * self.radius;
        if let Some(Course { middle, spread }) = from.course {
            // Only a corner within a radius of the course can be touched along it.
            let turned = |angle: f64| DVec2::from_angle(angle).rotate(middle);
            let outward = [turned(spread).perp(), -turned(-spread).perp(), -middle];
            let points = interval.points.map(|point| view * point);
            if outward.iter().any(|normal| points.iter().all(|point| point.dot(*normal) > reach)) {
                return;
            }
        }
        let corners = self.terrain.corners_of(window.side);
        let estimates = corners.map(|it| if it == NONE { 0.0 } else { (self.estimate)(it) });
        let bound = from.distance + interval.least_by_way_of(estimates) - 2.0 * reach;
        self.queue.push(bound, Event::Window { eye, window });
    }
}
