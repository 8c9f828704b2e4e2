//! Questions about the outline of a shape or an area.

use glam::DVec2;

use crate::{
    geometry::{Bounds, edges, orient},
    level::{Outline, Shape},
};

impl Outline {
    pub fn bounds(&self) -> Bounds {
        match *self {
            Self::Polygon(ref points) => Bounds::of(points.iter().copied()),
            Self::Circle { at, radius } => Bounds { min: at - radius, max: at + radius },
        }
    }

    /// By the even-odd rule. A point on a side that two polygons share is in just one of them.
    pub fn holds(&self, point: DVec2) -> bool {
        match *self {
            Self::Polygon(ref points) => {
                let passes = |&[a, b]: &[DVec2; 2]| {
                    let rises = b.y > point.y;
                    let [low, high] = if rises { [a, b] } else { [b, a] };
                    rises != (a.y > point.y) && orient(low, high, point) > 0.0
                };
                edges(points).filter(passes).count() % 2 == 1
            }
            Self::Circle { at, radius } => at.distance(point) <= radius,
        }
    }

    /// The work of going once round it.
    pub fn sides(&self) -> usize {
        match self {
            Self::Polygon(points) => points.len(),
            Self::Circle { .. } => 1,
        }
    }
}

impl Shape {
    pub fn holds(&self, point: DVec2) -> bool {
        self.outline.holds(point) && !self.holes.iter().any(|hole| hole.holds(point))
    }
}
