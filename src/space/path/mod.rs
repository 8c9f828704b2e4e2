//! Shortest paths through portals, for a point and for a round body.

mod body;
mod corners;
mod cover;
mod finder;
mod flood;
mod funnel;
mod graph;
mod landmarks;
mod point;
mod queue;
mod ring;
mod router;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod window;

pub use finder::{Path, PathFinder};
