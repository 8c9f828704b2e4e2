//! What a program asks of a world: where a line leads, where a body slides, what an eye sees,
//! and which way is shortest.

mod cast;
#[cfg(feature = "app")]
pub(crate) mod hearing;
#[cfg(feature = "gpu")]
pub(crate) mod light;
pub(crate) mod motion;
mod mover;
mod path;
pub(crate) mod sight;
#[cfg(test)]
mod tests;
mod vision;

pub use cast::{Cast, Obstacles, Space, Stretch, Struck};
pub use motion::Moved;
pub use mover::Mover;
pub(crate) use path::{Bearing, Pursuit};
pub use path::{Path, PathFinder};
pub use vision::{Region, Seen, Vision};
