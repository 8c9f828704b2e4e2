//! The flags that several commands share.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use clap::Args;
use glam::{DMat2, DVec2};

use super::values;
use crate::{
    Error, Game, World,
    app::{StartChoice, terminal},
    moves,
};

#[derive(Args)]
#[command(next_help_heading = "Start")]
pub(super) struct StartFlags {
    /// Start in this room
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    room: Option<String>,
    /// Start at this point of the room
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = values::point)]
    at: Option<DVec2>,
    /// Start with this matrix from room to view directions, row by row
    #[arg(long, value_name = "A,B,C,D", allow_hyphen_values = true, value_parser = values::frame)]
    frame: Option<DMat2>,
}

impl StartFlags {
    pub fn choice(&self) -> StartChoice {
        StartChoice { room: self.room.clone(), at: self.at, frame: self.frame }
    }

    /// Loads a level, and starts a game in it.
    pub fn game(&self, level: &Path) -> Result<Game, Error> {
        let world = Arc::new(World::load(level)?);
        let start = self.choice().pose(&world)?;
        Ok(Game::starting_at(world, start))
    }
}

/// The moves of a `--moves` flag.
pub(super) fn read_moves(file: &Path) -> Result<Vec<DVec2>, Error> {
    moves::read_moves(&moves::open(file)?)
}

/// For the move of this number, counted from 1, that a limit ended.
pub(super) fn warn_cut_short(number: usize) {
    terminal::warn(&format!(
        "move {number} was cut short, at the limit of 100,000 crossings or of the work for one move"
    ));
}
