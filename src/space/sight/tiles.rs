//! Wedges that lie side by side, joined into convex polygons.

use std::ops::Range;

use glam::DVec2;

use super::{Sight, Wedge, bearing};
use crate::geometry::{Bounds, HalfPlane, edges, width};

/// Points are one point if they are closer than this share of the thinnest wedge's width.
const SAME: f64 = 0.02;
/// Work on a tile grows with the square of its corners.
const MOST_CORNERS: usize = 24;

/// A convex part of one view. Nothing that stops sight lies inside it, unless that is seen end on.
#[derive(Clone, Debug)]
pub(crate) struct Tile {
    pub view: u32,
    pub bounds: Bounds,
    corners: Range<usize>,
    wedges: Range<usize>,
}

/// Keeps its memory from one use to the next.
#[derive(Default)]
pub(crate) struct Tiling {
    /// One view after another.
    pub tiles: Vec<Tile>,
    /// With their corners: view by view, and anticlockwise in each.
    pub wedges: Vec<(Wedge, [DVec2; 4])>,
    corners: Vec<DVec2>,
    sides: Vec<HalfPlane>,
    order: Vec<(u32, f64, u32)>,
    /// The corners that face the eye and those that face away, of the tile being made.
    chains: [Vec<DVec2>; 2],
}

impl Tiling {
    /// Leaves out the wedges that are no wider than `thinnest`.
    pub fn join(&mut self, sight: &Sight, thinnest: f64) {
        self.sort(sight, thinnest);
        self.tiles.clear();
        self.corners.clear();
        self.sides.clear();
        let (mut first, same) = (0, SAME * thinnest);
        while let Some(&(wedge, [near_low, far_low, far_high, near_high])) = self.wedges.get(first)
        {
            for (chain, ends) in
                self.chains.iter_mut().zip([[near_low, near_high], [far_low, far_high]])
            {
                chain.clear();
                chain.extend(ends);
            }
            let mut end = first + 1;
            while let Some(&(next, corners)) = self.wedges.get(end)
                && next.view == wedge.view
                && self.chains[0].len() + self.chains[1].len() < MOST_CORNERS
                && wedge.rays[0].perp_dot(next.rays[1]) > 0.0
                && self.widen(corners, same)
            {
                end += 1;
            }
            self.close(wedge.view, first..end, same);
            first = end;
        }
    }

    /// Anticlockwise.
    pub fn corners(&self, tile: &Tile) -> &[DVec2] {
        &self.corners[tile.corners.clone()]
    }

    pub fn sides(&self, tile: &Tile) -> &[HalfPlane] {
        &self.sides[tile.corners.clone()]
    }

    pub fn wedges_of(&self, tile: &Tile) -> &[(Wedge, [DVec2; 4])] {
        &self.wedges[tile.wedges.clone()]
    }

    fn sort(&mut self, sight: &Sight, thinnest: f64) {
        self.order.clear();
        self.order.extend(sight.wedges.iter().zip(0..).map(|(w, i)| (w.view, w.bearing(), i)));
        self.order.sort_unstable_by_key(|&(view, _, i)| (view, i));
        for view in self.order.chunk_by_mut(|a, b| a.0 == b.0) {
            // Counted from behind the eye, so that a view is not cut where bearings begin again.
            let behind = bearing(-sight.wedges[view[0].2 as usize].rays[0]);
            view.iter_mut().for_each(|(_, at, _)| *at += if *at < behind { 4.0 } else { 0.0 });
            view.sort_unstable_by(|a, b| a.1.total_cmp(&b.1).then(a.2.cmp(&b.2)));
        }
        let wedges = self.order.iter().map(|&(.., i)| sight.wedges[i as usize]);
        self.wedges.clear();
        self.wedges.extend(
            wedges.map(|w| (w, w.corners())).filter(|(_, corners)| width(*corners) > thinnest),
        );
    }

    /// Adds a wedge to the tile being made, if it shares a whole flank and keeps the tile convex.
    fn widen(&mut self, [near_low, far_low, far_high, near_high]: [DVec2; 4], same: f64) -> bool {
        let added = [(near_low, near_high, 1.0), (far_low, far_high, -1.0)];
        let bulges = [0, 1].map(|i| {
            let ([.., before, joint], (low, high, outward)) = (&self.chains[i][..], added[i])
            else {
                return f64::NEG_INFINITY;
            };
            match joint.abs_diff_eq(low, same) {
                true => (high - before).normalize_or_zero().perp_dot(joint - before) * outward,
                false => f64::NEG_INFINITY,
            }
        });
        let fits = bulges.iter().all(|&bulge| bulge >= -same);
        for (i, chain) in self.chains.iter_mut().enumerate().filter(|_| fits) {
            chain.truncate(chain.len() - usize::from(bulges[i] <= same));
            chain.push(added[i].1);
        }
        fits
    }

    fn close(&mut self, view: u32, wedges: Range<usize>, same: f64) {
        let ([near, far], first) = (&self.chains, self.corners.len());
        let mut last = near[0];
        for &corner in far.iter().chain(near.iter().rev()) {
            if !corner.abs_diff_eq(std::mem::replace(&mut last, corner), same) {
                self.corners.push(corner);
            }
        }
        let corners = &self.corners[first..];
        // Merging points may have turned a very short side, which must still not cut the tile.
        let sides = edges(corners).map(HalfPlane::left_of);
        self.sides.extend(sides.map(|side| side.grown(side.excesses(corners)[1])));
        if corners.len() > 2 {
            let bounds = Bounds::of(corners.iter().copied());
            self.tiles.push(Tile { view, bounds, corners: first..self.corners.len(), wedges });
        }
    }
}
