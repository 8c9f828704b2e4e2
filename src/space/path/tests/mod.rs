mod bodies;
mod cases;
mod chasers;
mod random;

use glam::{DMat2, DVec2};

use super::{Path, PathFinder};
use crate::space::{Obstacles, Space};
use crate::world::{Pose, World};

fn pose(world: &World, room: &str, at: impl Into<DVec2>) -> Pose {
    world.pose(world.room(room).unwrap(), at.into(), DMat2::IDENTITY).unwrap()
}

/// The path for a point, once rays along its moves are seen to lead to the goal.
#[track_caller]
fn checked(finder: &mut PathFinder, space: Space<'_>, from: Pose, to: Pose) -> Option<Path> {
    let path = finder.find(space, from, to, 0.0).unwrap()?;
    let end = path.moves.iter().fold(from, |pose, &by| {
        let cast = space.cast(pose, by, Obstacles::Hard).unwrap();
        assert!(by.length() - cast.distance <= 1e-12 * path.length, "{cast:?} on {path:?}");
        cast.pose
    });
    // A goal on a portal may be come to on either side, so it is looked for a little way round.
    let miss = 1e-7 * path.length.max(1.0);
    let mut tries = [0.0, 0.3, 2.4, 4.5].into_iter().map(|angle: f64| {
        let by = DVec2::from_angle(angle) * miss * angle.min(0.1);
        space.cast(end, by, Obstacles::Hard).unwrap().pose
    });
    let is_there = |it: Pose| it.room == to.room && (it.frame * (it.at - to.at)).length() <= miss;
    assert!(tries.any(is_there), "{path:?} ends at {end:?}, not {to:?}");
    Some(path)
}

#[track_caller]
fn assert_shortest(world: &World, from: Pose, to: Pose, length: f64) -> Path {
    let path = checked(&mut PathFinder::new(), world.into(), from, to).unwrap();
    assert!(
        path.shortest && (path.length - length).abs() <= 1e-8 * length,
        "{path:?}, not {length}"
    );
    path
}
