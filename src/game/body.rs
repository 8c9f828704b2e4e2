//! The player or a ball, and the path that it took in the last step.

use glam::DVec2;

use super::{push::Shove, state::Visit};
use crate::world::{Doors, Leg, Pause, Pose, Purpose, Ray, World};

#[derive(Clone, Debug)]
pub(super) struct Body {
    pub pose: Pose,
    /// In its own view units.
    pub radius: f64,
    pub legs: Vec<Leg>,
    /// In order of area.
    pub visits: Vec<Visit>,
    /// Whether its move is under way, so that what it pushes cannot push it.
    pub is_moving: bool,
    pub last_shove: Shove,
}

impl Body {
    pub fn new(pose: Pose, radius: f64) -> Self {
        let (legs, visits) = (Vec::new(), Vec::new());
        Self { pose, radius, legs, visits, is_moving: false, last_shove: Shove::default() }
    }

    /// Where it was when it had gone `share` of the last step's path. With `doors` all open, one that has
    /// shut behind it is not in the way.
    pub fn pose_at(&self, world: &World, doors: &Doors, share: f64) -> Pose {
        let mut to_go = share * self.legs.iter().map(|leg| leg.by().length()).sum::<f64>();
        for leg in self.legs.iter().filter(|_| share < 1.0) {
            let length = leg.by().length();
            if to_go < length {
                // Only a cast ray is sure to end on the right side of a portal that it grazes.
                let ray = Ray {
                    from: Pose { room: leg.room, at: leg.ends[0], frame: leg.frame },
                    by: DVec2::ZERO.lerp(leg.by(), to_go.max(0.0) / length),
                    purpose: Purpose::Motion,
                    doors,
                    most_crossings: 0,
                    pause: Pause::Never,
                };
                return world.follow(ray, |_| {}).pose;
            }
            to_go -= length;
        }
        self.pose
    }
}
