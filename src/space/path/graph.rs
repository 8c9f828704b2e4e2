//! The shortest way for a point, by A* over a graph of the corners that see each other.
//!
//! It is for many searches among walls, where a corner's sight is short and worth keeping. Every
//! way must lead back, since the goal looks for its corners too.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use glam::DVec2;

use super::corners::{Corner, OVERLAP, Vertex};
use super::cover::{Place, Target};
use super::landmarks::{Estimate, Landmarks};
use super::queue::Queue;
use super::sweep::{Sweep, Terrain};
use super::trail::Trail;
use super::window::Window;
use super::work;
use crate::geometry::NONE;

/// The cells that one sight may cross. On a surface with no walls it would never end.
const LONGEST_SIGHT: usize = 10_000;
/// The steps of all the sights that are kept.
const MOST_STEPS: usize = 8_000_000;
/// Going on from a corner takes as long as crossing this many cells.
const WORK_OF_A_CORNER: usize = 3;

/// A straight line that touches a corner, so that a path could bend there.
#[derive(Clone, Copy)]
struct Tangent {
    length: f64,
    to: Vertex,
    /// The sector that it begins in, or `NONE` if it begins at the start or the goal.
    from: u32,
    step: u32,
    /// Which of the corner's `fans` a path would go on in.
    onward: u8,
}

/// The two ranges of angles in which a line touches a corner. A path comes in one and leaves in
/// the other. If they overlap, the first is all round and stands for both.
fn fans(corner: &Corner) -> [[f64; 2]; 2] {
    let width = if corner.angle < TAU - 4.0 * OVERLAP { corner.angle - PI } else { corner.angle };
    [[0.0, width + OVERLAP], [PI - OVERLAP, corner.angle]]
}

#[derive(Default)]
struct Sights {
    tangents: Vec<Tangent>,
    trail: Trail,
}

#[derive(Clone, Copy)]
struct Label {
    round: u32,
    /// The goal's tangent to it, or `NONE`.
    from_goal: u32,
    distance: f64,
    estimate: f64,
}

#[derive(Default)]
pub(super) struct Graph {
    /// By corner and fan, once it has looked.
    tangents_of: Vec<[Option<Range<u32>>; 2]>,
    of_corners: Sights,
    /// Of the latest start and goal.
    of_ends: Sights,
    /// Whether some sight was too long.
    is_useless: bool,
    /// By corner, as is the tangent that it is best come to by.
    labels: Vec<Label>,
    arrivals: Vec<Option<Tangent>>,
    round: u32,
    queue: Queue<(u32, f64)>,
    waiting: Vec<(Window, [u32; 2])>,
}

impl Graph {
    /// The crossings and the length of the shortest way. `None` if there is none, or the graph cannot tell.
    pub fn route(
        &mut self,
        terrain: &mut Terrain<'_>,
        [start, end]: [Place; 2],
        goal: Target,
        landmarks: &Landmarks,
        work: &mut usize,
    ) -> Option<(Vec<u32>, f64)> {
        if self.is_useless {
            return None;
        } else if self.of_corners.trail.len() > MOST_STEPS || self.round == u32::MAX {
            *self = Self::default();
        }
        self.round += 1;
        self.queue.clear();
        self.of_ends.tangents.clear();
        self.of_ends.trail.clear();
        let (first, direct) = self.look(terrain, Eye::At(start, Some(goal)))?;
        let (last, _) = self.look(terrain, Eye::At(end, None))?;
        let seen = self.of_ends.tangents[last.start as usize..].iter();
        let near =
            seen.map(|tangent| (tangent.to.corner, tangent.length)).chain(terrain.round(end));
        let estimate = Estimate::new(terrain, landmarks, end, near);
        for number in last {
            let Tangent { to, length, .. } = self.of_ends.tangents[number as usize];
            let best = self.label(terrain, to.corner, &estimate).from_goal;
            if self.of_ends.tangents.get(best as usize).is_none_or(|best| best.length > length) {
                self.labels[to.corner as usize].from_goal = number;
            }
        }
        for number in first {
            self.relax(terrain, self.of_ends.tangents[number as usize], 0.0, &estimate);
        }
        let (mut limit, mut best) = (direct.map_or(f64::INFINITY, |it| it.0), None);
        while let Some((_, (corner, distance))) = self.queue.pop().filter(|it| it.0 < limit) {
            let label = self.labels[corner as usize];
            if label.distance < distance {
                continue;
            }
            let last = self.of_ends.tangents.get(label.from_goal as usize);
            if let Some(&last) = last.filter(|last| distance + last.length < limit) {
                (limit, best) = (distance + last.length, Some(last));
            }
            *work += WORK_OF_A_CORNER;
            terrain.cover.work.add(WORK_OF_A_CORNER * work::WINDOW);
            if terrain.cover.work.is_spent() {
                return None;
            }
            let fan = usize::from(self.arrivals[corner as usize]?.onward);
            for number in self.tangents_of(terrain, corner, fan)? {
                self.relax(terrain, self.of_corners.tangents[number as usize], distance, &estimate);
            }
        }
        let route = match best {
            Some(last) => self.route_by_way_of(terrain, last)?,
            None => self.of_ends.trail.route(direct?.1),
        };
        Some((route, limit))
    }

    #[inline]
    fn label(&mut self, terrain: &Terrain<'_>, corner: u32, estimate: &Estimate<'_>) -> Label {
        let new = Label { round: 0, from_goal: NONE, distance: f64::INFINITY, estimate: 0.0 };
        if self.labels.len() <= corner as usize {
            self.labels.resize(terrain.corners.all.len(), new);
            self.arrivals.resize(self.labels.len(), None);
        }
        let label = &mut self.labels[corner as usize];
        if label.round != self.round {
            *label = Label { round: self.round, estimate: estimate.at(terrain, corner), ..new };
        }
        *label
    }

    #[inline]
    fn relax(
        &mut self,
        terrain: &Terrain<'_>,
        tangent: Tangent,
        before: f64,
        estimate: &Estimate<'_>,
    ) {
        let (corner, distance) = (tangent.to.corner, before + tangent.length);
        let label = self.label(terrain, corner, estimate);
        if distance < label.distance {
            self.labels[corner as usize].distance = distance;
            self.arrivals[corner as usize] = Some(tangent);
            self.queue.push(distance + label.estimate, (corner, distance));
        }
    }

    fn route_by_way_of(&self, terrain: &mut Terrain<'_>, from_goal: Tangent) -> Option<Vec<u32>> {
        // It is put together from its end.
        let (mut route, mut leaving) = (Vec::new(), from_goal.to.sector);
        for crossing in self.of_ends.trail.route(from_goal.step) {
            route.push(terrain.cover.way_back(terrain.space, crossing)?);
        }
        while let Some(sector) = terrain.corners.sectors.get(leaving as usize) {
            let tangent = self.arrivals[sector.corner as usize]?;
            route
                .extend(terrain.corners.crossings_between(tangent.to.sector, leaving).iter().rev());
            let sights = if tangent.from == NONE { &self.of_ends } else { &self.of_corners };
            route.extend(sights.trail.back_from(tangent.step));
            leaving = tangent.from;
        }
        route.reverse();
        Some(route)
    }

    fn tangents_of(
        &mut self,
        terrain: &mut Terrain<'_>,
        corner: u32,
        fan: usize,
    ) -> Option<Range<u32>> {
        self.tangents_of.resize(terrain.corners.all.len(), [None, None]);
        if self.tangents_of[corner as usize][fan].is_none() {
            let (tangents, _) = self.look(terrain, Eye::Corner(corner, fan))?;
            self.tangents_of[corner as usize][fan] = Some(tangents);
        }
        self.tangents_of[corner as usize][fan].clone()
    }

    /// The tangents from an eye, and the shortest straight way to its goal.
    fn look(
        &mut self,
        terrain: &mut Terrain<'_>,
        eye: Eye,
    ) -> Option<(Range<u32>, Option<Straight>)> {
        let (sights, goal) = match eye {
            Eye::At(_, goal) => (&mut self.of_ends, goal),
            Eye::Corner(..) => (&mut self.of_corners, None),
        };
        let (first, most) = (sights.tangents.len() as u32, sights.trail.len() + LONGEST_SIGHT);
        let (terrain, waiting) = (terrain.reborrow(), &mut self.waiting);
        let mut sight = Sight { terrain, sights, waiting, goal, direct: None };
        match eye {
            Eye::At(place, _) => sight.open_round([NONE; 2], place),
            Eye::Corner(corner, fan) => {
                let corner = &sight.terrain.corners.all[corner as usize];
                let angles = fans(corner)[fan];
                for number in corner.sectors.clone() {
                    let sector = sight.terrain.corners.sectors[number as usize];
                    if let Some(window) = sector.window(sight.terrain.cover, angles) {
                        sight.open([number, NONE], window);
                    }
                }
            }
        }
        while let Some((window, load)) = sight.waiting.pop() {
            if sight.sights.trail.len() > most {
                *self = Self { is_useless: true, ..Self::default() };
                return None;
            }
            sight.cross(load, window);
        }
        Some((first..sight.sights.tangents.len() as u32, sight.direct))
    }
}

/// The length and the last step of a straight way.
type Straight = (f64, u32);

#[derive(Clone, Copy)]
enum Eye {
    /// With a goal to look out for.
    At(Place, Option<Target>),
    /// With one of its fans.
    Corner(u32, usize),
}

struct Sight<'a> {
    terrain: Terrain<'a>,
    sights: &'a mut Sights,
    waiting: &'a mut Vec<(Window, [u32; 2])>,
    goal: Option<Target>,
    direct: Option<Straight>,
}

impl<'a> Sweep<'a> for Sight<'a> {
    /// The sector that the window began in, and its last step.
    type Load = [u32; 2];

    fn terrain(&mut self) -> &mut Terrain<'a> {
        &mut self.terrain
    }

    fn goal(&self) -> Option<Target> {
        self.goal
    }

    fn enter(&mut self, [from, step]: [u32; 2], crossing: u32, _: &Window) -> [u32; 2] {
        [from, self.sights.trail.add(step, crossing)]
    }

    fn see_corner(&mut self, [from, step]: [u32; 2], to: Vertex, back: DVec2) {
        let Terrain { cover, corners, .. } = &self.terrain;
        let corner = &corners.all[to.corner as usize];
        if !corner.is_wide() {
            return;
        }
        let (sector, [low, high]) = (&corners.sectors[to.sector as usize], fans(corner));
        if sector.angles[0] > low[1] && sector.angles[1] < high[0] {
            return;
        }
        let onward = match sector.angle_of(cover, back) {
            _ if low[1] >= high[0] => 0,
            angle if angle <= low[1] => 1,
            angle if angle >= high[0] => 0,
            _ => return,
        };
        self.sights.tangents.push(Tangent { length: back.length(), to, from, step, onward });
    }

    fn see_goal(&mut self, [_, step]: [u32; 2], by: DVec2) {
        self.direct = self.direct.filter(|it| it.0 <= by.length()).or(Some((by.length(), step)));
    }

    fn offer(&mut self, load: [u32; 2], window: Window, _: Option<usize>) {
        if self.terrain.is_open(window.side) {
            self.waiting.push((window, load));
        }
    }
}
