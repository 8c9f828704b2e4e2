//! `unflat play`

use std::{env, path::PathBuf};

use clap::Args;

use super::EarlyEnd;
use super::flags::{LookFlags, StartFlags};
use super::values::{self, Resolution};
use crate::app::{self, LookChoice, StartChoice};
use crate::assets::Location;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, a folder of levels, or a built-in name
    level: PathBuf,
    /// Width and height of the window in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Resolution>,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Arguments { level, size, look, start }: Arguments) -> Result<(), EarlyEnd> {
    let size = size.map(Resolution::within_limit).transpose()?;
    let screens = app::playing(&level, &start.choice(), look.choice())?;
    Ok(app::open_window(screens, size)?)
}

/// With no command, as after a double click: the game that came with the program, or the gallery.
pub(super) fn run_unasked() -> Result<(), EarlyEnd> {
    let screens = match bundled_game() {
        Some(game) => app::playing(&game, &StartChoice::default(), LookChoice::default())?,
        None => app::gallery(),
    };
    Ok(app::open_window(screens, None)?)
}

/// A folder `NAME.unflat` beside the program.
fn bundled_game() -> Option<PathBuf> {
    let beside = Location::disk(env::current_exe().ok()?).parent().list();
    let game = beside.iter().find(|entry| entry.name().ends_with(".unflat") && entry.is_dir())?;
    game.disk_path().map(Into::into)
}
