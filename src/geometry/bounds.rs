//! Upright boxes, and a tree that finds those near a place.

use glam::{DAffine2, DVec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub min: DVec2,
    pub max: DVec2,
}

impl Default for Bounds {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl Bounds {
    /// Holds no point, and meets nothing.
    pub const EMPTY: Self = Self { min: DVec2::INFINITY, max: DVec2::NEG_INFINITY };

    pub fn of(points: impl IntoIterator<Item = DVec2>) -> Self {
        points.into_iter().fold(Self::EMPTY, |all, p| all.union(Self { min: p, max: p }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[cfg(feature = "gpu")]
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.max(other.min), max: self.max.min(other.max) }
    }

    #[cfg(feature = "gpu")]
    pub fn sides(self) -> [super::HalfPlane; 4] {
        [
            (DVec2::X, self.max),
            (DVec2::Y, self.max),
            (DVec2::NEG_X, self.min),
            (DVec2::NEG_Y, self.min),
        ]
        .map(|(normal, corner)| super::HalfPlane { normal, offset: normal.dot(corner) })
    }

    /// Keeps the part of a convex polygon that is inside.
    #[cfg(feature = "gpu")]
    pub fn cut(self, polygon: &mut Vec<DVec2>) {
        if !self.holds(Self::of(polygon.iter().copied())) {
            self.sides().into_iter().for_each(|side| super::cut(polygon, side));
        }
    }

    /// The part of a segment that is inside.
    #[cfg(feature = "app")]
    pub fn clip(self, segment: [DVec2; 2]) -> Option<[DVec2; 2]> {
        let mut kept = [0.0_f64, 1.0_f64];
        for side in self.sides() {
            let [from, to] = segment.map(|end| side.excess(end));
            match (from > 0.0, to > 0.0) {
                (true, true) => return None,
                (true, false) => kept[0] = kept[0].max(from / (from - to)),
                (false, true) => kept[1] = kept[1].min(from / (from - to)),
                (false, false) => {}
            }
        }
        (kept[0] < kept[1]).then(|| kept.map(|t| super::along(segment, t)))
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }

    #[cfg(feature = "gpu")]
    pub fn is_empty(self) -> bool {
        self.min.cmpgt(self.max).any()
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.cmple(other.max) & other.min.cmple(self.max)).all()
    }

    #[cfg(feature = "gpu")]
    pub fn holds(self, other: Self) -> bool {
        (self.min.cmple(other.min) & other.max.cmple(self.max)).all()
    }

    pub fn centre(self) -> DVec2 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    /// Anticlockwise.
    pub fn corners(self) -> [DVec2; 4] {
        let Self { min, max } = self;
        [min, DVec2::new(max.x, min.y), max, DVec2::new(min.x, max.y)]
    }

    /// A box round the image of this one.
    pub fn mapped(self, map: &DAffine2) -> Self {
        let centre = map.transform_point2(self.centre());
        let half = map.matrix2.abs() * self.size() / 2.0;
        Self { min: centre - half, max: centre + half }
    }
}

const LEAF_SIZE: usize = 6;

/// Boxes that are known by their place in the list that the tree was made from.
#[derive(Debug, Default)]
pub(crate) struct BoundsTree {
    /// A binary heap: node `n` halves its run of `items` between nodes `2n + 1` and `2n + 2`.
    nodes: Vec<Bounds>,
    items: Vec<(Bounds, u32)>,
}

impl BoundsTree {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let mut items: Vec<_> = boxes.into_iter().zip(0..).collect();
        let leaves = items.len().div_ceil(LEAF_SIZE).next_power_of_two();
        let mut nodes = vec![Bounds::EMPTY; 2 * leaves];
        split(&mut nodes, 0, &mut items);
        Self { nodes, items }
    }

    /// Calls `found` for each box that meets `place`, in no useful order.
    pub fn search(&self, place: Bounds, mut found: impl FnMut(usize)) {
        self.search_below(0, &self.items, place, &mut found);
    }

    fn search_below(
        &self,
        node: usize,
        items: &[(Bounds, u32)],
        place: Bounds,
        found: &mut impl FnMut(usize),
    ) {
        if items.len() <= LEAF_SIZE {
            items.iter().filter(|item| item.0.meets(place)).for_each(|item| found(item.1 as usize));
        } else if self.nodes[node].meets(place) {
            let (low, high) = items.split_at(items.len() / 2);
            self.search_below(2 * node + 1, low, place, found);
            self.search_below(2 * node + 2, high, place, found);
        }
    }
}

fn split(nodes: &mut [Bounds], node: usize, items: &mut [(Bounds, u32)]) {
    nodes[node] = items.iter().fold(Bounds::EMPTY, |all, item| all.union(item.0));
    if items.len() > LEAF_SIZE {
        let axis = Bounds::of(items.iter().map(|item| item.0.centre())).size().max_position();
        let half = items.len() / 2;
        items
            .select_nth_unstable_by(half, |a, b| a.0.centre()[axis].total_cmp(&b.0.centre()[axis]));
        let (low, high) = items.split_at_mut(half);
        split(nodes, 2 * node + 1, low);
        split(nodes, 2 * node + 2, high);
    }
}
