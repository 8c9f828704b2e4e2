//! What a body can reach, as obstacles in its own view.

use glam::DVec2;

use super::solver::{time_to_face, time_to_point};
use crate::space::sight::{End, Sight};
use crate::world::World;

/// A straight stretch of something that stops a body, as far as its centre can see it.
#[derive(Clone, Copy, Debug)]
struct Obstacle {
    /// Anticlockwise as seen from the centre.
    pub ends: [DVec2; 2],
    /// Of unit length, toward the centre.
    pub normal: DVec2,
}

impl Obstacle {
    /// The end that is nearest to the centre, or `None` if a point between them is.
    fn nearest_end(&self) -> Option<usize> {
        let [from, to] = self.ends.map(|end| end.perp_dot(self.normal));
        if from > 0.0 { Some(0) } else { (to < 0.0).then_some(1) }
    }

    /// Whether one of its ends is the opposite end of another.
    fn meets(&self, end: usize, other: &Self, margins: Margins) -> bool {
        self.ends[end].distance(other.ends[1 - end]) <= margins.noise
    }

    fn distance(&self) -> f64 {
        self.nearest_end().map_or(-self.normal.dot(self.ends[0]), |end| self.ends[end].length())
    }
}

/// The sizes of a body for one step.
#[derive(Clone, Copy)]
pub(super) struct Margins {
    /// The body stops this far from an obstacle: a little under its radius, so that it fits a gap
    /// of just its width.
    pub rest: f64,
    /// Anything within this distance is touched.
    pub touch: f64,
    /// Points that are closer than this are one point.
    pub noise: f64,
    /// A shorter step than this may be lost to rounding.
    pub grain: f64,
    /// The length of a step while a corner is touched.
    pub creep: f64,
}

#[derive(Default)]
pub(super) struct Surroundings {
    /// In order round the centre.
    obstacles: Vec<Obstacle>,
    /// Points past which the surroundings may change: where portals end or cross.
    rims: Vec<DVec2>,
    order: Vec<(f64, usize)>,
    pub normals: Vec<DVec2>,
}

impl Surroundings {
    pub fn clear(&mut self) {
        self.obstacles.clear();
        self.rims.clear();
        self.order.clear();
        self.normals.clear();
    }

    /// `offset` is where the scan was taken from.
    pub fn gather(&mut self, world: &World, sight: &Sight, offset: DVec2, margins: Margins) {
        self.clear();
        self.find_obstacles(world, sight, offset, margins);
        self.find_normals(margins);
    }

    fn find_obstacles(&mut self, world: &World, sight: &Sight, offset: DVec2, margins: Margins) {
        for (i, wedge) in sight.wedges.iter().enumerate() {
            match wedge.end {
                End::Blocked(_) => self.order.push((wedge.bearing(), i)),
                End::Gate(_) | End::ScaleLimit(_) => {
                    self.rims.extend(wedge.far.map(|end| end + offset))
                }
                End::Range => {}
            }
        }
        self.order.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        // One wall is cut into several wedges, and so are walls in line. The cuts are no corners.
        let continues = |a: &Obstacle, b: &Obstacle| {
            a.meets(1, b, margins) && a.normal.distance(b.normal) < 1e-12
        };
        for &(_, i) in &self.order {
            let wedge = &sight.wedges[i];
            let End::Blocked(segment) = wedge.end else { continue };
            let view = &sight.views[wedge.view as usize];
            let [a, b] = world.rooms[view.room].segments[segment as usize].ends;
            let along = (view.frame * (b - a)).normalize();
            let normal = along.perp() * along.dot(wedge.far[1] - wedge.far[0]).signum();

            let next = Obstacle { ends: wedge.far_ends().map(|end| end + offset), normal };
            // Rounding lets a ray slip past the end of a portal, to what is not there to be met.
            if next.meets(0, &next, margins) {
                continue;
            }
            match self.obstacles.last_mut() {
                Some(last) if continues(last, &next) => last.ends[1] = next.ends[1],
                _ => self.obstacles.push(next),
            }
        }
        if let [first, .., last] = &mut self.obstacles[..]
            && continues(last, first)
        {
            first.ends[0] = last.ends[0];
            self.obstacles.pop();
        }
    }

    fn find_normals(&mut self, margins: Margins) {
        let count = self.obstacles.len();
        for (i, obstacle) in
            self.obstacles.iter().enumerate().filter(|o| o.1.distance() <= margins.touch)
        {
            let Some(end) = obstacle.nearest_end() else {
                self.normals.push(obstacle.normal);
                continue;
            };
            // Where a wall goes on round a bend and comes nearer, the bend is not what is touched.
            let (corner, next) =
                (obstacle.ends[end], &self.obstacles[(i + count - 1 + 2 * end) % count]);
            let joined = count > 1 && obstacle.meets(end, next, margins);
            if !joined || next.nearest_end() == Some(1 - end) {
                self.normals.push((-corner).normalize_or(obstacle.normal));
            }
        }
    }

    /// From the centre to the nearest obstacle or rim.
    pub fn nearest(&self) -> f64 {
        let rims = self.rims.iter().map(|rim| rim.length());
        self.obstacles.iter().map(Obstacle::distance).chain(rims).fold(f64::INFINITY, f64::min)
    }

    /// For how long the body may keep a velocity before it must scan again; `None` if it is
    /// balanced on a corner, to within rounding.
    pub fn time_until_change(&self, velocity: DVec2, margins: Margins) -> Option<f64> {
        let speed = velocity.length();
        let creep_time = margins.creep / speed;
        let until_point = |point: DVec2| match point.length() <= margins.touch {
            true => creep_time,
            false => time_to_point(point, velocity, margins.rest),
        };
        let mut time = self.rims.iter().map(|&rim| until_point(rim)).fold(f64::INFINITY, f64::min);
        for obstacle in &self.obstacles {
            time = time.min(until_point(obstacle.ends[0])).min(until_point(obstacle.ends[1]));
            if obstacle.distance() > margins.touch {
                time =
                    time.min(time_to_face(obstacle.ends, obstacle.normal, velocity, margins.rest));
            } else if let Some(end) = obstacle.nearest_end() {
                // Round a corner the speed grows exponentially, and a slow start magnifies errors.
                let corner = obstacle.ends[end].normalize_or_zero();
                if corner.dot(velocity.normalize()).abs() < 1e-6 {
                    time = time.min(margins.creep * speed.max(0.25));
                    if speed < 0.25 && speed * margins.creep / 4.0 < margins.grain {
                        return None;
                    }
                }
            } else {
                let along = obstacle.normal.perp();
                let [from, to] = obstacle.ends.map(|end| end.dot(along) / velocity.dot(along));
                time = time.min(from.max(to).abs() + margins.creep);
            }
        }
        Some(time)
    }
}
