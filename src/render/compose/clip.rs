//! How a convex part lies to a tile of the picture, and what is drawn of it there.
//!
//! Wedges are drawn a little too large, so that no crack opens between them. In that overlap a view
//! must show what lies at its edge, and not what lies beyond: a shape that ends at a portal goes on,
//! and one that begins behind it stays out. Both are decided here in `f64`, so neither depends on
//! how a rasteriser rounds.

use glam::{DAffine2, DVec2};

use super::parts::Side;
use crate::geometry::{Bounds, HalfPlane, cut, outwards};
use crate::space::sight::{self, Tiling};

/// In pixels: the widest overlap at a wedge's corner, and twice what four bits below the pixel round by.
pub(super) const OVERHANG: f64 = 0.18;
/// Lines closer than this many pixels are one line.
pub(super) const TOUCH: f64 = 2e-5;
/// How far, in pixels, a part may reach into a tile by mistake. Never an eighth of the tile.
const NEAR_MISS: f64 = 1.0 / 256.0;
/// A wedge thinner than this many pixels is left out: its neighbours overlap far more than that.
pub(super) const SLIVER: f64 = 1e-4;

/// A convex polygon, anticlockwise, with a side beginning at each corner.
#[derive(Clone, Copy)]
pub(super) struct Tile<'a> {
    pub corners: &'a [DVec2],
    pub sides: &'a [HalfPlane],
    pub bounds: Bounds,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Contact {
    Apart,
    /// Outside, but in the overlap.
    Behind,
    /// Inside, with an edge or a corner in the overlap.
    Flush,
    /// Inside or across, so that the stencil alone gives the right picture.
    Across,
}

impl<'a> Tile<'a> {
    pub fn of(tiling: &'a Tiling, tile: &sight::Tile) -> Self {
        Self { corners: tiling.corners(tile), sides: tiling.sides(tile), bounds: tile.bounds }
    }

    pub fn holds(&self, bounds: Bounds) -> bool {
        let (centre, half) = (bounds.centre(), bounds.size() / 2.0);
        self.sides.iter().all(|side| side.excess(centre) + side.normal.abs().dot(half) < 0.0)
    }

    pub fn contact(&self, corners: &[DVec2], sides: &[Side], pixel: f64) -> Contact {
        let (touch, overhang) = (TOUCH * pixel, OVERHANG * pixel);
        let (mut gap, mut flush) = (f64::NEG_INFINITY, false);
        for side in sides {
            let [least, most] = side.line.excesses(self.corners);
            if least > overhang {
                return Contact::Apart;
            }
            gap = gap.max(least);
            flush |= -overhang < most && most <= touch;
        }
        let depth = |&corner: &DVec2| {
            self.sides.iter().fold(f64::MIN, |most, side| most.max(side.excess(corner)))
        };
        flush = flush || corners.iter().any(|corner| depth(corner).abs() < overhang);
        // What only just gets past a side is taken to end there, or its overhang would widen it.
        let beyond = |side: &HalfPlane| match side.excesses(corners)[0] {
            least if least < -NEAR_MISS * pixel => least,
            least => least.max(0.0_f64.min(least - side.excesses(self.corners)[0] / 8.0)),
        };
        match self.sides.iter().map(beyond).fold(gap, f64::max) {
            gap if gap > overhang => Contact::Apart,
            gap if gap >= -touch => Contact::Behind,
            _ if flush => Contact::Flush,
            _ => Contact::Across,
        }
    }

    /// Sets `polygon` to the tile, grown all round.
    pub fn grown(&self, by: f64, polygon: &mut Vec<DVec2>) {
        polygon.clear();
        polygon.extend(outwards(self.corners, self.sides).map(|(at, step)| at + step * by));
    }

    /// Sets `polygon` to what lies in the tile of a part that meets it, with an overhang wherever
    /// that ends at the tile's edge or at another part. `piece` is left with just what lies in it.
    pub fn fit(
        &self,
        corners: &[DVec2],
        sides: &[Side],
        pixel: f64,
        [polygon, piece]: [&mut Vec<DVec2>; 2],
    ) {
        let overhang = OVERHANG * pixel;
        polygon.clear();
        polygon.extend(corners);
        self.sides.iter().for_each(|&side| cut(polygon, side));
        // Sides that are moved out would meet far beyond a sharp tip, which is at one of its ends.
        let furthest = |from: DVec2| {
            polygon
                .iter()
                .copied()
                .max_by(|a, b| a.distance_squared(from).total_cmp(&b.distance_squared(from)))
        };
        let Some(tip) = polygon.first().and_then(|&any| furthest(any)) else { return };
        let normal = (tip - furthest(tip).unwrap_or(tip)).normalize_or(DVec2::X);
        let ends = [normal, -normal].map(|normal| {
            let offset = HalfPlane { normal, offset: 0.0 }.excesses(polygon)[1] + 1.25 * overhang;
            HalfPlane { normal, offset }
        });
        piece.clone_from(polygon);
        self.grown(overhang, polygon);
        ends.into_iter().for_each(|end| cut(polygon, end));
        let touch = TOUCH * pixel;
        for &Side { line, inner } in sides {
            // A line may cross the tile beyond the end of its side.
            let on_line = piece.iter().filter(|&&corner| line.excess(corner) > -touch);
            let is_edge = !inner
                && line.excesses(self.corners)[1] > touch
                && Bounds::of(on_line.copied()).size().max_element() > 100.0 * touch;
            cut(polygon, if is_edge { line } else { line.grown(overhang) });
        }
    }
}

/// Splits convex polygons into what lies outside a convex hole. The pieces overlap each other and
/// the hole, so that no crack opens.
#[derive(Default)]
pub(super) struct Hole {
    /// In view space. With none, there is no hole.
    sides: Vec<HalfPlane>,
    overlap: f64,
    rest: Vec<DVec2>,
    piece: Vec<DVec2>,
}

impl Hole {
    /// `sides` are in the coordinates that `to_own` gives.
    pub fn set(&mut self, sides: &[HalfPlane], to_own: &DAffine2, pixel: f64) {
        self.overlap = OVERHANG * pixel;
        self.sides.clear();
        self.sides.extend(sides.iter().map(|side| side.before(to_own).grown(-2.0 * self.overlap)));
    }

    pub fn pieces(&mut self, polygon: &[DVec2], mut found: impl FnMut(&[DVec2])) {
        if self.sides.is_empty() || self.sides.iter().any(|side| side.excesses(polygon)[0] >= 0.0) {
            return found(polygon);
        }
        polygon.clone_into(&mut self.rest);
        for &side in &self.sides {
            self.piece.clone_from(&self.rest);
            cut(&mut self.piece, HalfPlane { normal: -side.normal, offset: -side.offset });
            found(&self.piece);
            cut(&mut self.rest, side.grown(self.overlap));
        }
    }
}
