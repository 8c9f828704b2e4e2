mod cases;
mod rims;
mod wild;
mod yard;

pub(crate) use wild::assert_lawful;

use glam::DVec2;

use super::{Move, Moved, Scratch};
use crate::world::{Leg, Pose, World};

/// A body in a world.
struct Walker {
    world: World,
    pose: Pose,
    radius: f64,
    scratch: Scratch,
    /// Of the last move.
    legs: Vec<Leg>,
}

impl Walker {
    fn new(level: &str) -> Self {
        Self::in_world(World::parse(level).unwrap())
    }

    fn in_world(world: World) -> Self {
        let (pose, radius) = (world.start(), world.player.radius);
        Self { world, pose, radius, scratch: Scratch::default(), legs: Vec::new() }
    }

    /// How a move from `pose` would end.
    fn trial(&mut self, pose: Pose, by: DVec2) -> Moved {
        self.legs.clear();
        Move::new(&self.world, &mut self.scratch, pose, self.radius, by)
            .finish(&[], |leg| self.legs.push(leg))
    }

    fn go(&mut self, by: impl Into<DVec2>) -> Moved {
        let moved = self.trial(self.pose, by.into());
        self.pose = moved.pose;
        moved
    }

    #[track_caller]
    fn assert_at(&self, at: impl Into<DVec2>, within: f64) {
        let at = at.into();
        assert!(self.pose.at.distance(at) <= within, "at {}, not {at}", self.pose.at);
    }
}
