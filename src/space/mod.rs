//! What a program asks of a world: where a line leads, where a body slides, and what an eye sees.

mod cast;
pub(crate) mod light;
pub(crate) mod motion;
mod mover;
pub(crate) mod sight;
#[cfg(test)]
mod tests;
mod vision;

use std::sync::Arc;

pub use cast::{Cast, Obstacles, Stretch};
pub use motion::Moved;
pub use mover::Mover;
pub use vision::{Region, Seen, Vision};

use crate::world::{Doors, World};

/// A world, and which of its doors are open.
///
/// Make one with `from`. A [`World`] gives it with every door shut, and a [`Game`](crate::game::Game)
/// with the doors as they now are. Balls, pick-ups and the player are no part of it.
#[derive(Clone, Copy, Debug)]
pub struct Space<'a> {
    pub(crate) world: &'a World,
    pub(crate) doors: &'a Doors,
}

impl<'a> From<&'a World> for Space<'a> {
    fn from(world: &'a World) -> Self {
        Self { world, doors: &[] }
    }
}

impl<'a> From<&'a Arc<World>> for Space<'a> {
    fn from(world: &'a Arc<World>) -> Self {
        Self::from(&**world)
    }
}
