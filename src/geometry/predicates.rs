//! Points against lines and segments, and the scales of a matrix.

use glam::{DMat2, DVec2};

/// Positive if `c` is left of the line from `a` to `b`. The sign is exact.
pub(crate) fn orient(a: DVec2, b: DVec2, c: DVec2) -> f64 {
    let coord = |p: DVec2| robust::Coord { x: p.x, y: p.y };
    robust::orient2d(coord(a), coord(b), coord(c))
}

/// Where `p` projects on the line through a segment: 0 at its start and 1 at its end.
/// A segment of no length gives 0.
pub(crate) fn project([a, b]: [DVec2; 2], p: DVec2) -> f64 {
    let length_squared = a.distance_squared(b);
    if length_squared > 0.0 { (p - a).dot(b - a) / length_squared } else { 0.0 }
}

/// The point at `t` along a segment, exactly its end at 0 and at 1.
pub(crate) fn along([a, b]: [DVec2; 2], t: f64) -> DVec2 {
    if t < 0.5 { a + (b - a) * t } else { b + (a - b) * (1.0 - t) }
}

/// The point of a segment that is nearest to `p`.
pub(crate) fn nearest(segment: [DVec2; 2], p: DVec2) -> DVec2 {
    along(segment, project(segment, p).clamp(0.0, 1.0))
}

/// Where along `segment` the line through `line` crosses it, kept within its ends.
pub(crate) fn crossing(segment: [DVec2; 2], [p, q]: [DVec2; 2]) -> f64 {
    let [from, to] = segment.map(|end| orient(p, q, end));
    if from == to { 0.0 } else { (from / (from - to)).clamp(0.0, 1.0) }
}

/// The least and the most that a matrix scales any direction.
pub(crate) fn scales(matrix: DMat2) -> [f64; 2] {
    let [a, c, b, d] = matrix.to_cols_array();
    let most = (DVec2::new(a + d, c - b).length() + DVec2::new(a - d, c + b).length()) / 2.0;
    [if most > 0.0 { matrix.determinant().abs() / most } else { 0.0 }, most]
}

/// From 0 to a half turn.
pub(crate) fn angle_between(a: DVec2, b: DVec2) -> f64 {
    pxfm::f_atan2(a.perp_dot(b).abs(), a.dot(b))
}

/// A point in a form that can be hashed, in which zero has no sign.
#[cfg(feature = "app")]
pub(crate) fn point_key(point: DVec2) -> [u64; 2] {
    (point + 0.0).to_array().map(f64::to_bits)
}

/// The unit vector at an angle. Unlike `DVec2::from_angle`, it has the same bits on every platform.
pub(crate) fn direction(angle: f64) -> DVec2 {
    let (sin, cos) = pxfm::f_sincos(angle);
    DVec2::new(cos, sin)
}
