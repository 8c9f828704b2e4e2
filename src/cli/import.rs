//! `unflat import`

use std::path::{Path, PathBuf};

use clap::Args;

use super::{EarlyEnd, output};
use crate::app::terminal;
use crate::assets::harmless_data;
use crate::import;

#[derive(Args)]
pub(super) struct Arguments {
    /// A map saved by Tiled, as XML or JSON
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
    let folder = output.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
    let imported = import::tiled(&map, folder)?;
    for what in &imported.left_out {
        terminal::tell(&format!("left out: {what}"));
    }
    let toml = harmless_data(imported.toml);
    let Some(path) = output else { return output::print(toml) };
    output::write_document(&path, &toml, force)?;
    terminal::tell(&format!("wrote {0}; try `unflat play {0}`", path.display()));
    Ok(())
}
