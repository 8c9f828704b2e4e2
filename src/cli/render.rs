//! `unflat render`

use std::path::PathBuf;

use clap::Args;

use super::flags::{self, PictureFlags, StartFlags};
use super::values;
use super::{EarlyEnd, output};
use crate::app::terminal;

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
    let mut game = start.game(&level)?;
    let moves = moves.as_deref().map(flags::read_moves).transpose()?.unwrap_or_default();
    let mut renderer = picture.renderer(game.world())?;
    for (by, number) in moves.into_iter().zip(1..) {
        if game.step(by)?.cut_short {
            flags::warn_cut_short(number);
        }
    }
    output::write_picture(output, &picture.capture(&mut renderer, game.scene())?)?;
    if let Some(distance) = renderer.last_stats().horizon {
        terminal::warn_of_horizon(distance);
    }
    Ok(())
}
