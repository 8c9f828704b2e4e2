//! Sweeps a round body along a move, and slides it along what it meets.
//!
//! Collision happens in view space, against what sight finds within reach. The centre itself moves
//! only by exact ray casts, so it cannot pass a wall whatever the sliding does.

mod aside;
mod clearing;
mod solver;
mod surroundings;
#[cfg(test)]
pub(crate) mod tests;

use super::sight::{Query, Sight};
use crate::assets::{Error, limits};
use crate::geometry::{hair, scales};
use crate::world::{Doors, Leg, Pause, Pose, Purpose, Ray, Stop, World};
pub(crate) use aside::step_aside;
pub(crate) use clearing::clear_of_walls;
use glam::{DAffine2, DVec2};
pub(crate) use solver::{slide, time_to_point};
use surroundings::{Margins, Surroundings};

/// The wedges that one scan round a body may take. The nearest are kept.
const SCAN_BUDGET: usize = 20_000;
/// The work that one move may take, counted in wedges.
pub(crate) const MOVE_BUDGET: usize = 20_000_000;
/// The work of a stride, apart from its wedges.
const STRIDE_WORK: usize = 8;
/// A scan further ahead is tried only while scans take fewer wedges than this.
const CHEAP_SCAN: usize = 48;
/// Strides round a corner, for each radius travelled.
const CREEP_STEPS: f64 = 32.0;
/// Strides in a row that may get nowhere before the body counts as wedged.
const STALLS: u32 = 64;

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

/// A straight part of a move. Time is measured so that the wished velocity has speed 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stride {
    pub velocity: DVec2,
    pub time: f64,
}

/// Memory that moves keep from one to the next.
#[derive(Default)]
pub(crate) struct Scratch {
    sight: Sight,
    surroundings: Surroundings,
}

/// A move under way. Until it is over: scan, plan a stride, shorten that at will, and take it.
pub(crate) struct Move<'a> {
    world: &'a World,
    scratch: &'a mut Scratch,
    /// In view units, as is `by`.
    radius: f64,
    by: DVec2,
    wish: DVec2,
    time_left: f64,
    scan_ahead: f64,
    /// How far the last scan lets the body go.
    known: f64,
    /// From the centre to where the last scan was taken.
    offset: DVec2,
    margins: Margins,
    stalls: u32,
    pub moved: Moved,
    pub work: usize,
}

impl<'a> Move<'a> {
    pub fn new(
        world: &'a World,
        scratch: &'a mut Scratch,
        from: Pose,
        radius: f64,
        by: DVec2,
    ) -> Self {
        let (wish, time_left) = by.normalize_and_length();
        scratch.surroundings.clear();
        Self {
            world,
            scratch,
            radius,
            by,
            wish,
            time_left,
            scan_ahead: 4.0 * radius,
            known: f64::INFINITY,
            offset: DVec2::ZERO,
            margins: margins(from, radius, 0.0),
            stalls: 0,
            moved: Moved { pose: from, by: DVec2::ZERO, crossings: 0, cut_short: false },
            work: 0,
        }
    }

    /// One that only scans, as far as `ahead` each way, for a body that moves itself.
    pub fn scouting(
        world: &'a World,
        scratch: &'a mut Scratch,
        from: Pose,
        radius: f64,
        ahead: f64,
    ) -> Self {
        Self { scan_ahead: ahead, ..Self::new(world, scratch, from, radius, DVec2::X * ahead) }
    }

    /// Makes the whole move, and tells `on_leg` of each straight stretch of the centre's path.
    pub fn finish(mut self, doors: &Doors, mut on_leg: impl FnMut(Leg)) -> Moved {
        while !self.is_over() {
            if self.world.has_obstacles() {
                self.scan(doors);
            }
            let Some(stride) = self.plan() else { break };
            self.take(stride, doors, Pause::WhenOneWay, &mut on_leg);
        }
        self.moved
    }

    pub fn is_over(&self) -> bool {
        self.time_left <= 0.0 || self.stalls >= STALLS || self.moved.cut_short
    }

    pub fn time_left(&self) -> f64 {
        self.time_left
    }

    /// Lets time pass with the body still.
    pub fn wait(&mut self, time: f64) {
        self.time_left -= time;
    }

    pub fn has_no_work_for(&self, work: usize) -> bool {
        self.work + work > MOVE_BUDGET
    }

    /// Counts work that was done for this move.
    pub fn spend(&mut self, work: usize) {
        self.moved.cut_short |= self.has_no_work_for(work);
        self.work += work;
    }

    /// Finds what is within reach of the next stride.
    pub fn scan(&mut self, doors: &Doors) {
        let Scratch { sight, surroundings } = &mut *self.scratch;

        let (reach, creep) = (self.margins.touch, self.margins.creep);
        let ahead = self.scan_ahead.max(reach / 2.0).min(self.time_left.max(0.0));
        // The margin keeps the ends that the range makes from looking like corners.
        let range = DVec2::splat((reach + ahead) * 1.125);
        let aside = (range.x * 1e-8).min(reach * 1e-4) + self.margins.noise;
        let (eye, offset) = step_aside(self.world, self.moved.pose, doors, aside);
        let purpose = Purpose::Motion;
        sight.unfold(self.world, Query { eye, range, purpose, doors, budget: SCAN_BUDGET });
        let walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        let furthest =
            walls.flat_map(|wall| wall.far).fold(DVec2::ZERO, |most, end| most.max(end.abs()));
        self.margins = margins(eye, self.radius, furthest.max_element());
        surroundings.gather(self.world, sight, offset, self.margins);
        self.offset = offset;
        self.known = sight.horizon.map_or(ahead, |horizon| (horizon - reach).max(creep).min(ahead));
        self.work += if sight.horizon.is_some() { SCAN_BUDGET } else { sight.wedges.len() };
    }

    /// The copies of rooms that the last scan found, each with its map into the body's view.
    pub fn views(&self) -> impl Iterator<Item = (usize, DAffine2)> {
        let shift = DAffine2::from_translation(self.offset);
        self.scratch.sight.views.iter().map(move |view| (view.room, shift * view.map()))
    }

    /// Half the side of the square that the last scan filled.
    pub fn range(&self) -> f64 {
        self.scratch.sight.range.x
    }

    /// How far to go at a time along something curved.
    pub fn creep(&self) -> f64 {
        self.margins.creep
    }

    /// Adds a contact, until the next scan. `normal` is a unit vector from it toward the centre.
    pub fn brace(&mut self, normal: DVec2) {
        self.scratch.surroundings.normals.push(normal);
    }

    /// Of what the last scan found to be touched: unit vectors toward the centre.
    pub fn normals(&self) -> &[DVec2] {
        &self.scratch.surroundings.normals
    }

    /// How far the last scan lets the body go in a direction that presses on nothing.
    pub fn free_along(&self, way: DVec2) -> f64 {
        let free = self.scratch.surroundings.time_until_change(way, self.margins);
        // It is never nothing, or a body could look for ever.
        self.known.min(free.unwrap_or_default()).max(self.margins.creep * 1e-9)
    }

    /// How far it lets the body go along any path at all.
    pub fn clearance(&self) -> f64 {
        (self.scratch.surroundings.nearest() - self.margins.touch).clamp(0.0, self.known)
    }

    /// The longest stride that is known to be free, or `None` if the body is wedged.
    pub fn plan(&self) -> Option<Stride> {
        let surroundings = &self.scratch.surroundings;
        let velocity = solver::slide(self.wish, &surroundings.normals)?;
        let free = if velocity == self.wish { self.known } else { self.known / velocity.length() };
        let time = free.min(surroundings.time_until_change(velocity, self.margins)?);
        Some(Stride { velocity, time: time.min(self.time_left) })
    }

    /// Carries the centre along a stride, as far as the first pause. Gives the share that was taken.
    pub fn take(
        &mut self,
        stride: Stride,
        doors: &Doors,
        pause: Pause,
        on_leg: impl FnMut(Leg),
    ) -> f64 {
        let Stride { velocity, time } = stride;
        // An untouched move is made with its own vector, to the last bit.
        let whole = velocity == self.wish && time == self.by.length();
        let by = if whole { self.by } else { velocity * time };
        let most_crossings = limits::CROSSINGS_IN_A_MOVE - self.moved.crossings;
        let (from, purpose) = (self.moved.pose, Purpose::Motion);
        let ray = Ray { from, by, purpose, doors, most_crossings, pause };
        let trip = self.world.follow(ray, on_leg);

        let spent = time * trip.share;
        // The ray is blocked only where the centre is too near a wall for sight to be sure of it.
        let blocked = matches!(trip.stop, Stop::Blocked { .. });
        let least = self.margins.creep * if blocked { 1.0 } else { 1e-10 };
        let stalled = spent <= least && trip.crossings == 0;
        self.stalls = if stalled { self.stalls + 1 } else { 0 };
        self.time_left -= spent;
        if matches!(trip.stop, Stop::ScaleLimit | Stop::EdgeOfThePlane) {
            self.time_left = 0.0;
        }
        let cheap = self.scratch.sight.wedges.len() < CHEAP_SCAN;
        self.scan_ahead = spent * velocity.length() * if cheap { 2.0 } else { 0.75 };
        self.work += STRIDE_WORK + trip.steps / 8;
        self.moved = Moved {
            pose: trip.pose,
            by: self.moved.by + by * trip.share,
            crossings: self.moved.crossings + trip.crossings,
            cut_short: trip.stop == Stop::CrossingLimit || self.work > MOVE_BUDGET,
        };
        trip.share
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

/// `furthest` is the largest coordinate, in the view, of an end of a wall that is near.
fn margins(pose: Pose, radius: f64, furthest: f64) -> Margins {
    let near = 16.0 * hair(pose.at) * scales(pose.frame)[1];
    let rounding = near + 256.0 * f64::EPSILON * furthest;
    // A body too small for its room's coordinates to resolve could never come to touch anything.
    let radius = radius.max(256.0 * near + 5.0 * rounding);
    let skin = (radius * 1e-9 + rounding).min(radius / 300.0);
    Margins {
        rest: radius - skin,
        touch: radius - skin / 2.0,
        noise: skin.max(rounding / 4.0),
        grain: rounding / 512.0,
        creep: radius / CREEP_STEPS,
    }
}
