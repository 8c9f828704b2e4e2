//! Polygons as lists of corners, and cutting them at lines.

use std::f64::consts::TAU;

use glam::DVec2;

/// The points with `normal·p ≤ offset`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfPlane {
    /// Of unit length, pointing out. Zero holds the whole plane.
    pub normal: DVec2,
    pub offset: f64,
}

impl HalfPlane {
    /// What is on or left of the line from `a` to `b`; everything if they are one point.
    #[cfg(feature = "gpu")]
    pub fn left_of([a, b]: [DVec2; 2]) -> Self {
        let normal = (a - b).perp().normalize_or_zero();
        // The nearer end gives the more exact offset.
        let on_line = if a.length_squared() < b.length_squared() { a } else { b };
        Self { normal, offset: normal.dot(on_line) }
    }

    /// How far outside `p` is; negative inside.
    pub fn excess(self, p: DVec2) -> f64 {
        self.normal.dot(p) - self.offset
    }

    /// The points that an invertible map takes into it.
    #[cfg(feature = "gpu")]
    pub fn before(self, map: &glam::DAffine2) -> Self {
        let normal = map.matrix2.transpose() * self.normal;
        let scale = normal.length_recip();
        Self { normal: normal * scale, offset: -self.excess(map.translation) * scale }
    }

    /// The least and the most by which these points are outside.
    #[cfg(feature = "gpu")]
    pub fn excesses(self, points: &[DVec2]) -> [f64; 2] {
        let excesses = points.iter().map(|&point| self.excess(point));
        excesses.fold([f64::INFINITY, f64::NEG_INFINITY], |[least, most], excess| {
            [if excess < least { excess } else { least }, if excess > most { excess } else { most }]
        })
    }

    #[cfg(feature = "gpu")]
    pub fn grown(self, by: f64) -> Self {
        Self { offset: self.offset + by, ..self }
    }
}

/// The sides of a closed polygon.
pub(crate) fn edges(corners: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone + '_ {
    let next = corners.iter().skip(1).chain(corners.first());
    corners.iter().zip(next).map(|(&a, &b)| [a, b])
}

/// By the even-odd rule. A point on a side that two polygons share is in just one of them.
pub(crate) fn encloses(corners: &[DVec2], point: DVec2) -> bool {
    let passes = |&[a, b]: &[DVec2; 2]| {
        let rises = b.y > point.y;
        let [low, high] = if rises { [a, b] } else { [b, a] };
        rises != (a.y > point.y) && super::orient(low, high, point) > 0.0
    };
    edges(corners).filter(passes).count() % 2 == 1
}

/// Positive for an anticlockwise polygon.
pub(crate) fn area(corners: &[DVec2]) -> f64 {
    edges(corners).map(|[a, b]| (a - corners[0]).perp_dot(b - corners[0])).sum::<f64>() / 2.0
}

/// The corners of a regular polygon on a circle, anticlockwise from its rightmost point.
pub(crate) fn circle(at: DVec2, radius: f64, sides: usize) -> impl Iterator<Item = DVec2> {
    // Quarter turns are made exactly, so that the polygon is as symmetric as the circle.
    let quarter = sides.div_ceil(4);
    (0..quarter * 4).map(move |i| {
        let turn = super::direction(TAU * (i % quarter) as f64 / (quarter * 4) as f64);
        at + [turn, turn.perp(), -turn, -turn.perp()][i / quarter] * radius
    })
}

/// Keeps the part of a convex polygon that is inside `keep`.
///
/// Two polygons that share a side get the very same cut point on it, so no crack opens.
#[cfg(feature = "gpu")]
pub(crate) fn cut(polygon: &mut Vec<DVec2>, keep: HalfPlane) {
    if polygon.iter().all(|&p| keep.excess(p) <= 0.0) {
        return;
    }
    let count = polygon.len();
    for i in 0..count {
        let (a, b) = (polygon[i], polygon[(i + 1) % count]);
        let (out_a, out_b) = (keep.excess(a), keep.excess(b));
        if out_a <= 0.0 {
            polygon.push(a);
        }
        if out_a < 0.0 && out_b > 0.0 {
            polygon.push(a + (b - a) * (out_a / (out_a - out_b)));
        } else if out_b < 0.0 && out_a > 0.0 {
            polygon.push(b + (a - b) * (out_b / (out_b - out_a)));
        }
    }
    polygon.drain(..count);
}

/// How wide a convex quadrilateral is across its longer diagonal.
#[cfg(feature = "gpu")]
pub(crate) fn width([a, b, c, d]: [DVec2; 4]) -> f64 {
    let longest = a.distance_squared(c).max(b.distance_squared(d));
    if longest > 0.0 { (c - a).perp_dot(d - b).abs() / longest.sqrt() } else { 0.0 }
}

/// Each corner of a convex polygon, with the step that moves both its sides out by 1. A sharp
/// corner is given twice, with its tip cut off. Side `i` begins at corner `i`.
#[cfg(feature = "gpu")]
pub(crate) fn outwards<'a>(
    corners: &'a [DVec2],
    sides: &'a [HalfPlane],
) -> impl Iterator<Item = (DVec2, DVec2)> + 'a {
    let before = sides.last().into_iter().chain(sides);
    corners.iter().zip(before.zip(sides)).flat_map(|(&corner, (before, after))| {
        let (a, b) = (before.normal, after.normal);
        let (steps, count) = match a.dot(b) {
            cosine if cosine > -0.3 => ([(a + b) / (1.0 + cosine); 2], 1),
            _ => ([a + a.perp(), b - b.perp()], 2),
        };
        steps.into_iter().take(count).map(move |step| (corner, step))
    })
}
