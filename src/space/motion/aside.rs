//! Where to look from, so that no wall is missed.

use glam::DVec2;

use crate::world::{Doors, Pause, Pose, Purpose, Ray, Stop, World};

/// A pose a little way off in an odd direction, and the way to it. From there no wall is seen
/// exactly end on, which would hide it.
pub(crate) fn step_aside(world: &World, from: Pose, doors: &Doors, length: f64) -> (Pose, DVec2) {
    let tries = [1.0, -1.0].map(|sign| DVec2::new(0.5403, 0.8415) * length * sign);
    let free = tries.into_iter().find_map(|by| {
        let trip = world.follow(
            Ray { pause: Pause::WhenOneWay, ..Ray::new(from, by, Purpose::Motion, doors, 0) },
            |_| {},
        );
        (trip.stop == Stop::Arrived).then(|| (trip.pose, from.frame * (trip.pose.at - from.at)))
    });
    free.unwrap_or((from, DVec2::ZERO))
}
