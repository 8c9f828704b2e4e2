//! A player who starts in a wall or a solid.

use glam::DVec2;

use super::words::written;
use crate::assets::Diagnostic;
use crate::geometry::nearest;
use crate::space::motion::step_aside;
use crate::space::sight::{End, Query, Sight};
use crate::world::{Part, Purpose, World};

/// A body that rests against a wall may be this much of its radius from it.
const RESTING: f64 = 1.0 - 1.0 / 250.0;
const BUDGET: usize = 20_000;

pub(super) fn warning(world: &World) -> Option<Diagnostic> {
    let (player, eye) = (&world.player, world.start());
    let room = &world.rooms[eye.room];
    let in_solid =
        world.scenery[eye.room].shapes.iter().any(|shape| shape.solid && shape.holds(eye.at));
    let fault = if in_solid { "inside a solid" } else { overlap(world)? };
    let message =
        format!("the player starts {fault}, at {} in `{}`", written(player.at), room.name);
    // A level with no `player` table has only its first room to point at.
    let span = if player.span.is_empty() { &room.span } else { &player.span };
    Some(
        Diagnostic::warning("start", span.clone(), message)
            .help("set `at` under `[player]` to a point with room for the player's `radius`"),
    )
}

fn overlap(world: &World) -> Option<&'static str> {
    let (radius, eye) = (world.player.radius, world.start());
    // From the centre itself, a wall that points straight at it would not be seen.
    [eye, step_aside(world, eye, &[], radius * 1e-6).0].into_iter().find_map(|eye| {
        let (range, mut sight) = (DVec2::splat(radius), Sight::default());
        sight.unfold(
            world,
            Query { eye, range, purpose: Purpose::Motion, doors: &[], budget: BUDGET },
        );
        sight.wedges.iter().find_map(|wedge| {
            let End::Blocked(segment) = wedge.end else { return None };
            let room = &world.rooms[sight.views[wedge.view as usize].room];
            let overlaps = nearest(wedge.far_ends(), DVec2::ZERO).length() < radius * RESTING;
            overlaps.then(|| match room.segments[segment as usize].part {
                Part::Solid(_) => "partly inside a solid",
                Part::Door(_) => "inside a door",
                Part::Portal(_) => "inside a portal side that is in no link, and so is a wall",
                Part::Wall(_) | Part::Glass(_) | Part::Curtain(_) => "inside a wall",
            })
        })
    })
}
