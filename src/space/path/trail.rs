//! The routes of many windows, which share their beginnings.

use crate::geometry::NONE;

/// A tree of *steps*: each a crossing, and the step before it. `NONE` is the step before any.
#[derive(Default)]
pub(super) struct Trail(Vec<[u32; 2]>);

impl Trail {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The step that goes on from another through a crossing. With `NONE` for that, it is the same.
    #[inline]
    pub fn add(&mut self, before: u32, crossing: u32) -> u32 {
        if crossing == NONE {
            return before;
        }
        self.0.push([crossing, before]);
        self.0.len() as u32 - 1
    }

    /// The crossings up to a step, the last first.
    pub fn back_from(&self, last: u32) -> impl Iterator<Item = u32> + Clone {
        let step = |number: u32| self.0.get(number as usize);
        std::iter::successors(step(last), move |it| step(it[1])).map(|it| it[0])
    }

    pub fn route(&self, last: u32) -> Vec<u32> {
        let mut route = Vec::from_iter(self.back_from(last));
        route.reverse();
        route
    }
}
