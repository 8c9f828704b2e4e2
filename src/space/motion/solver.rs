//! The sliding rule, and when a moving circle first touches things. All in view space.

use glam::DVec2;

/// Motion into a contact that is smaller than this is rounding.
const ROUNDING: f64 = 1e-12;

/// The velocity nearest to `wish`, a unit vector, that goes deeper into no contact, or `None` if
/// the body is wedged. Each normal is a unit vector from a contact toward the body.
pub(crate) fn slide(wish: DVec2, normals: &[DVec2]) -> Option<DVec2> {
    let allowed = |direction| normals.iter().all(|normal| normal.dot(direction) >= -ROUNDING);
    if allowed(wish) {
        return Some(wish);
    }
    // In the plane the answer runs along the contact that is met most squarely.
    let pushed = normals.iter().filter(|normal| normal.dot(wish) < 0.0);
    let (normal, speed) = (pushed.map(|normal| (normal, normal.perp_dot(wish))))
        .min_by(|a, b| (a.1.abs() + a.0.dot(wish)).total_cmp(&(b.1.abs() + b.0.dot(wish))))?;
    (speed.abs() > ROUNDING && allowed(normal.perp() * speed.signum()))
        .then(|| normal.perp() * speed)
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
