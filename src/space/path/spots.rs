//! The places at which a round body may turn, and the moves to those that a window comes to.
//!
//! They lie on a ring of the body's radius round each wall corner, on a tiny one round each cone
//! point, and just beyond each one-way crossing.

use glam::{DMat2, DVec2};

use super::body::LEEWAY;
use super::corners::Vertex;
use super::cover::Cover;
use super::ring::Ring;
use super::sweep::Terrain;
use super::window::Window;
use crate::geometry::{along, direction};

/// The ring round a cone point, as a share of the body's radius.
pub(super) const CONE_RING: f64 = 1e-3;
/// Just beyond a one-way crossing the body may turn back. Spots there are a radius apart, within these.
const SPOTS_ON_A_CROSSING: [f64; 2] = [3.0, 200.0];
/// In radii. Only a corner this near to a course can be touched along it.
pub(super) const REACH: f64 = 1.1;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Spot {
    OnRing { corner: u32, ring: usize, number: u32, is_rising: bool },
    Beyond { crossing: u32, number: u32 },
    Within { cell: u32 },
    Goal,
}

/// The directions in which a shortest path can leave a spot, which are those that touch its ring.
#[derive(Clone, Copy)]
pub(super) struct Course {
    /// Of unit length.
    middle: DVec2,
    /// The most that it turns from there to each side, as a rotation.
    spread: DVec2,
}

impl Course {
    pub fn holds(&self, by: DVec2, radius: f64) -> bool {
        let (ahead, aside) = (self.middle.dot(by), self.middle.perp_dot(by).abs());
        // The body may stand a little aside from its spot, which tells on a short move.
        ahead > 0.0 && aside <= self.spread.y / self.spread.x * ahead + 2.0 * LEEWAY * radius
    }

    /// Whether a body that keeps to it can touch nothing between two points.
    pub fn misses(&self, points: [DVec2; 2], radius: f64) -> bool {
        let (Self { middle, spread }, reach) = (*self, REACH * radius);
        let [left, right] = [spread, spread.with_y(-spread.y)].map(|turn| turn.rotate(middle));
        let outward = [left.perp(), -right.perp(), -middle];
        outward.iter().any(|normal| points.iter().all(|point| point.dot(*normal) > reach))
    }
}

/// A move to a spot. Vectors are in the view of the body that makes it.
#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub to: Spot,
    pub by: DVec2,
    pub course: Option<Course>,
    /// From a spot on a ring to the circle that the ring touches.
    pub inward: DVec2,
}

impl Approach {
    pub fn plain(to: Spot, by: DVec2) -> Self {
        Self { to, by, course: None, inward: DVec2::ZERO }
    }
}

/// Where the spots of one body lie. A `view` maps a cell's directions to the body's.
#[derive(Clone, Copy)]
pub(super) struct Spots {
    pub radius: f64,
    /// In radians: the most that a ring round a wall turns at a point.
    pub turn: f64,
}

impl Spots {
    /// The moves that touch the rings round a corner, each with its ring's reach. `back` is the way
    /// from the corner to the body, and `slack` is as for [`Ring::touched`].
    pub fn round(
        self,
        Terrain { cover, corners, .. }: &Terrain<'_>,
        Vertex { corner, sector }: Vertex,
        (view, back): (DMat2, DVec2),
        slack: f64,
    ) -> [Option<(Approach, f64)>; 4] {
        let (round, sector) = (&corners.all[corner as usize], &corners.sectors[sector as usize]);
        let tiny = (CONE_RING * self.radius).max(1e3 * cover.noise);
        let rings =
            [Ring::round_wall(round, self.radius, self.turn), Ring::round_cone_point(round, tiny)];
        if rings.iter().all(Option::is_none) {
            return [None; 4];
        }
        let (from, sense) =
            (sector.angle_of(cover, back), sector.sense * view.determinant().signum());
        let (back, distance) = (view * back).normalize_and_length();
        [(0, 1.0), (0, -1.0), (1, 1.0), (1, -1.0)].map(|(kind, way)| {
            let ring = rings[kind]?;
            let (number, angle) = ring.touched(from, distance, way, slack)?;
            let (outward, reach) = (direction((angle - from) * sense).rotate(back), ring.reach());
            let spread = direction(ring.step / 2.0 + 2.0 * LEEWAY);
            let approach = Approach {
                to: Spot::OnRing { corner, ring: kind, number, is_rising: way > 0.0 },
                by: outward * reach - back * distance,
                course: Some(Course { middle: outward.perp() * way * sense, spread }),
                inward: outward * (ring.radius - reach),
            };
            Some((approach, reach))
        })
    }

    /// The moves within a window that has just come through a one-way crossing.
    pub fn beyond(
        self,
        cover: &Cover,
        crossing: u32,
        (view, window): (DMat2, Window),
    ) -> impl Iterator<Item = Approach> + use<> {
        let (span, noise) = (cover.crossings[crossing as usize].far_span, cover.noise);
        let ends = span.map(|place| along(cover.ends(window.side), place));
        let [fewest, most] = SPOTS_ON_A_CROSSING;
        let count = (ends[0].distance(ends[1]) / self.radius).ceil().clamp(fewest, most);
        (0..count as u32).filter_map(move |number| {
            let at = along(ends, (f64::from(number) + 0.5) / count);
            window.holds(at, noise).then(|| {
                let by = view * (at - window.root);
                let by = by + by.normalize_or_zero() * LEEWAY * self.radius;
                Approach::plain(Spot::Beyond { crossing, number }, by)
            })
        })
    }
}
