//! `unflat edit`

use std::path::PathBuf;

use clap::Args;

use super::flags::WindowFlags;
use super::{EarlyEnd, console};
use crate::app;
use crate::app::editor::Editor;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, a new FILE.toml, or a built-in level to start a copy of
    level: PathBuf,
    #[command(flatten)]
    window: WindowFlags,
}

pub(super) fn run(Arguments { level, window }: Arguments) -> Result<(), EarlyEnd> {
    Ok(console::without_own(|| {
        let window = window.choice()?;
        app::open_window(vec![Box::new(Editor::open(&level)?)], window)
    })?)
}
