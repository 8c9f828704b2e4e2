//! The place that a point of the view stands for.

use glam::DVec2;

use crate::assets::limits;
use crate::scene::Scene;
use crate::world::{Pose, Purpose, Ray, Stop};

const MOST_WALLS: usize = 1_000;
/// The step through a wall, as a share of the size of its coordinates.
const THROUGH: f64 = 1e-9;

/// What is drawn there or, in shadow, where the straight line would end if nothing stopped it.
/// `None` beyond the limits on scale and on work.
pub(crate) fn place_at(scene: &Scene<'_>, at: DVec2) -> Option<Pose> {
    let (world, mut from, mut rest) = (scene.world, scene.eye, at);
    let mut crossings = limits::CROSSINGS_IN_A_MOVE;
    for _ in 0..MOST_WALLS {
        // What can lie on a portal must not stop this line, or the step would miss the portal.
        let ray = Ray::new(from, rest, Purpose::Extent, &world.all_open, crossings);
        let trip = world.follow(ray, |_| {});
        let Pose { room, at, frame, .. } = trip.pose;
        match trip.stop {
            Stop::Arrived => return Some(trip.pose),
            Stop::Blocked { .. } => {
                let onward = (frame.inverse() * rest).normalize_or_zero();
                from = world.place(room, at + onward * THROUGH * at.length().max(1.0), frame);
                (rest, crossings) = (rest * (1.0 - trip.share), crossings - trip.crossings);
            }
            _ => break,
        }
    }
    None
}
