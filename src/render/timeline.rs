//! How each frame follows from the one before it.

use glam::DVec2;

use crate::scene::Scene;
use crate::world::WorldId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    /// Nothing came before it: it is of another world or run of a game, the player has been put
    /// somewhere else, or the clock has gone back.
    First,
    Next,
    /// Neither the clock nor the eye has moved, so it is the same frame drawn again.
    Again,
}

/// A world, and of a game its run and its count of jumps.
type Run = (WorldId, Option<(u64, u64)>);

#[derive(Default)]
pub(super) struct Timeline {
    /// The run, time and travel of the newest frame.
    newest: Option<(Run, f64, DVec2)>,
    /// How many frames came before it, the seconds since the last of those, and the eye's velocity.
    pub count: u32,
    pub delta: f64,
    pub velocity: DVec2,
}

impl Timeline {
    pub fn advance(&mut self, scene: &Scene<'_>) -> Step {
        let run = (scene.world.id, scene.game().map(|(game, _)| (game.run, game.jumps)));
        let now = (run, scene.time, scene.travel);
        match self.newest.replace(now) {
            Some(last) if last == now => Step::Again,
            Some((old, time, travel)) if old == run && time <= scene.time => {
                (self.count, self.delta) = (self.count.wrapping_add(1), scene.time - time);
                let velocity = (scene.travel - travel) / self.delta;
                self.velocity = if velocity.is_finite() { velocity } else { DVec2::ZERO };
                Step::Next
            }
            _ => {
                *self = Self { newest: self.newest, ..Self::default() };
                Step::First
            }
        }
    }
}
