//! The instances from which the vertex shader makes floors, shadows and the sides of solids.

use glam::{DAffine2, DVec2};

use super::list::WedgeInstance;
use super::scenery::Material;
use super::tessellator::{ViewMap, to_local};
use crate::geometry::{HalfPlane, circle, edges};
use crate::level::Side;
use crate::scene::Kind;
use crate::space::sight::{End, Sight, View, Wedge};
use crate::world::{Part, Segment, World};

/// A wedge thinner than this many pixels is left out: its neighbours overlap far more than that.
const SLIVER: f64 = 1e-5;
/// The same for a shadow. Grown by the overlap, a thinner one would show as a dotted line.
const HAIRLINE: f64 = 1.0 / 128.0;
const HORIZON_SIDES: usize = 256;

/// Whether the wedge with these corners has any width to speak of.
pub(super) fn shows(corners: [DVec2; 4], pixel: f64) -> bool {
    is_wider(corners, SLIVER * pixel)
}

fn is_wider([near_low, far_low, far_high, near_high]: [DVec2; 4], width: f64) -> bool {
    let diagonals = [far_high - near_low, near_high - far_low];
    let longest = diagonals[0].length_squared().max(diagonals[1].length_squared());
    diagonals[0].perp_dot(diagonals[1]).powi(2) > width.powi(2) * longest
}

/// The side of the segment that ends a wedge from which it is seen.
fn seen_from(segment: &Segment, wedge: &Wedge, view: &View) -> Side {
    let along = view.frame * (segment.ends[1] - segment.ends[0]);
    let reversed = along.dot(wedge.far[1] - wedge.far[0]) < 0.0;
    if reversed == view.is_mirrored() { Side::Left } else { Side::Right }
}

fn instance(
    rays: [DVec2; 2],
    corners: [DVec2; 4],
    view_map: &ViewMap,
    material: &Material,
    to_local: DAffine2,
) -> WedgeInstance {
    let [low, high] = rays.map(|ray| ray.normalize());
    let pair = |a: DVec2, b: DVec2| [a.x, a.y, b.x, b.y].map(|number| number as f32);
    WedgeInstance {
        rays: pair(low, high),
        reach: [
            corners[0].dot(low),
            corners[3].dot(high),
            corners[1].dot(low),
            corners[2].dot(high),
        ]
        .map(|distance| distance as f32),
        to_room: pair(view_map.to_room.x_axis, view_map.to_room.y_axis),
        to_pattern: pair(to_local.x_axis, to_local.y_axis),
        shifts: pair(view_map.to_room.translation, to_local.translation),
        style: view_map.style(material),
    }
}

pub(super) fn floor(
    wedge: &Wedge,
    corners: [DVec2; 4],
    view_map: &ViewMap,
    material: &Material,
) -> WedgeInstance {
    instance(
        wedge.rays,
        corners,
        view_map,
        material,
        to_local(material, view_map.to_room, corners[0]),
    )
}

/// What stands on the line `wall`, which has the eye on its left.
fn standing(
    rays: [DVec2; 2],
    corners: [DVec2; 4],
    view_map: &ViewMap,
    material: &Material,
    wall: [DVec2; 2],
) -> WedgeInstance {
    let HalfPlane { normal, offset } = HalfPlane::left_of(wall);
    WedgeInstance {
        to_pattern: [-normal.x, -normal.y, offset, 0.0].map(|number| number as f32),
        ..instance(rays, corners, view_map, material, DAffine2::IDENTITY)
    }
}

pub(super) fn shadows(
    world: &World,
    sight: &Sight,
    pixel: f64,
) -> impl Iterator<Item = WedgeInstance> {
    sight.wedges.iter().filter(|wedge| wedge.is_stopped()).filter_map(move |wedge| {
        let (view, corners) = (&sight.views[wedge.view as usize], sight.shadow(wedge));
        let (kind, color) = match wedge.end {
            End::Blocked(segment) => {
                let segment = &world.rooms[view.room].segments[segment as usize];
                let kind = match segment.part {
                    Part::Solid(_) => Kind::Solid,
                    _ if segment.inside == Some(seen_from(segment, wedge, view)) => Kind::Solid,
                    Part::Door(_) => Kind::Door,
                    Part::Curtain(_) => Kind::Curtain,
                    _ => Kind::Wall,
                };
                (kind, segment.color)
            }
            _ => (Kind::Void, world.style.shadow),
        };
        let material = Material::plain(kind, color.to_rgba());
        is_wider(corners, HAIRLINE * pixel)
            .then(|| standing(wedge.rays, corners, &ViewMap::new(view, 0.0), &material, wedge.far))
    })
}

/// The near sides of solids, from sight that stops at them. Each rises from its foot to
/// `1 + height` times as far from the eye.
pub(super) fn sides(
    world: &World,
    sight: &Sight,
    height: f64,
    pixel: f64,
) -> impl Iterator<Item = WedgeInstance> {
    sight.wedges.iter().filter_map(move |wedge| {
        let End::Blocked(segment) = wedge.end else { return None };
        let view = &sight.views[wedge.view as usize];
        let segment = &world.rooms[view.room].segments[segment as usize];
        let [low, high] = wedge.far_ends();
        let corners = [low, low * (1.0 + height), high * (1.0 + height), high];
        (matches!(segment.part, Part::Solid(_))
            && segment.inside != Some(seen_from(segment, wedge, view))
            && shows(corners, pixel))
        .then(|| {
            let material = Material::plain(Kind::Side, segment.color.to_rgba());
            standing(wedge.rays, corners, &ViewMap::new(view, 0.0), &material, wedge.far)
        })
    })
}

/// Shadow over everything further than `horizon` from the eye.
pub(super) fn beyond(world: &World, horizon: f64, range: DVec2) -> Vec<WedgeInstance> {
    let material = Material::plain(Kind::Void, world.style.shadow.to_rgba());
    let ring: Vec<_> = circle(DVec2::ZERO, 1.0, HORIZON_SIDES).collect();
    let outside = 1.01 * range.length().max(horizon);
    let wedge = |[a, b]: [DVec2; 2]| {
        let corners = [a * horizon, a * outside, b * outside, b * horizon];
        standing([a, b], corners, &ViewMap::OVERLAY, &material, [corners[0], corners[3]])
    };
    edges(&ring).map(wedge).collect()
}
