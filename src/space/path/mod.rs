//! Shortest paths through portals, for a point and for a round body, and the ways of many chasers.

mod bearing;
mod body;
mod chase;
mod corners;
mod cover;
mod field;
mod finder;
mod flood;
mod funnel;
mod graph;
mod known;
mod landmarks;
mod outlook;
mod plan;
mod point;
mod pursuit;
mod queue;
mod ring;
mod roadmap;
mod router;
mod spots;
mod stops;
mod sweep;
#[cfg(test)]
mod tests;
mod trail;
mod window;
mod work;

pub(crate) use bearing::Bearing;
pub use finder::{Path, PathFinder};
pub(crate) use pursuit::Pursuit;
#[cfg(feature = "app")]
pub(super) use queue::Queue;
