//! `unflat play`

use std::{env, path::PathBuf};

use clap::Args;

use super::flags::{LookFlags, StartFlags, WindowFlags};
use super::{EarlyEnd, console};
use crate::app::{self, LookChoice};
use crate::assets::Location;
use crate::shot::Start;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, a folder of levels, or a built-in name
    level: PathBuf,
    #[command(flatten)]
    window: WindowFlags,
    #[command(flatten)]
    look: LookFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Arguments { level, window, look, start }: Arguments) -> Result<(), EarlyEnd> {
    Ok(console::without_own(|| {
        let window = window.choice()?;
        app::open_window(app::playing(&level, &start.start(), look.choice())?, window)
    })?)
}

/// With no command, as after a double click: the game that came with the program, or the gallery.
pub(super) fn run_unasked(window: WindowFlags) -> Result<(), EarlyEnd> {
    Ok(console::without_own(|| {
        let screens = match bundled_game() {
            Some(game) => app::playing(&game, &Start::default(), LookChoice::default())?,
            None => app::gallery(),
        };
        app::open_window(screens, window.choice()?)
    })?)
}

/// A folder `NAME.unflat` beside the program.
fn bundled_game() -> Option<PathBuf> {
    let beside = Location::disk(env::current_exe().ok()?).parent().list();
    let game = beside.iter().find(|entry| entry.name().ends_with(".unflat") && entry.is_dir())?;
    game.disk_path().map(Into::into)
}
