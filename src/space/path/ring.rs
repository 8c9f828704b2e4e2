//! The points round a corner at which a body may turn: those of a polygon whose sides touch a circle.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::corners::Corner;

/// The most that a ring round a cone point turns at a point.
const TURN_AT_A_CONE_POINT: f64 = PI / 4.0;

/// Its points are at the middles of `count` equal parts of a range of angles round its corner.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub radius: f64,
    first: f64,
    pub step: f64,
    count: f64,
    is_closed: bool,
}

impl Ring {
    fn new(corner: &Corner, radius: f64, [first, last]: [f64; 2], turn: f64) -> Option<Self> {
        let (count, is_closed) = (((last - first) / turn).ceil(), corner.is_closed);
        (last - first > 1e-9).then(|| Self {
            radius,
            first,
            step: (last - first) / count,
            count,
            is_closed,
        })
    }

    /// From square to the one wall round to square to the other, by at most `turn` at a point.
    pub fn round_wall(corner: &Corner, radius: f64, turn: f64) -> Option<Self> {
        let [before, after] = corner.exits.map(|exit| if exit.is_none() { FRAC_PI_2 } else { 0.0 });
        let has_wall = !corner.is_closed && !corner.is_spiral && before + after > 0.0;
        Self::new(corner, radius, [before, corner.angle - after], turn).filter(|_| has_wall)
    }

    /// A wall's end is a cone point too if it has so wide an angle that the wall goes out of sight.
    pub fn round_cone_point(corner: &Corner, radius: f64) -> Option<Self> {
        let is_cone_point = corner.angle > TAU + 1e-9 || corner.is_spiral;
        Self::new(corner, radius, [0.0, corner.angle], TURN_AT_A_CONE_POINT)
            .filter(|_| is_cone_point)
    }

    /// How far its points are from the corner.
    pub fn reach(&self) -> f64 {
        self.radius / pxfm::f_cos(self.step / 2.0)
    }

    /// The number and the angle of the point that a line touches, if it comes from this angle and
    /// distance and goes round with rising angles (`way` is 1) or falling ones (-1). A line that
    /// would touch past the ring's end, by at most `slack`, gets the point at that end.
    pub fn touched(&self, angle: f64, distance: f64, way: f64, slack: f64) -> Option<(u32, f64)> {
        // From a point of the ring, or from within it, the next point round is the one to go to.
        let turn = pxfm::f_acos((self.radius / distance).min(1.0)).max(0.75 * self.step);
        let place = (angle + way * turn - self.first) / self.step;
        let number = match self.is_closed {
            true => place.floor(),
            false if (-place).max(place - self.count) * self.step > slack => return None,
            false => place.floor().clamp(0.0, self.count - 1.0),
        };
        Some((number.rem_euclid(self.count) as u32, self.first + (number + 0.5) * self.step))
    }
}
