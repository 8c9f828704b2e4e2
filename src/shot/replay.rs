//! Plays the lines of a file of moves into a game.

use glam::DVec2;

use crate::assets::moves::Input;
use crate::assets::{Error, tell};
use crate::game::Game;

#[derive(Default)]
pub(crate) struct Replay {
    inputs: std::vec::IntoIter<Input>,
    /// The move that is being repeated, and how many more times.
    repeated: (DVec2, u32),
    /// How many moves have been taken.
    pub taken: u64,
    /// Whether what scripts print is left among the events. Otherwise it goes to standard error.
    pub keeps_prints: bool,
    has_warned: bool,
}

impl Replay {
    pub fn new(inputs: Vec<Input>) -> Self {
        Self { inputs: inputs.into_iter(), ..Self::default() }
    }

    /// Goes on with more lines, once the earlier ones are used up.
    #[cfg(feature = "app")]
    pub fn feed(&mut self, inputs: Vec<Input>) {
        self.inputs = inputs.into_iter();
    }

    /// Makes the next tick. False if there is none.
    #[cfg(feature = "app")]
    pub fn advance(&mut self, game: &mut Game, warn: impl FnOnce(&str)) -> Result<bool, Error> {
        let Some(by) = self.take_move(game)? else { return Ok(false) };
        self.tick(game, by, warn).map(|()| true)
    }

    /// Works the buttons and the pointer up to the next move, and gives that.
    pub fn take_move(&mut self, game: &mut Game) -> Result<Option<DVec2>, Error> {
        while self.repeated.1 == 0 {
            match self.inputs.next() {
                Some(Input::Move { by, ticks }) => self.repeated = (by, ticks),
                Some(Input::Button { name, is_down: true }) => game.press(&name),
                Some(Input::Button { name, is_down: false }) => game.release(&name),
                Some(Input::Aim(at)) => game.aim(at)?,
                None => return Ok(None),
            }
        }
        (self.repeated.1, self.taken) = (self.repeated.1 - 1, self.taken + 1);
        Ok(Some(self.repeated.0))
    }

    /// Makes the move that was last taken, or a part of it.
    pub fn tick(
        &mut self,
        game: &mut Game,
        by: DVec2,
        warn: impl FnOnce(&str),
    ) -> Result<(), Error> {
        let moved = game.tick(by);
        if moved.is_err() || !self.keeps_prints {
            tell_prints(game);
        }
        if !moved?.cut_short {
            return Ok(());
        }
        let limits = "at the limit of 100,000 crossings or of the work for one move";
        if game.actors().next().is_none() {
            warn(&format!("move {} was cut short, {limits}", self.taken));
        } else if !std::mem::replace(&mut self.has_warned, true) {
            // An actor that is held back is likely to be so in every tick.
            warn(&format!(
                "move {} was cut short, or an actor was held back in its tick, {limits}; \
                 this is told only once",
                self.taken
            ));
        }
        Ok(())
    }
}

/// Sends what scripts have printed to standard error.
pub(crate) fn tell_prints(game: &mut Game) {
    game.take_prints().for_each(|text| tell(&text));
}
