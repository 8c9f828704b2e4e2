//! `unflat render`

use std::path::PathBuf;

use clap::Args;

use super::flags::{PictureFlags, StartFlags};
use super::values;
use super::{EarlyEnd, output};
use crate::app::terminal;
use crate::shot::Camera;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png", value_parser = values::png_path())]
    output: PathBuf,
    /// Make these moves first: `dx dy` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(
    Arguments { level, output, moves, picture, start }: Arguments,
) -> Result<(), EarlyEnd> {
    let taken = Camera::default().take(&picture.shot(level, &start, moves))?;
    terminal::warn_of_look(&taken.look);
    taken.warnings.iter().for_each(|warning| terminal::warn(warning));
    Ok(output::write_picture(output, &taken.picture)?)
}
