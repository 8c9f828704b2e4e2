//! A count of the work that searches do, in units of about 50 ns, and a limit on it.

/// Taking a window across a cell.
pub(super) const WINDOW: usize = 3;
/// Building a cell, with its share of crossings and corners.
pub(super) const CELL: usize = 16;
/// Finding a wedge round a body.
pub(super) const WEDGE: usize = 2;
/// Beginning a ray, or a look round a body.
pub(super) const START: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Work {
    pub done: usize,
    pub limit: usize,
}

impl Default for Work {
    fn default() -> Self {
        Self::up_to(usize::MAX)
    }
}

impl Work {
    pub fn up_to(limit: usize) -> Self {
        Self { done: 0, limit }
    }

    #[inline]
    pub fn add(&mut self, work: usize) {
        self.done = self.done.saturating_add(work);
    }

    pub fn left(&self) -> usize {
        self.limit.saturating_sub(self.done)
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.done > self.limit
    }
}
