//! The outlines of Tiled's objects, and their union.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2, dvec2};
use i_overlay::core::{fill_rule::FillRule, overlay::IntOverlayOptions, simplify::Simplify};
use i_overlay::i_float::int::point::IntPoint;
use tiled::{ObjectData, ObjectShape};

use crate::geometry;

/// Coordinates are rounded to one part in this many of a unit, so that edges which meet in the
/// map meet exactly, even after a turn.
pub(super) const GRID: f64 = 1e6;
const ELLIPSE_SIDES: usize = 32;

pub(super) type Ring = Vec<DVec2>;
/// An outer ring and then its holes.
pub(super) type Polygon = Vec<Ring>;

pub(super) enum Geometry {
    Point,
    Line(Vec<DVec2>),
    Area(Ring),
}

/// The number as the file spells it: 0.1, not 0.10000000149.
pub(super) fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or(f64::NAN)
}

pub(super) fn vector(x: f32, y: f32) -> DVec2 {
    dvec2(decimal(x), decimal(y))
}

/// From an object's own pixels to its layer's.
pub(super) fn placement(object: &ObjectData) -> DAffine2 {
    DAffine2::from_angle_translation(
        decimal(object.rotation).to_radians(),
        vector(object.x, object.y),
    )
}

pub(super) fn rectangle(size: DVec2) -> Ring {
    vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
}

/// A shape's outline, carried by `map`.
pub(super) fn figure(shape: &ObjectShape, map: DAffine2) -> Geometry {
    let listed = |points: &[(f32, f32)]| points.iter().map(|&(x, y)| vector(x, y)).collect();
    let ring = match *shape {
        ObjectShape::Point(..) => return Geometry::Point,
        ObjectShape::Polyline { ref points } => return Geometry::Line(carry(listed(points), map)),
        ObjectShape::Polygon { ref points } => listed(points),
        ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
            rectangle(vector(width, height))
        }
        ObjectShape::Ellipse { width, height } => ellipse(vector(width, height) / 2.0),
        ObjectShape::Capsule { width, height } => capsule(vector(width, height) / 2.0),
    };
    let mut ring = carry(ring, map);
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    match ring.len() {
        0 | 1 => Geometry::Point,
        2 => Geometry::Line(ring),
        _ => Geometry::Area(ring),
    }
}

/// The points under `map`, on the grid, and with none twice in a row.
pub(super) fn carry(mut points: Vec<DVec2>, map: DAffine2) -> Vec<DVec2> {
    for point in &mut points {
        *point = (map.transform_point2(*point) * GRID).round() / GRID;
    }
    points.dedup();
    points
}

fn ellipse(half: DVec2) -> Ring {
    geometry::circle(DVec2::ONE, 1.0, ELLIPSE_SIDES).map(|corner| corner * half).collect()
}

fn capsule(half: DVec2) -> Ring {
    let radius = half.min_element();
    let axis = if half.x > half.y { DVec2::X } else { DVec2::Y };
    let steps = ELLIPSE_SIDES / 2;
    let cap = move |sign: f64| {
        (0..=steps).map(move |i| {
            let outward = DVec2::from_angle(PI * (i as f64 / steps as f64 - 0.5)).rotate(axis);
            half + sign * (half - radius + radius * outward)
        })
    };
    cap(1.0).chain(cap(-1.0)).collect()
}

/// What one ring encloses by the even-odd rule, as regions that do not cross themselves.
pub(super) fn untangle(ring: &Ring) -> Vec<Polygon> {
    simplify(std::slice::from_ref(ring), FillRule::EvenOdd)
}

/// The union of rings that came from `untangle`, whose winding tells outlines from holes.
pub(super) fn merge(rings: &[Ring]) -> Vec<Polygon> {
    simplify(rings, FillRule::NonZero)
}

fn simplify(rings: &[Ring], rule: FillRule) -> Vec<Polygon> {
    // What is clamped is far beyond the coordinate limit still, and is refused later.
    let whole = |x: f64| (x * GRID).round().clamp(-1e17, 1e17) as i64;
    let on_grid =
        |ring: &Ring| ring.iter().map(|p| IntPoint::new(whole(p.x), whole(p.y))).collect();
    let in_units = |ring: &Vec<IntPoint<i64>>| {
        ring.iter().map(|p| dvec2(p.x as f64, p.y as f64) / GRID).collect()
    };
    let rings: Vec<Vec<IntPoint<i64>>> = rings.iter().map(on_grid).collect();
    let regions = rings.simplify(rule, IntOverlayOptions::ogc());
    regions.iter().map(|region| region.iter().map(in_units).collect()).collect()
}

/// Whether a point is outside the region, and further than `margin` from its edges.
pub(super) fn is_clear(point: DVec2, region: &Polygon, margin: f64) -> bool {
    let mut edges = region.iter().flat_map(|ring| geometry::edges(ring));
    edges.all(|edge| geometry::nearest(edge, point).distance(point) > margin)
        && region.iter().filter(|ring| geometry::encloses(ring, point)).count() % 2 == 0
}
