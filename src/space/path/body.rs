//! Trying moves with a round body, as a walk would make them.

use std::f64::consts::FRAC_PI_4;

use glam::DVec2;

use super::cover::Target;
use super::work::{START, WEDGE, Work};
use crate::assets::limits;
use crate::geometry::{direction, nearest};
use crate::space::Space;
use crate::space::motion::{Move, Scratch, step_aside};
use crate::space::sight::{Query, Sight};
use crate::world::{Leg, Pause, Pose, Purpose, Ray, Stop};

/// How far a move may be pushed aside and still count, as a share of the radius.
pub(super) const LEEWAY: f64 = 0.02;
/// The same for a body that aims again, and how often it does.
const NUDGE: f64 = 0.1;
const AIMS: usize = 4;
/// How near to its aim that body must end, as a share of the radius.
pub(super) const HAIR: f64 = 1e-3;
const WORK_OF_A_TRY: usize = 20_000;
/// The links that a [`cast`] may cross.
const MOST_CROSSINGS: u32 = 3_000;

/// A body, and the memory for moving it.
pub(super) struct Body<'a> {
    pub space: Space<'a>,
    pub radius: f64,
    pub scratch: &'a mut Scratch,
    pub work: Work,
    /// The work of its moves, as they count it.
    pub wedges: usize,
}

impl<'a> Body<'a> {
    /// One whose moves fail once they have taken about a millisecond.
    pub fn for_a_try(space: Space<'a>, radius: f64, scratch: &'a mut Scratch) -> Self {
        Self { space, radius, scratch, work: Work::up_to(WORK_OF_A_TRY), wedges: 0 }
    }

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
                if self.work.left() <= WEDGE * motion.work {
                    self.work.add(WEDGE * motion.work + 1);
                    return None;
                }
                motion.scan(doors);
                let Some(stride) = motion.plan() else { break };
                motion.take(stride, doors, Pause::WhenOneWay, |_| {});
            }
            self.wedges += motion.work;
            self.work.add(WEDGE * motion.work);
            (pose, lost) = (motion.moved.pose, aim - motion.moved.by);
            if strayed(&motion).max(lost.length()) > leeway {
                return None;
            }
        }
        Some((pose, lost))
    }

    /// Whether it comes to the end of a move, if it aims there again when it is pushed a little aside.
    pub fn reaches(&mut self, mut pose: Pose, mut by: DVec2) -> bool {
        // A move round a cone point is no longer than a hair.
        let miss = HAIR * self.radius.min(10.0 * by.length());
        for _ in 0..AIMS {
            let Some(end) = self.slide(pose, by, NUDGE * self.radius) else { break };
            (pose, by) = end;
            if by.length() <= miss {
                return true;
            }
        }
        false
    }

    /// Whether it gets a goal under it by heading along a line that ends there.
    pub fn comes_to(&mut self, from: Pose, by: DVec2, goal: &Target) -> bool {
        by.length() <= self.radius
            || self.reaches(from, by)
            || !self.work.is_spent()
                && cast(self.space, from, by, &mut self.work)
                    .is_some_and(|end| self.overlaps(end, HAIR / 2.0))
                && self.arrive(from, by, goal).is_some()
    }

    /// If it overlaps something: a short move that ends clear of all, as it is after sliding.
    pub fn way_out(&mut self, from: Pose) -> Option<DVec2> {
        let radius = Some(self.radius).filter(|_| self.is_crowded(from))?;
        let lengths = [0.5, 2.0, 8.0, 32.0].into_iter().map(|radii| radii * radius);
        let directions = (0..8).map(|step| direction(0.1 + FRAC_PI_4 * f64::from(step)));
        let mut moves = lengths.flat_map(|length| directions.clone().map(move |it| it * length));
        moves.find_map(|by| {
            let (end, lost) = self.slide(from, by, f64::INFINITY)?;
            (!self.is_crowded(end)).then_some(by - lost)
        })
    }

    /// Whether it would overlap something there.
    pub fn is_crowded(&mut self, pose: Pose) -> bool {
        self.overlaps(pose, LEEWAY / 2.0)
    }

    /// Whether it would overlap something there by more than a share of its radius.
    pub fn overlaps(&mut self, pose: Pose, share: f64) -> bool {
        let (Space { world, doors }, mut sight) = (self.space, Sight::default());
        let (eye, _) = step_aside(world, pose, doors, self.radius * 1e-6);
        let (range, purpose) = (DVec2::splat(self.radius), Purpose::Motion);
        sight.unfold(world, Query { eye, range, purpose, doors, budget: 10_000 });
        self.work.add(2 * START + WEDGE * sight.wedges.len());
        let mut walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        walls.any(|wall| {
            nearest(wall.far_ends(), DVec2::ZERO).length() < (1.0 - share) * self.radius
        })
    }

    /// If a move ends on a goal or, where the body has no room, with the goal under it: the small
    /// move that must follow for that, which is mostly zero.
    pub fn arrive(&mut self, from: Pose, by: DVec2, goal: &Target) -> Option<DVec2> {
        let (mut pose, mut lost) = self.slide(from, by, 1.1 * self.radius)?;
        if lost.length() <= 1e-9 * by.length() {
            return Some(DVec2::ZERO);
        }
        let (leeway, mut last) = (LEEWAY * self.radius, DVec2::ZERO);
        let is_close = lost.length() <= leeway;
        if lost.length() > self.radius {
            // A corner on the way has held it back a little along the goal's wall.
            last = lost - self.slide(pose, lost, self.radius)?.1;
            let (end, more) = self.slide(pose, last, leeway)?;
            (pose, lost) = (end, Some(lost - last + more).filter(|it| it.length() <= self.radius)?);
        }
        let end = follow(self.space, pose, &[lost], |_| {});
        let is_there = end.room == goal.room && (end.frame * (end.at - goal.at)).length() <= leeway;
        (is_there && (is_close || self.is_crowded(end))).then_some(last)
    }
}

/// Where a point ends that makes these moves.
pub(super) fn follow(
    space: Space<'_>,
    from: Pose,
    moves: &[DVec2],
    mut on_leg: impl FnMut(Leg),
) -> Pose {
    moves.iter().fold(from, |pose, &by| {
        let ray = Ray::new(pose, by, Purpose::Motion, space.doors, limits::CROSSINGS_IN_A_MOVE);
        space.world.follow(ray, &mut on_leg).pose
    })
}

/// Where a point ends that makes one move, unless something stops it.
pub(super) fn cast(space: Space<'_>, from: Pose, by: DVec2, work: &mut Work) -> Option<Pose> {
    let ray = Ray::new(from, by, Purpose::Motion, space.doors, MOST_CROSSINGS);
    let trip = space.world.follow(ray, |_| {});
    work.add(START + trip.steps / 2 + 4 * trip.crossings as usize);
    (trip.stop == Stop::Arrived).then_some(trip.pose)
}

/// The move from one pose to another, in the view of the first, unless it is over `most`. A longer
/// one may have been through a link.
pub(super) fn step(from: Pose, to: Pose, most: f64) -> Option<DVec2> {
    let by = from.frame * (to.at - from.at);
    (from.room == to.room && by.length() <= most).then_some(by)
}

/// A move, cut into equal parts that are within the limit on a move.
pub(super) fn parts(by: DVec2) -> impl Iterator<Item = DVec2> {
    let count = (by.length() / limits::MOVE_LENGTH * (1.0 + 1e-12)).ceil().max(1.0);
    std::iter::repeat_n(by / count, count as usize)
}
