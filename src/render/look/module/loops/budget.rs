//! How long the loops of one pixel may run.

/// The turns that a pixel may make, as in the prelude's `unflat_stops`.
pub(super) const BUDGET: u64 = 50_000;
pub(super) const BUDGET_IN_WORDS: &str = "50,000 turns for one pixel";
