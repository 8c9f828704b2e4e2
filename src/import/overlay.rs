//! The regions that rings enclose, where those may cross and overlap.

use glam::{DVec2, I64Vec2, dvec2};
use i_overlay::core::{fill_rule::FillRule, overlay::IntOverlayOptions, simplify::Simplify};
use i_overlay::i_float::int::point::IntPoint;

use super::outline::{GRID, Polygon, Ring, on_grid};
use crate::assets::limits;
use crate::geometry::{Allowance, Arrangement, Tangle, edges};

/// So few edges cannot cross often enough to be worth counting.
const FEW_EDGES: usize = 64;

/// A few thousand edges can cross millions of times, so the pieces are counted first. Past the
/// limit for one map, nothing more is found.
pub(super) struct Overlay(Option<Allowance>);

impl Overlay {
    pub fn new() -> Self {
        Self(Some(Allowance { pieces: limits::SEGMENTS, comparisons: limits::COMPARISONS }))
    }

    pub fn is_spent(&self) -> bool {
        self.0.is_none()
    }

    /// What one ring encloses by the even-odd rule, as regions that do not cross themselves.
    pub fn untangle(&mut self, ring: &Ring) -> Vec<Polygon> {
        self.simplify(&[ring.iter().copied().map(on_grid).collect()], FillRule::EvenOdd)
    }

    /// The union of rings on the grid, whose winding tells outlines from holes.
    pub fn merge(&mut self, rings: &[Vec<I64Vec2>]) -> Vec<Polygon> {
        self.simplify(rings, FillRule::NonZero)
    }

    fn simplify(&mut self, rings: &[Vec<I64Vec2>], rule: FillRule) -> Vec<Polygon> {
        self.0 = self.0.take().and_then(|allowance| spend(allowance, rings));
        if self.is_spent() {
            return Vec::new();
        }
        let given = |ring: &Vec<I64Vec2>| ring.iter().map(|p| IntPoint::new(p.x, p.y)).collect();
        let in_units = |ring: &Vec<IntPoint<i64>>| {
            ring.iter().map(|p| dvec2(p.x as f64, p.y as f64) / GRID).collect()
        };
        let rings: Vec<Vec<IntPoint<i64>>> = rings.iter().map(given).collect();
        let regions = rings.simplify(rule, IntOverlayOptions::ogc());
        regions.iter().map(|region| region.iter().map(in_units).collect()).collect()
    }
}

fn spend(mut allowance: Allowance, rings: &[Vec<I64Vec2>]) -> Option<Allowance> {
    if rings.iter().map(Vec::len).sum::<usize>() <= FEW_EDGES {
        return Some(allowance);
    }
    let mut segments = Vec::<[DVec2; 2]>::new();
    for ring in rings {
        segments.extend(edges(&Vec::from_iter(ring.iter().map(|it| it.as_dvec2()))));
    }
    // A knot is no trouble on the grid.
    matches!(Arrangement::new(&segments, &mut allowance), Ok(_) | Err(Tangle::Knot))
        .then_some(allowance)
}
