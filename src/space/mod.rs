//! What a program asks of a world: where a line leads, where a body slides, and what an eye sees.

mod cast;
#[cfg(feature = "gpu")]
pub(crate) mod light;
pub(crate) mod motion;
mod mover;
pub(crate) mod sight;
#[cfg(test)]
mod tests;
mod vision;

pub use cast::{Cast, Obstacles, Space, Stretch};
pub use motion::Moved;
pub use mover::Mover;
pub use vision::{Region, Seen, Vision};
