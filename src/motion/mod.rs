//! Sweeps a round body along a move, and slides it along what it meets.
//!
//! Collision happens in view space, against what sight finds within reach. The centre itself moves
//! only by exact ray casts, so it cannot pass a wall whatever the sliding does.

mod solver;
mod surroundings;

use glam::DVec2;
pub(crate) use solver::slide;
use surroundings::{Hull, Surroundings};

use crate::{
    Error,
    geometry::{hair, scales},
    limits,
    sight::{Query, Sight},
    world::{Doors, Leg, Pose, Purpose, Ray, Stop, World},
};

/// The wedges that one look round a body may take. The nearest are kept.
const LOOK_BUDGET: usize = 20_000;
/// The wedges that all the looks of one move may take.
const MOVE_BUDGET: usize = 30_000_000;
/// A look further ahead is tried only while looks take fewer wedges than this.
const CHEAP_LOOK: usize = 48;
/// Steps round a corner, for each radius travelled.
const CREEP_STEPS: f64 = 32.0;
/// Steps in a row that may get nowhere before the body counts as wedged.
const STALLS: u32 = 64;

/// A round body and a move for it.
#[derive(Clone, Copy)]
pub(crate) struct Move<'a> {
    pub from: Pose,
    /// In view units, as is `by`.
    pub radius: f64,
    pub by: DVec2,
    pub doors: &'a Doors,
}

/// How a move ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Moved {
    /// Where the body is now.
    pub pose: Pose,
    /// How far it went, in its own view.
    pub by: DVec2,
    /// How many links its centre crossed.
    pub crossings: u32,
    /// Whether the move was ended early by the limit on crossings or on work.
    pub cut_short: bool,
}

/// Moves bodies. It keeps its memory from one move to the next, and nothing else.
#[derive(Default)]
pub(crate) struct Mover {
    sight: Sight,
    surroundings: Surroundings,
}

impl Mover {
    /// Makes a move, and tells `on_leg` of each straight stretch of the centre's path in turn.
    pub fn slide(
        &mut self,
        world: &World,
        request: Move<'_>,
        mut on_leg: impl FnMut(Leg),
    ) -> Moved {
        let Move { from, radius, by, doors } = request;
        let mut moved = Moved { pose: from, by: DVec2::ZERO, crossings: 0, cut_short: false };
        // Time is measured so that the wish has speed 1.
        let (wish, length) = by.normalize_and_length();
        let (mut time_left, mut look_ahead) = (length, 4.0 * radius);
        let (mut work, mut stalls) = (0, 0);
        while time_left > 0.0 && stalls < STALLS {
            let (mut velocity, mut time) = (wish, time_left);
            if world.has_obstacles {
                let (hull, ahead) = (hull(moved.pose, radius), look_ahead.min(time_left));
                // The margin keeps the ends that the range makes from looking like corners.
                let range = DVec2::splat((radius + ahead) * 1.125);
                let (eye, purpose) = (moved.pose, Purpose::Motion);
                self.sight.look(world, Query { eye, range, purpose, doors, budget: LOOK_BUDGET });
                self.surroundings.gather(world, &self.sight, hull);
                velocity = slide(wish, &self.surroundings.normals);
                if velocity == DVec2::ZERO {
                    break;
                }
                let known =
                    self.sight.horizon.map_or(ahead, |h| (h - radius).max(hull.creep).min(ahead));
                time = time.min(known / velocity.length());
                time = time.min(self.surroundings.time_until_change(velocity, hull));

                let cheap = self.sight.wedges.len() < CHEAP_LOOK;
                let travel = time * velocity.length();
                look_ahead = (travel * if cheap { 2.0 } else { 0.75 }).max(radius / 2.0);
                work += self.sight.wedges.len() + 8;
            }

            // An untouched move is made with its own vector, to the last bit.
            let step = if velocity == wish && time == length { by } else { velocity * time };
            let ray = Ray {
                from: moved.pose,
                by: step,
                purpose: Purpose::Motion,
                doors,
                most_crossings: limits::CROSSINGS_IN_A_MOVE - moved.crossings,
                pause_when_one_way: world.has_obstacles,
            };
            let trip = world.follow(ray, &mut on_leg);
            stalls = if time * trip.share > radius * 1e-12 { 0 } else { stalls + 1 };
            time_left -= time * trip.share;
            moved.pose = trip.pose;
            moved.by += step * trip.share;
            moved.crossings += trip.crossings;
            moved.cut_short = trip.stop == Stop::CrossingLimit || work > MOVE_BUDGET;
            if moved.cut_short || matches!(trip.stop, Stop::ScaleLimit | Stop::EdgeOfThePlane) {
                break;
            }
        }
        moved
    }
}

/// Refuses a move that is not finite or is over the limit.
pub(crate) fn check_move(by: DVec2) -> Result<(), Error> {
    if !by.is_finite() {
        Err(Error::new("a move must be two finite numbers"))
    } else if by.length() > limits::MOVE_LENGTH {
        Err(Error::new(format!("a move is limited to {} view units", limits::MOVE_LENGTH)))
    } else {
        Ok(())
    }
}

fn hull(pose: Pose, radius: f64) -> Hull {
    let rounding = 16.0 * hair(pose.at) * scales(pose.frame)[1];
    let skin = (radius * 1e-9 + rounding).min(radius / 300.0);
    Hull {
        rest: radius - skin,
        touch: radius - skin / 2.0,
        noise: skin,
        creep: radius / CREEP_STEPS,
    }
}
