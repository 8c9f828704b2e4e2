//! The sliding rule, and when a moving circle first touches things. All in view space.

use glam::DVec2;

/// Motion into a contact that is smaller than this is rounding.
const ROUNDING: f64 = 1e-12;

/// The velocity nearest to `wish`, a unit vector, that goes deeper into no contact. Each normal is
/// a unit vector from a contact toward the body.
pub(crate) fn slide(wish: DVec2, normals: &[DVec2]) -> DVec2 {
    let allowed =
        |velocity: &DVec2| normals.iter().all(|normal| normal.dot(*velocity) >= -ROUNDING);
    if allowed(&wish) {
        return wish;
    }
    // In the plane the answer runs along one contact, or the body is wedged.
    let pushed = normals.iter().filter(|normal| normal.dot(wish) < 0.0);
    let along = pushed.map(|normal| normal.perp() * normal.perp_dot(wish));
    along
        .filter(|velocity| velocity.length() > ROUNDING)
        .find(|v| allowed(&v.normalize()))
        .unwrap_or_default()
}

/// When a circle at the origin, which does not yet hold `point`, first does; infinite for never.
pub(crate) fn time_to_point(point: DVec2, velocity: DVec2, radius: f64) -> f64 {
    let speed = velocity.length();
    let (ahead, aside) = (point.dot(velocity) / speed, point.perp_dot(velocity).abs() / speed);
    if ahead <= 0.0 || aside >= radius {
        return f64::INFINITY;
    }
    (ahead - ((radius - aside) * (radius + aside)).sqrt()).max(0.0) / speed
}

/// When a circle at the origin first touches a segment between its ends; infinite for never.
/// `normal` is the segment's, toward the origin.
pub(crate) fn time_to_face([a, b]: [DVec2; 2], normal: DVec2, velocity: DVec2, radius: f64) -> f64 {
    let (gap, closing) = (-normal.dot(a) - radius, -normal.dot(velocity));
    if gap < 0.0 || closing <= 0.0 {
        return f64::INFINITY;
    }
    let time = gap / closing;
    let (centre, along) = (velocity * time, normal.perp());
    if (a - centre).dot(along) * (b - centre).dot(along) <= 0.0 { time } else { f64::INFINITY }
}
