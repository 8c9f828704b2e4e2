//! The next few moves of a chaser's way, and keeping to them from tick to tick with one ray.

use glam::DVec2;

use super::body::{LEEWAY, cast, step};
use super::work::Work;
use crate::space::Space;
use crate::world::Pose;

/// Which way a chaser is to go. All of it is in the chaser's view.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Way {
    /// Of unit length, or zero if it is there.
    pub direction: DVec2,
    /// The length of the whole way.
    pub distance: f64,
    /// How far it may go in `direction` before it must ask again. That is mostly a little past the
    /// next turn, so a chaser that keeps to it loses no speed. It is never past the goal.
    pub straight: f64,
}

/// A straight part of a way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stage {
    pub by: DVec2,
    pub end: Pose,
    /// The length of the way after it.
    pub rest: f64,
}

/// The next few stages of a chaser's way.
#[derive(Clone, Debug)]
pub(super) struct Plan {
    /// Where the chaser was last, and what was left of its stage in its view.
    from: Pose,
    stage: Stage,
    /// That stage's whole move.
    heading: DVec2,
    /// The last first. Each is in the view of the end of the one before it.
    later: Vec<Stage>,
    /// Whether the stage ends on the goal, and so moves with it.
    is_direct: bool,
}

impl Plan {
    /// `goal` must have the frame in which the chaser would come to it.
    pub fn direct(from: Pose, by: DVec2, goal: Pose) -> Self {
        Self { is_direct: true, ..Self::new(from, Stage { by, end: goal, rest: 0.0 }, Vec::new()) }
    }

    pub fn new(from: Pose, stage: Stage, mut later: Vec<Stage>) -> Self {
        later.reverse();
        Self { from, stage, heading: stage.by, later, is_direct: false }
    }

    pub fn distance(&self) -> f64 {
        self.stage.by.length() + self.stage.rest
    }

    /// `overshoot` is how far the chaser may go past a turn.
    pub fn way(&self, radius: f64, overshoot: f64) -> Way {
        let length = self.stage.by.length();
        let direction = if length <= 1e-9 * radius { DVec2::ZERO } else { self.stage.by / length };
        let straight = if self.is_direct { length } else { length + overshoot };
        Way { direction, distance: self.distance(), straight }
    }

    /// Whether it has so few turns left that the goal may come into sight at any tick.
    pub fn is_almost_direct(&self) -> bool {
        !self.is_direct && self.later.len() < 2
    }

    /// The same plan from where the chaser now is, unless it no longer leads there.
    pub fn followed(
        mut self,
        space: Space<'_>,
        (from, radius): (Pose, f64),
        goal: Pose,
        work: &mut Work,
    ) -> Option<Self> {
        self.stage.by -= step(self.from, from, radius).filter(|_| from.frame == self.from.frame)?;
        self.from = from;
        if self.is_direct {
            self.stage.by += step(self.stage.end, goal, radius)?;
            self.stage.end.at = goal.at;
        }
        loop {
            let Stage { by, end, .. } = self.stage;
            let reached = cast(space, from, by, work)?;
            step(reached, end, LEEWAY * radius)?;
            if self.is_direct || by.dot(self.heading) > 1e-6 * radius * self.heading.length() {
                return Some(self);
            }
            let next = self.later.pop()?;
            self.heading = reached.frame * end.frame.inverse() * next.by;
            self.stage = Stage { by: by + self.heading, ..next };
        }
    }
}
