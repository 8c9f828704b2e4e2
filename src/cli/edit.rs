//! `unflat edit`

use std::path::PathBuf;

use clap::Args;

use super::EarlyEnd;
use super::values::{self, Resolution};
use crate::app;
use crate::app::editor::Editor;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, a new FILE.toml, or a built-in level to start a copy of
    level: PathBuf,
    /// Width and height of the window in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<Resolution>,
}

pub(super) fn run(Arguments { level, size }: Arguments) -> Result<(), EarlyEnd> {
    let size = size.map(Resolution::within_limit).transpose()?;
    Ok(app::open_window(vec![Box::new(Editor::open(&level)?)], size)?)
}
