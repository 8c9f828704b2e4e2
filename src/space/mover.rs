//! Round bodies of a program's own.

use glam::DVec2;

use super::Moved;
use super::Space;
use super::motion::{self, Move, Scratch};
use crate::assets::{Error, limits};
use crate::world::Pose;

/// Moves round bodies as the player moves: through portals, and sliding along what they meet.
///
/// It holds only memory, so one will do for all your bodies. Keep it, and moves allocate nothing.
#[derive(Default)]
pub struct Mover(Scratch);

impl Mover {
    /// One that has not yet allocated.
    pub fn new() -> Self {
        Self::default()
    }

    /// Where a body ends that is moved `by` from a pose. That and `radius` are in its view units.
    ///
    /// # Errors
    /// If `by` is not finite or is longer than 10,000, `radius` is not from 10⁻¹² to 10⁶, or the
    /// pose's room is of another world.
    pub fn slide<'a>(
        &mut self,
        space: impl Into<Space<'a>>,
        from: Pose,
        radius: f64,
        by: DVec2,
    ) -> Result<Moved, Error> {
        let Space { world, doors } = space.into();
        world.must_own(from.room())?;
        motion::check_move(by)?;
        if !(1e-12..=limits::COORDINATE).contains(&radius) {
            return Err(Error::new(format!(
                "a radius is limited to from 1e-12 to 1000000, not {radius}"
            )));
        }
        Ok(Move::new(world, &mut self.0, from, radius, by).finish(doors, |_| {}))
    }
}

impl std::fmt::Debug for Mover {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Mover").finish_non_exhaustive()
    }
}
