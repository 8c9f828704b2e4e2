//! Two discs that meet, and a disc that meets walls. All is in the view of the first.

use glam::{DAffine2, DMat2, DVec2};

use crate::geometry::ellipse;
use crate::space::motion::{slide, time_to_point};

/// Motion into a contact that is a smaller share of the speeds than this is rounding.
const ROUNDING: f64 = 1e-12;
/// Between walls that meet sharply there is one bounce after another, all at once.
const MOST_BOUNCES: usize = 64;

/// Another body at one instant.
pub(super) struct Approach {
    /// From the unit disc to where it lies.
    pub ellipse: DAffine2,
    /// Its radius, or 0 if it is not round.
    pub round: f64,
    /// Its velocity, less that of the first.
    pub velocity: DVec2,
}

impl Approach {
    /// How far it is from the first's centre, and the unit normal toward that.
    pub fn distance(&self) -> (f64, DVec2) {
        if self.round > 0.0 {
            let (way, length) = (-self.ellipse.translation).normalize_and_length();
            return (length - self.round, if length > 0.0 { way } else { DVec2::ZERO });
        }
        let nearest = ellipse::nearest(&self.ellipse, DVec2::ZERO);
        (nearest.distance, nearest.normal)
    }

    /// When it comes to touch the first. It may give any time from `most` on if not by then.
    pub fn time_to_touch(&self, radius: f64, skin: f64, most: f64) -> f64 {
        if self.velocity == DVec2::ZERO {
            f64::INFINITY
        } else if self.round > 0.0 {
            time_to_point(self.ellipse.translation, -self.velocity, radius + self.round)
        } else {
            ellipse::time_to_touch(&self.ellipse, -self.velocity, radius, skin, most)
        }
    }
}

/// What a collision adds to the velocity of each, in its own view. `closing` is their speed toward
/// each other, `map` takes the second's view to the first's, and `shares` are one over each mass.
/// With a bounce of 1 the sum of their energies, as each sees its own, is kept.
pub(super) fn impulses(
    normal: DVec2,
    closing: f64,
    map: DMat2,
    shares: [f64; 2],
    bounce: f64,
) -> [DVec2; 2] {
    let beyond = map.transpose() * normal;
    let impulse = (1.0 + bounce) * closing / (shares[0] + shares[1] * beyond.length_squared());
    [normal * impulse * shares[0], -beyond * impulse * shares[1]]
}

/// The velocity after all walls with these normals have been met, each of which is told to `on_hit`.
pub(super) fn rebound(
    mut velocity: DVec2,
    normals: &[DVec2],
    bounce: f64,
    mut on_hit: impl FnMut(DVec2),
) -> DVec2 {
    let least = -ROUNDING * velocity.length();
    for count in 0..MOST_BOUNCES {
        let pressed = normals.iter().map(|&normal| (normal.dot(velocity), normal));
        match pressed.min_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((into, normal)) if into < least => {
                velocity -= normal * into * (1.0 + bounce);
                (count < normals.len()).then(|| on_hit(normal));
            }
            _ if velocity.length() <= -least => return DVec2::ZERO,
            _ => return velocity,
        }
    }
    let (way, speed) = velocity.normalize_and_length();
    slide(way, normals).unwrap_or_default() * speed
}
