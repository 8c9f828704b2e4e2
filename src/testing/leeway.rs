//! How far a picture may be from its reference.

use crate::assets::{Comparison, Image};

/// The default is none at all.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Leeway {
    pub tolerance: u8,
    pub max_pixels: u64,
    pub edges: bool,
}

impl Leeway {
    pub fn compare(self, first: &Image, second: &Image) -> Comparison {
        let compare = if self.edges { Image::compare_edges } else { Image::compare };
        compare(first, second, self.tolerance)
    }

    pub fn allows(self, comparison: &Comparison) -> bool {
        comparison.same_size() && comparison.differing_pixels() <= self.max_pixels
    }
}
