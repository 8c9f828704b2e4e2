//! What the vertex shader makes floors, shadows and the sides of solids from.

use glam::{DAffine2, DVec2};

use super::batches::{Batches, Order};
use super::clip::{Hole, OVERHANG, SLIVER};
use super::figure::{Material, ViewMap};
use super::list::{Corner, Job, Source, Style, WedgeInstance};
use super::tessellator::Window;
use crate::geometry::{Bounds, HalfPlane, circle, edges, nearest, outwards, width};
use crate::level::Side;
use crate::render::look::Habits;
use crate::scene::{Kind, Scene};
use crate::space::sight::{End, Sight, View, Wedge};
use crate::world::{Part, Segment, World};

/// A shadow thinner than this many pixels is left out. Grown by the overlap, it would show as a
/// dotted line.
const HAIRLINE: f64 = 1.0 / 128.0;
const HORIZON_SIDES: usize = 256;

/// The side of the segment that ends a wedge from which it is seen.
fn seen_from(segment: &Segment, wedge: &Wedge, view: &View) -> Side {
    let along = view.frame * (segment.ends[1] - segment.ends[0]);
    let reversed = along.dot(wedge.far[1] - wedge.far[0]) < 0.0;
    if reversed == view.is_mirrored() { Side::Left } else { Side::Right }
}

fn instance(rays: [DVec2; 2], corners: [DVec2; 4], style: Style) -> WedgeInstance {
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
        style,
    }
}

fn corner(at: DVec2, outward: DVec2, style: Style) -> Corner {
    Corner { view: at.as_vec2().into(), outward: outward.as_vec2().into(), height: 0.0, style }
}

fn floor_style(window: &Window<'_>, material: &Material, around: Bounds) -> Style {
    window.map.style(material, material.local_map(window.map.to_room, around.centre()))
}

fn add_floor(
    batches: &mut Batches,
    window: &Window<'_>,
    material: &Material,
    (job, source): (Job, Source),
    first: usize,
) {
    let end = if source == Source::Wedges { batches.wedges.len() } else { batches.indices.len() };
    let room = if material.image.is_some() { window.map.room } else { 0 };
    batches.add(window.map.draw(job, source, material, [first, end]), Order { run: 0, room });
}

/// Adds a view's wedges. Those that join are one polygon, which has fewer edges to rasterise, unless
/// they must stay `apart`.
pub(super) fn floors(
    batches: &mut Batches,
    window: &Window<'_>,
    material: &Material,
    job: Job,
    apart: bool,
) {
    let tiling = window.tiling;
    let joins = !apart && window.tiles.iter().any(|tile| tiling.wedges_of(tile).len() > 1);
    let (source, first) = match joins {
        true => (Source::Corners, batches.indices.len()),
        false => (Source::Wedges, batches.wedges.len()),
    };
    for tile in window.tiles.iter().filter(|tile| tile.bounds.meets(window.bounds)) {
        let style = floor_style(window, material, tile.bounds);
        if joins {
            let corners = outwards(tiling.corners(tile), tiling.sides(tile));
            batches.polygon(corners.map(|(at, outward)| corner(at, outward, style)));
        } else {
            let wedges = tiling.wedges_of(tile).iter();
            batches
                .wedges
                .extend(wedges.map(|(wedge, corners)| instance(wedge.rays, *corners, style)));
        }
    }
    let unpainted = Material::plain(Kind::Floor, material.rgba);
    add_floor(
        batches,
        window,
        if job == Job::Mask { &unpainted } else { material },
        (job, source),
        first,
    );
}

/// Adds the floor of a view that is already masked, less a hole.
pub(super) fn floor_beneath(
    batches: &mut Batches,
    window: &Window<'_>,
    material: &Material,
    hole: &mut Hole,
    pixel: f64,
    polygon: &mut Vec<DVec2>,
) {
    let first = batches.indices.len();
    for tile in window.tiles_meeting(window.bounds) {
        let style = floor_style(window, material, tile.bounds);
        tile.grown(OVERHANG * pixel, polygon);
        window.screen.cut(polygon);
        hole.pieces(polygon, |piece| {
            batches.polygon(piece.iter().map(|&at| corner(at, DVec2::ZERO, style)))
        });
    }
    add_floor(batches, window, material, (Job::FloorsBeneath, Source::Corners), first);
}

/// Adds one floor of a plain colour over the whole picture.
pub(super) fn ground(batches: &mut Batches, screen: Bounds, material: &Material) {
    let (map, first) = (ViewMap::OVERLAY, batches.indices.len());
    let style = map.style(material, DAffine2::IDENTITY);
    batches.polygon(screen.corners().into_iter().map(|at| corner(at, DVec2::ZERO, style)));
    let draw = map.draw(Job::Ground, Source::Corners, material, [first, batches.indices.len()]);
    batches.add(draw, Order::default());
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
    let to_local = [-normal.x, -normal.y, offset, 0.0].map(|number| number as f32);
    instance(rays, corners, Style { to_local, ..view_map.style(material, DAffine2::IDENTITY) })
}

/// The part of a shadow in which the default look draws the wall. The rest is the backdrop.
fn wall_of(shadow: [DVec2; 4], height: f64, view: f64, pixel: f64) -> [DVec2; 4] {
    let [low, rim_low, rim_high, high] = shadow;
    let distance = nearest([low, high], DVec2::ZERO).length();
    // The wall's face and top, and their smoothed edge at its widest.
    let rise = 1.0 + 1.2 * height + (0.006 * view + 11.0 * pixel) / distance;
    let is_short = |end: DVec2, rim: DVec2| end.length() * rise < 2.0 * rim.length();
    let saves = |end: DVec2, rim: DVec2| end.length() * rise < rim.length();
    match is_short(low, rim_low)
        && is_short(high, rim_high)
        && (saves(low, rim_low) || saves(high, rim_high))
    {
        true => [low, low * rise, high * rise, high],
        false => shadow,
    }
}

pub(super) fn shadows(
    scene: &Scene<'_>,
    sight: &Sight,
    look: Habits,
    pixel: f64,
) -> impl Iterator<Item = WedgeInstance> {
    let world = scene.world;
    sight.wedges.iter().filter(|wedge| wedge.is_stopped()).filter_map(move |wedge| {
        let (view, whole) = (&sight.views[wedge.view as usize], sight.shadow(wedge));
        let corners = match look.default_shadow {
            true => wall_of(whole, look.wall_height, scene.view, pixel),
            false => whole,
        };
        let material = match standing_at(world, view, wedge) {
            Some(segment) => {
                let kind = match segment.part {
                    Part::Solid(_) => Kind::Solid,
                    _ if segment.inside == Some(seen_from(segment, wedge, view)) => Kind::Solid,
                    Part::Door(_) => Kind::Door,
                    Part::Curtain(_) => Kind::Curtain,
                    _ => Kind::Wall,
                };
                material_of(world, view, segment, kind)
            }
            None => Material::plain(Kind::Void, world.style.shadow.to_rgba()),
        };
        (width(whole) > HAIRLINE * pixel)
            .then(|| standing(wedge.rays, corners, &ViewMap::new(view, 0), &material, wedge.far))
    })
}

fn material_of(world: &World, view: &View, segment: &Segment, kind: Kind) -> Material {
    let item = world.items.of_part(view.room, segment.part);
    Material { item, ..Material::plain(kind, segment.color.to_rgba()) }
}

/// What stops a wedge, unless that has no height, as a hidden solid has none.
fn standing_at<'a>(world: &'a World, view: &View, wedge: &Wedge) -> Option<&'a Segment> {
    let End::Blocked(segment) = wedge.end else { return None };
    let segment = &world.rooms[view.room].segments[segment as usize];
    let shapes = &world.scenery[view.room].shapes;
    (!matches!(segment.part, Part::Solid(shape) if shapes[shape as usize].hidden))
        .then_some(segment)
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
        let view = &sight.views[wedge.view as usize];
        let segment = standing_at(world, view, wedge)?;
        let [low, high] = wedge.far_ends();
        let corners = [low, low * (1.0 + height), high * (1.0 + height), high];
        (matches!(segment.part, Part::Solid(_))
            && segment.inside != Some(seen_from(segment, wedge, view))
            && width(corners) > SLIVER * pixel)
            .then(|| {
                let material = material_of(world, view, segment, Kind::Side);
                standing(wedge.rays, corners, &ViewMap::new(view, 0), &material, wedge.far)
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
