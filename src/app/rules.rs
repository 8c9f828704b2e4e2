//! What a Rust program adds to a game in the window.

use std::error::Error as AnyError;

use crate::assets::Error;
use crate::game::{ActorId, Game};
use crate::scene::Drawable;
use crate::world::Pose;

/// A program's own rules, which a [`Window`](crate::Window) runs beside the level's scripts.
///
/// An error from any method is printed and shown on a card. The game then goes on without these
/// rules until the player restarts it.
#[allow(unused_variables)]
pub trait Rules {
    /// Called as a level begins: at first, after a restart or a save of the level, and in the next level.
    /// Each [`ActorId`] from before is then refused.
    fn start(&mut self, game: &mut Game) -> Result<(), Box<dyn AnyError>> {
        Ok(())
    }

    /// Called before each tick, which the window makes. The buttons and the pointer are those of
    /// the coming tick, and [`Game::events`] and [`Game::touches`] those of the last.
    fn tick(&mut self, game: &mut Game) -> Result<(), Box<dyn AnyError>> {
        Ok(())
    }

    /// Called for each frame, to add to its picture.
    fn draw(&mut self, game: &Game, canvas: &mut Canvas<'_>) -> Result<(), Box<dyn AnyError>> {
        Ok(())
    }

    /// The buttons that it listens to, of `fire`, `use`, `alt`, `1` to `9`, `click`,
    /// `right-click` and those of the level's game file. The help lists them, and the window gives
    /// up any other job that they have.
    fn buttons(&self) -> &[&str] {
        &[]
    }

    /// Whether `tick` has nothing to do until a button changes or something moves. While the game
    /// is still too, the window then sleeps, and only counts the ticks.
    fn is_still(&self, game: &Game) -> bool {
        false
    }
}

/// The frame that [`Rules::draw`] adds to.
#[derive(Debug)]
pub struct Canvas<'a> {
    pub(super) game: &'a Game,
    /// How far through the last tick the frame is.
    pub(super) share: f64,
    pub(super) drawables: &'a mut Vec<Drawable>,
}

impl Canvas<'_> {
    /// Draws it in this frame, over those that were added before.
    pub fn add(&mut self, drawable: Drawable) {
        self.drawables.push(drawable);
    }

    /// Where an actor or the player shows in this frame, which may lie between two ticks.
    ///
    /// # Errors
    /// If it has been removed, or is of another game.
    pub fn pose(&self, actor: ActorId) -> Result<Pose, Error> {
        self.game.pose_at(actor, self.share)
    }
}
