//! Divides the directions round the eye by the side of the range that they point to.
//!
//! No beam is wider than its sector. So cross products can compare directions even for an eye on a
//! portal, and being in range is a test against one line.

use glam::DVec2;

use crate::geometry::HalfPlane;

/// Beyond this ratio of its sides, a range's long sides are split in the middle.
const WIDEST: f64 = 3.0;

pub(super) struct Sectors {
    /// Points on the range's border, anticlockwise; the first is repeated after the last.
    corners: [DVec2; 9],
    pub count: u8,
}

impl Sectors {
    pub fn new(range: DVec2) -> Self {
        let border = [(1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1)];
        let stride = if range.max_element() > WIDEST * range.min_element() { 1 } else { 2 };
        let corners = std::array::from_fn(|i| {
            let (x, y) = border[i * stride % 8];
            DVec2::new(x.into(), y.into()) * range
        });
        Self { corners, count: 8 / stride as u8 }
    }

    /// The stretch of the range's border that a sector points to.
    pub fn rim(&self, sector: u8) -> [DVec2; 2] {
        [self.corners[sector as usize], self.corners[sector as usize + 1]]
    }

    /// What is within range, for points of a sector.
    pub fn within(&self, sector: u8) -> HalfPlane {
        let [from, to] = self.rim(sector);
        // The rim is level or upright, so this needs no square root.
        let outward = (from - to).perp();
        let normal = outward / outward.abs().max_element();
        HalfPlane { normal, offset: normal.dot(from) }
    }

    pub fn next(&self, sector: u8) -> u8 {
        (sector + 1) % self.count
    }

    /// A direction on a border belongs to the sector that begins there.
    pub fn of(&self, direction: DVec2) -> u8 {
        let holds = |&sector: &u8| {
            let [from, to] = self.rim(sector);
            from.perp_dot(direction) >= 0.0 && to.perp_dot(direction) < 0.0
        };
        (0..self.count).find(holds).unwrap_or(0)
    }
}
