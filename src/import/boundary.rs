//! The sum of many rings, with the edges that they share taken out as they come.
//!
//! Its size is that of the result, so a map far over the limit is refused before any merging.

use std::collections::{BTreeMap, hash_map::Entry};

use foldhash::HashMap;
use glam::{DVec2, I64Vec2};

use super::outline::{self, Polygon};
use super::overlay::Overlay;
use crate::geometry::edges;

/// By a line's direction and a point of it: the edges that begin there, less those that end there.
/// So edges that run on from each other join, and those that run against each other cancel.
#[derive(Default)]
pub(super) struct Boundary(HashMap<[I64Vec2; 2], i32>);

impl Boundary {
    /// An outline runs anticlockwise, and a hole clockwise.
    pub fn add(&mut self, ring: &[DVec2]) {
        for [a, b] in edges(ring).map(|ends| ends.map(outline::on_grid)).filter(|[a, b]| a != b) {
            for (end, change) in [(a, 1), (b, -1)] {
                match self.0.entry([direction(b - a), end]) {
                    Entry::Occupied(entry) if *entry.get() == -change => _ = entry.remove(),
                    entry => *entry.or_default() += change,
                }
            }
        }
    }

    pub fn segments(&self) -> usize {
        self.0.len() / 2
    }

    /// The union of what the rings enclose.
    pub fn regions(self, overlay: &mut Overlay) -> Vec<Polygon> {
        let mut ends = Vec::from_iter(self.0);
        ends.sort_by_cached_key(|([along, at], _)| {
            let [[dx, dy], [x, y]] = [along, at].map(|it| it.to_array().map(i128::from));
            (along.to_array(), dx * y - dy * x, dx * x + dy * y)
        });
        let (mut onward, mut count) = (BTreeMap::<_, Vec<_>>::new(), 0);
        for [([_, low], change), ([_, high], _)] in ends.array_windows() {
            count += change;
            let [from, to] =
                if count > 0 { [low, high] } else { [high, low] }.map(|it| it.to_array());
            (0..count.abs()).for_each(|_| onward.entry(from).or_default().push(to));
        }
        // As many edges leave each point as reach it, so a walk ends where it began.
        let mut rings = Vec::new();
        while let Some(mut at) = onward.keys().next().copied() {
            let mut ring = Vec::new();
            while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
                ring.push(I64Vec2::from(std::mem::replace(&mut at, next)));
            }
            onward.remove(&at);
            rings.extend((!ring.is_empty()).then_some(ring));
        }
        overlay.merge(&rings)
    }
}

/// The shortest whole step along a line, the same for both ways along it.
fn direction(step: I64Vec2) -> I64Vec2 {
    if step.x == 0 || step.y == 0 {
        return step.signum().abs();
    }
    let (mut divisor, mut rest) = (step.x.abs(), step.y.abs());
    while rest != 0 {
        (divisor, rest) = (rest, divisor % rest);
    }
    step / (divisor * step.x.signum())
}
