//! Trying moves with a round body, as a walk would make them.

use glam::DVec2;

use super::cover::Target;
use crate::assets::limits;
use crate::geometry::nearest;
use crate::space::Space;
use crate::space::motion::{Move, Scratch, step_aside};
use crate::space::sight::{Query, Sight};
use crate::world::{Leg, Pause, Pose, Purpose, Ray};

/// How far a move may be pushed aside and still count, as a share of the radius.
pub(super) const LEEWAY: f64 = 0.02;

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
            if strayed(&motion).max(lost.length()) > leeway {
                return None;
            }
        }
        Some((pose, lost))
    }

    /// Whether it would overlap something there.
    pub fn is_crowded(&self, pose: Pose) -> bool {
        let (Space { world, doors }, mut sight) = (self.space, Sight::default());
        let (eye, _) = step_aside(world, pose, doors, self.radius * 1e-6);
        let (range, purpose) = (DVec2::splat(self.radius), Purpose::Motion);
        sight.unfold(world, Query { eye, range, purpose, doors, budget: 10_000 });
        let mut walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        walls.any(|wall| {
            nearest(wall.far_ends(), DVec2::ZERO).length() < (1.0 - LEEWAY / 2.0) * self.radius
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

/// A move, cut into equal parts that are within the limit on a move.
pub(super) fn parts(by: DVec2) -> impl Iterator<Item = DVec2> {
    let count = (by.length() / limits::MOVE_LENGTH * (1.0 + 1e-12)).ceil().max(1.0);
    std::iter::repeat_n(by / count, count as usize)
}
