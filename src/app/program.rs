//! The window, for a Rust program with rules of its own.

use std::{path::Path, sync::Arc};

use super::play::{LiveLevel, Play};
use super::rules::Rules;
use super::{LookChoice, Screen, Start, WindowChoice, open_window};
use crate::assets::{Error, Location};
use crate::level::Target;
use crate::world::World;

/// The window of `unflat play`, with its keys and tools, for a game with [`Rules`] of your own.
///
/// ```no_run
/// use unflat::{Actor, Game, Rules, Window};
///
/// struct Thrower;
///
/// impl Rules for Thrower {
///     fn tick(&mut self, game: &mut Game) -> Result<(), Box<dyn std::error::Error>> {
///         if game.is_pressed("click") {
///             let mut ball = Actor::new(game.pose());
///             (ball.velocity, ball.bounce, ball.solid) = (game.pointer(), 1.0, false);
///             game.spawn(ball)?;
///         }
///         Ok(())
///     }
///
///     fn buttons(&self) -> &[&str] {
///         &["click"]
///     }
/// }
///
/// Window::load("torus")?.play(Thrower)?;
/// # Ok::<(), unflat::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "nothing opens until `play` is called"]
pub struct Window {
    file: Location,
    /// `None` if it is to be read from the file.
    world: Option<Arc<World>>,
}

impl Window {
    /// For a level's file, a game's folder or a built-in name. Saving the level reloads it.
    /// Of a game file, only the buttons and the first level count.
    ///
    /// # Errors
    /// If there is no such level.
    pub fn load(path_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        Ok(Self { file: Target::find(path_or_name)?.first_level()?, world: None })
    }

    /// For a `World` or an `Arc<World>`. Only its scripts and its look are reloaded, and no game
    /// file is read.
    pub fn new(world: impl Into<Arc<World>>) -> Self {
        let world = world.into();
        let folder = world.folder.clone().unwrap_or_else(|| Location::disk(""));
        Self { file: folder.join("level.toml"), world: Some(world) }
    }

    /// Opens it, and returns once it is closed. Call this once, on the main thread.
    ///
    /// # Errors
    /// If the level or its look is faulty, the rules name an unknown button, or there is no display or adapter.
    pub fn play(self, rules: impl Rules + 'static) -> Result<(), Error> {
        let screen = self.screen(Box::new(rules))?;
        open_window(vec![screen], WindowChoice { size: None, may_scale: true, is_silent: false })
    }

    pub(super) fn screen(self, rules: Box<dyn Rules>) -> Result<Box<dyn Screen>, Error> {
        let is_from_file = self.world.is_none();
        let level = match self.world {
            Some(world) => LiveLevel::of(world.start(), world, self.file, LookChoice::default()),
            None => LiveLevel::open(self.file, &Start::default(), LookChoice::default()),
        };
        Ok(Box::new(Play::with_rules(level?, is_from_file, rules)?))
    }
}
