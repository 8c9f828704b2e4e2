//! Fits walls to the portals that lie along them.

use glam::DVec2;

use crate::geometry::{
    Allowance, Bounds, BoundsTree, Tangle, along, nearest, project, snap_distance,
};

/// How far from a wall's line a portal's ends may be, as a share of the portal's length.
pub(super) const TOLERANCE: f64 = 1e-3;

/// A straight stretch of a wall after fitting.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run {
    pub ends: [DVec2; 2],
    /// The portal that it lies on, as a place in the room's list.
    pub portal: Option<usize>,
}

pub(super) struct Doorways {
    portals: Vec<[DVec2; 2]>,
    tree: BoundsTree,
}

fn tolerance([a, b]: [DVec2; 2]) -> f64 {
    a.distance(b) * TOLERANCE
}

/// Whether any of the portals would open any of the walls. If that is too much work, they may.
#[cfg(feature = "app")]
pub(crate) fn opens_any(portals: Vec<[DVec2; 2]>, walls: &[[DVec2; 2]]) -> bool {
    let doorways = Doorways::new(portals);
    let mut allowance = Allowance { pieces: 0, comparisons: crate::assets::limits::COMPARISONS };
    walls.iter().any(|wall| {
        let runs = doorways.fit(wall, false, |_| true, &mut allowance);
        runs.ok().is_none_or(|runs| runs.iter().any(|run| run.portal.is_some()))
    })
}

impl Doorways {
    pub fn new(portals: Vec<[DVec2; 2]>) -> Self {
        let tree =
            BoundsTree::new(portals.iter().map(|&p| Bounds::of(p).grown(2.0 * tolerance(p))));
        Self { portals, tree }
    }

    /// The wall through `points` as an unbroken chain of runs. Where a portal lies along it, the
    /// chain steps onto the portal and off again, so the rest of the wall stays where it was typed.
    /// Where portals overlap, the wall lies on one for which `prefer` holds.
    pub fn fit(
        &self,
        points: &[DVec2],
        closed: bool,
        prefer: impl Fn(usize) -> bool,
        allowance: &mut Allowance,
    ) -> Result<Vec<Run>, Tangle> {
        let mut runs = Vec::new();
        let sides = points.len() - usize::from(!closed);
        for side in crate::geometry::edges(points).take(sides) {
            self.fit_side(side, &prefer, &mut runs, allowance)?;
        }
        let mut chain = Vec::with_capacity(runs.len());
        for (i, &run) in runs.iter().enumerate() {
            chain.push(run);
            let next = runs.get(i + 1).or(runs.first().filter(|_| closed));
            if let Some(next) = next.filter(|next| next.ends[0] != run.ends[1]) {
                let portal = run.portal.filter(|_| run.portal == next.portal);
                chain.push(Run { ends: [run.ends[1], next.ends[0]], portal });
            }
        }
        if !closed && let (Some(&first), Some(&last)) = (chain.first(), chain.last()) {
            // Another wall may meet this one's typed end, which the portal's end has replaced.
            for (run, fitted, typed) in
                [(first, first.ends[0], points[0]), (last, last.ends[1], points[sides])]
            {
                if fitted != typed && run.portal.is_some_and(|p| self.portals[p].contains(&fitted))
                {
                    chain.push(Run { ends: [typed, fitted], portal: None });
                }
            }
        }
        Ok(chain)
    }

    fn fit_side(
        &self,
        side: [DVec2; 2],
        prefer: impl Fn(usize) -> bool,
        runs: &mut Vec<Run>,
        allowance: &mut Allowance,
    ) -> Result<(), Tangle> {
        let length = side[0].distance(side[1]);
        let slack = snap_distance(side[0].abs().max(side[1].abs()).max_element()) / length;
        let (mut overlaps, mut comparisons) = (Vec::new(), 0);
        self.tree.search(Bounds::of(side), |portal| {
            comparisons += 1;
            let ends = self.portals[portal];
            let off_line =
                ends.map(|end| (side[1] - side[0]).perp_dot(end - side[0]).abs() / length);
            let [a, b] = ends.map(|end| project(side, end));
            let (from, to) = (a.min(b).max(0.0), a.max(b).min(1.0));
            if off_line[0].max(off_line[1]) <= tolerance(ends) && to - from > slack {
                overlaps.push((from, to, portal));
            }
        });
        allowance.comparisons =
            allowance.comparisons.checked_sub(comparisons).ok_or(Tangle::TooManyComparisons)?;

        let mut stops: Vec<_> =
            overlaps.iter().flat_map(|o| [o.0, o.1]).chain([0.0, 1.0]).collect();
        stops.sort_by(f64::total_cmp);
        stops.dedup_by(|later, earlier| *later - *earlier <= slack);
        stops.truncate(stops.len().max(2) - 1);
        stops.push(1.0);
        overlaps.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut overlaps = overlaps.into_iter().peekable();
        // Of the portals begun so far, the one that reaches furthest: a preferred one, and any one.
        let mut furthest = [None::<(f64, usize)>; 2];
        for &[from, to] in stops.array_windows() {
            let middle = (from + to) / 2.0;
            while let Some((_, reach, portal)) = overlaps.next_if(|o| o.0 < middle) {
                let best = &mut furthest[usize::from(!prefer(portal))];
                if best.is_none_or(|best| best.0 < reach) {
                    *best = Some((reach, portal));
                }
            }
            let portal = furthest.iter().flatten().find(|best| best.0 > middle).map(|best| best.1);
            let ends = [from, to].map(|t| along(side, t));
            runs.push(Run { ends: portal.map_or(ends, |p| self.onto(p, ends)), portal });
        }
        Ok(())
    }

    /// A stretch of wall moved onto a portal, and out to the portal's ends where they are close.
    fn onto(&self, portal: usize, stretch: [DVec2; 2]) -> [DVec2; 2] {
        let portal = self.portals[portal];
        stretch.map(|p| {
            let on_portal = nearest(portal, p);
            let end = portal.into_iter().find(|end| end.distance(on_portal) <= tolerance(portal));
            end.unwrap_or(on_portal)
        })
    }
}
