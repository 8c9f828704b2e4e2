//! Shortest paths through portals, for a point and for a round body.

mod body;
mod corners;
mod cover;
mod finder;
mod flood;
mod funnel;
mod landmarks;
mod point;
mod queue;
#[cfg(test)]
mod tests;
mod window;

pub use finder::{Path, PathFinder};
