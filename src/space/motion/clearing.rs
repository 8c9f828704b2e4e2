//! Moves a body out of a wall that has appeared where it stood.

use glam::DVec2;

use super::aside::step_aside;
use crate::geometry::nearest;
use crate::space::sight::{Query, Sight};
use crate::world::{Doors, Pose, Purpose, Ray, World};

/// In a corner each wall pushes it a little into the other.
const MOST_PUSHES: usize = 32;
const BUDGET: usize = 2_000;

/// The centre goes by rays, so it stays on its own side. Where there is no room for the body, it
/// ends where it overlaps least.
pub(crate) fn clear_of_walls(world: &World, doors: &Doors, mut pose: Pose, radius: f64) -> Pose {
    let (mut sight, mut best) = (Sight::default(), (f64::NEG_INFINITY, pose));
    for _ in 0..MOST_PUSHES {
        let (eye, offset) = step_aside(world, pose, doors, radius * 1e-6);
        let (range, purpose) = (DVec2::splat(radius), Purpose::Motion);
        sight.unfold(world, Query { eye, range, purpose, doors, budget: BUDGET });
        let walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        let points = walls.map(|wall| nearest(wall.far_ends(), DVec2::ZERO));
        let Some(point) = points.min_by(|a, b| a.length().total_cmp(&b.length())) else {
            return pose;
        };
        let (way, distance) = point.normalize_and_length();
        if distance >= radius * (1.0 - 1e-5) {
            return pose;
        } else if distance > best.0 {
            best = (distance, pose);
        }
        // Straight out of a narrow gap's one wall is deep into the other, so stop at its middle.
        let behind = Ray::new(eye, -way * (2.0 * radius - distance), purpose, doors, 1000);
        let width = distance + behind.by.length() * world.follow(behind, |_| {}).share;
        let by = offset - way * (width / 2.0 - distance);
        pose = world.follow(Ray::new(pose, by, purpose, doors, 1000), |_| {}).pose;
    }
    best.1
}
