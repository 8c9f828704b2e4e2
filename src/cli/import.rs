//! `unflat import`

use std::path::PathBuf;

use clap::Args;

use super::{EarlyEnd, output};
use crate::app::terminal;
use crate::import;

#[derive(Args)]
pub(super) struct Arguments {
    /// A map saved by Tiled
    #[arg(value_name = "MAP.tmx")]
    map: PathBuf,
    /// Where to write the level [default: standard output]
    #[arg(short, long, value_name = "LEVEL.toml")]
    output: Option<PathBuf>,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Arguments { map, output, force }: Arguments) -> Result<(), EarlyEnd> {
    let imported = import::tiled(map)?;
    for what in &imported.left_out {
        terminal::tell(&format!("left out: {what}"));
    }
    let Some(path) = output else { return output::print(imported.toml) };
    output::write_document(&path, imported.toml.as_bytes(), force)?;
    terminal::tell(&format!("wrote {0}; try `unflat play {0}`", path.display()));
    Ok(())
}
