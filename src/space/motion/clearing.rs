//! Finds a place nearby at which a body is in no wall.

use glam::{DMat2, DVec2};

use super::aside::step_aside;
use crate::geometry::nearest;
use crate::space::sight::{Query, Sight};
use crate::world::{Doors, Pose, Purpose, Ray, World};

const MOST_PUSHES: usize = 16;
const BUDGET: usize = 2_000;
/// Walls whose normals have a smaller sine between them count as parallel.
const PARALLEL: f64 = 0.05;

/// The centre goes by rays, so it stays on its own side. Where there is no room for the body, it
/// ends where it overlaps least.
pub(crate) fn clear_of_walls(
    world: &World,
    doors: &Doors,
    mut pose: Pose,
    radius: f64,
    sight: &mut Sight,
) -> Pose {
    let mut best = (f64::INFINITY, pose);
    for _ in 0..if world.has_obstacles() { MOST_PUSHES } else { 0 } {
        let (eye, offset) = step_aside(world, pose, doors, radius * 1e-6);
        let (range, purpose) = (DVec2::splat(2.0 * radius), Purpose::Motion);
        sight.unfold(world, Query { eye, range, purpose, doors, budget: BUDGET });
        // The wall that a body so moved would be deepest in: its normal, and how far along that
        // the body must go in all.
        let deepest = |by: DVec2| {
            let walls = sight.wedges.iter().filter(|wedge| wedge.is_stopped());
            let walls =
                walls.map(|wall| (by - nearest(wall.far_ends(), by)).normalize_and_length());
            let (normal, distance) = walls.min_by(|a, b| a.1.total_cmp(&b.1))?;
            (distance < radius * (1.0 - 1e-5)).then(|| (normal, radius - distance + normal.dot(by)))
        };
        let Some((normal, depth)) = deepest(DVec2::ZERO) else { return pose };
        best = if depth < best.0 { (depth, pose) } else { best };
        let by = match deepest(normal * depth) {
            None => normal * depth,
            Some((other, its)) if normal.perp_dot(other).abs() < PARALLEL => {
                normal * (depth - its) / 2.0
            }
            Some((other, its)) => {
                DMat2::from_cols(normal, other).transpose().inverse() * DVec2::new(depth, its)
            }
        };
        let by = offset + by.clamp_length_max(2.0 * radius);
        pose = world.follow(Ray::new(pose, by, purpose, doors, 1000), |_| {}).pose;
    }
    best.1
}
