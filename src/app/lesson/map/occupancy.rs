//! Convex things that have been put down, and whether another would meet one of them.

use glam::DVec2;

use crate::geometry::{Bounds, BoundsTree, edges};

/// In things that are filed or compared.
const MOST_WORK: usize = 8_000_000;

/// A convex polygon. A triangle or a segment repeats its corners.
pub(super) type Quad = [DVec2; 4];

pub(super) fn segment([from, to]: [DVec2; 2]) -> Quad {
    [from, to, to, from]
}

#[derive(Default)]
pub(super) struct Occupancy {
    quads: Vec<Quad>,
    /// Each holds the quads from a place on, and is under half the size of the one before.
    trees: Vec<(usize, BoundsTree)>,
    work: usize,
}

impl Occupancy {
    pub fn add(&mut self, quads: impl IntoIterator<Item = Quad>) {
        let mut first = self.quads.len();
        self.quads.extend(quads);
        let end = self.quads.len();
        while let Some((before, _)) =
            self.trees.pop_if(|(own, _)| first - *own <= 2 * (end - first))
        {
            first = before;
        }
        self.work += end - first;
        self.trees
            .push((first, BoundsTree::new(self.quads[first..].iter().map(|&it| Bounds::of(it)))));
    }

    /// The work that was done still counts.
    pub fn clear(&mut self) {
        *self = Self { work: self.work, ..Self::default() };
    }

    pub fn is_spent(&self) -> bool {
        self.work > MOST_WORK
    }

    /// Once the work is spent, everything does.
    pub fn meets(&mut self, quad: Quad) -> bool {
        let mut meets = self.is_spent();
        self.work += 1;
        for (first, tree) in &self.trees {
            if meets {
                break;
            }
            tree.search(Bounds::of(quad), |place| {
                let other = self.quads[first + place];
                self.work += 1;
                meets = meets || !(parts(quad, other) || parts(other, quad));
            });
        }
        meets
    }
}

/// Whether there is a gap between two quads along a side of the first.
fn parts(first: Quad, second: Quad) -> bool {
    edges(&first).any(|[a, b]| {
        let heights = |quad: Quad| quad.map(|corner| (b - a).perp_dot(corner - a));
        let [own, other] = [first, second].map(heights);
        let is_below =
            |low: [f64; 4], high: [f64; 4]| low.iter().all(|l| high.iter().all(|h| l < h));
        is_below(own, other) || is_below(other, own)
    })
}
