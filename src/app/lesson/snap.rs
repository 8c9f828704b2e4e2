//! The middle of a thing, or the corner, that is drawn next to the pointer.

use glam::DVec2;

use super::line::MOST_CROSSINGS;
use crate::level::Outline;
use crate::scene::Scene;
use crate::space::sight::{Query, Sight};
use crate::world::{Part, Pose, Purpose, Ray, Stop};

/// The wedges that looking round the pointer may take, and the points that may be tried.
const BUDGET: usize = 200;
const MOST_TRIED: usize = 32;
/// A line stops short of a point by this share of the reach, so that its side of a wall is known.
const SHORT: f64 = 1e-6;
/// A corner wins over a middle that is nearer by this share of the reach, such as its own marker's.
const CORNERS_LEAD: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Snap {
    Middle,
    Corner,
}

/// The nearest such point that the eye sees. `under` is the place under the pointer, and `reach` is
/// in view units.
pub(super) fn snap(scene: &Scene<'_>, under: Pose, reach: f64) -> Option<(Pose, Snap)> {
    if reach <= 0.0 {
        return None;
    }
    let (range, purpose, doors) = (DVec2::splat(reach), Purpose::Extent, scene.doors());
    let mut sight = Sight::default();
    sight.unfold(scene.world, Query { eye: under, range, purpose, doors, budget: BUDGET });
    let mut near = Vec::new();
    for view in &sight.views {
        let middles = middles(scene, view.room).map(|at| (at, Snap::Middle, 0.0));
        let corners = corners(scene, view.room).map(|at| (at, Snap::Corner, CORNERS_LEAD));
        near.extend(middles.chain(corners).filter_map(|(at, kind, lead)| {
            let by = view.to_view(at);
            (by.length() <= reach).then(|| (by.length() / reach - lead, view.room, at, by, kind))
        }));
    }
    near.sort_by(|a, b| a.0.total_cmp(&b.0));
    let is_in_sight = seen(scene, scene.eye, scene.pointer).is_some();
    near.into_iter().take(MOST_TRIED).find_map(|(_, room, at, by, kind)| {
        // A view has all of its room, of which only a part may show.
        let arrival = |from, by: DVec2| {
            let end = seen(scene, from, by - by.clamp_length_max(SHORT * reach))?;
            let miss = (end.frame * (end.at - at)).length();
            (end.room == room && miss < 2.0 * SHORT * reach).then_some(end)
        };
        // The eye's line may graze a corner on its way, and then the pointer's decides.
        let end = arrival(scene.eye, scene.pointer + by)
            .or_else(|| arrival(under, by).filter(|_| is_in_sight))?;
        let exact = scene.world.place(room, at, end.frame);
        Some((if exact.at == at { exact } else { end }, kind))
    })
}

fn seen(scene: &Scene<'_>, from: Pose, by: DVec2) -> Option<Pose> {
    let ray = Ray::new(from, by, Purpose::Opaque, scene.doors(), MOST_CROSSINGS);
    let trip = scene.world.follow(ray, |_| {});
    (trip.stop == Stop::Arrived).then_some(trip.pose)
}

/// Of a room's sprites, circles, plates, goals, balls and pick-ups.
fn middles<'a>(scene: &Scene<'a>, room: usize) -> impl Iterator<Item = DVec2> + use<'a> {
    let (scenery, objects) = (&scene.world.scenery[room], &scene.world.objects[room]);
    let shapes = scenery.shapes.iter().filter(|shape| !shape.hidden).map(|shape| &shape.outline);
    let areas = (shapes.filter(|outline| is_round(outline)))
        .chain(objects.plates.iter().map(|plate| &plate.area))
        .chain(objects.goals.iter().map(|goal| &goal.area));
    let bodies = scene.game().into_iter().flat_map(|(game, _)| {
        let pickups = game.rules.pickups.all.iter().filter(|pickup| !pickup.is_taken);
        pickups.map(|pickup| game.bodies[pickup.body].pose).chain(game.balls())
    });
    (scenery.sprites.iter().map(|sprite| sprite.at))
        .chain(areas.map(|area| area.bounds().centre()))
        .chain(bodies.filter(move |pose| pose.room == room).map(|pose| pose.at))
}

/// Of a room's walls, doors, portals and solids, but for the many that stand for a circle.
fn corners<'a>(scene: &Scene<'a>, room: usize) -> impl Iterator<Item = DVec2> + use<'a> {
    let shapes = &scene.world.scenery[room].shapes;
    let straight = scene.world.rooms[room].segments.iter().filter(|segment| {
        !matches!(segment.part, Part::Solid(shape) if is_round(&shapes[shape as usize].outline))
    });
    straight.flat_map(|segment| segment.ends)
}

fn is_round(outline: &Outline) -> bool {
    matches!(outline, Outline::Circle { .. })
}
