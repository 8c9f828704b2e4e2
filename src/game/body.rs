//! A disc that takes part in a game.

use glam::DVec2;

use crate::assets::Color;
use crate::world::{Leg, Pose, Purpose, Ray, World};

/// Means something only to the game that has the body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct BodyId(pub(super) usize);

impl BodyId {
    pub const PLAYER: Self = Self(0);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BodyKind {
    Player,
    Ball,
    /// Stops nothing, and only the player touches it.
    Pickup,
}

#[derive(Clone, Debug)]
pub(crate) struct Body {
    pub kind: BodyKind,
    pub start: Pose,
    pub pose: Pose,
    /// In its own view units.
    pub radius: f64,
    pub color: Color,
    /// The path of its centre in the last step.
    pub legs: Vec<Leg>,
}

impl Body {
    pub(super) fn new(kind: BodyKind, start: Pose, radius: f64, color: Color) -> Self {
        Self { kind, start, pose: start, radius, color, legs: Vec::new() }
    }

    /// How far `share` of the last step's path took it, in its view units.
    pub fn moved(&self, share: f64) -> DVec2 {
        let mut to_go = share * self.path_length();
        let legs = self.legs.iter().map(Leg::by).map(|by| {
            let allowed = if share < 1.0 { to_go.max(0.0) } else { f64::INFINITY };
            to_go -= by.length();
            by.clamp_length_max(allowed)
        });
        legs.sum()
    }

    fn path_length(&self) -> f64 {
        self.legs.iter().map(|leg| leg.by().length()).sum()
    }

    /// Where it was when it had gone `share` of the last step's path.
    pub fn pose_at(&self, world: &World, share: f64) -> Pose {
        let mut to_go = share * self.path_length();
        for leg in self.legs.iter().filter(|_| share < 1.0) {
            let length = leg.by().length();
            if to_go < length {
                // Only a cast ray is sure to end on the right side of a portal that it grazes. A
                // door that has shut behind the body is not in its way.
                let by = DVec2::ZERO.lerp(leg.by(), to_go.max(0.0) / length);
                let ray = Ray::new(leg.start(world), by, Purpose::Motion, &world.all_open, 0);
                return world.follow(ray, |_| {}).pose;
            }
            to_go -= length;
        }
        self.pose
    }
}
