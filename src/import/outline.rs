//! The outlines of Tiled's objects.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2, I64Vec2};

use super::tiled::{Object, Shape};
use crate::assets::limits;
use crate::geometry;

/// Coordinates are rounded to one part in this many of a unit, so that edges which meet in the
/// map meet exactly, even after a turn.
pub(super) const GRID: f64 = 1e6;
const ELLIPSE_SIDES: usize = 32;
pub(super) const TOO_FAR: &str = "what lies beyond the coordinate limit of ±1,000,000";

pub(super) type Ring = Vec<DVec2>;
/// An outer ring and then its holes.
pub(super) type Polygon = Vec<Ring>;

#[derive(Clone)]
pub(super) enum Geometry {
    Point,
    Line(Vec<DVec2>),
    Area(Ring),
}

impl Geometry {
    pub fn is_within_limit(&self) -> bool {
        let (Self::Line(points) | Self::Area(points)) = self else { return true };
        points.iter().copied().all(limits::holds)
    }
}

pub(super) fn rectangle(size: DVec2) -> Ring {
    vec![DVec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)]
}

/// An object's outline in its own pixels, carried by `map`.
pub(super) fn figure(Object { shape, size, .. }: &Object, map: DAffine2) -> Geometry {
    let ring = match shape {
        Shape::Point | Shape::Unknown => return Geometry::Point,
        Shape::Polyline(points) => return Geometry::Line(carry(points.to_vec(), map)),
        Shape::Polygon(points) => points.to_vec(),
        Shape::Rectangle | Shape::Text { .. } | Shape::Tile(_) => rectangle(*size),
        Shape::Ellipse => ellipse(size / 2.0),
        Shape::Capsule => capsule(size / 2.0),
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

/// What is clamped is far beyond the coordinate limit still, and is left out later.
pub(super) fn on_grid(point: DVec2) -> I64Vec2 {
    (point * GRID).round().map(|x| x.clamp(-1e17, 1e17)).as_i64vec2()
}
