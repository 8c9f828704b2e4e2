//! `unflat record`

mod palette;
mod recording;
mod sound;
mod spool;
mod walk;

use std::path::PathBuf;

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::EarlyEnd;
use super::flags::{self, PictureFlags, StartFlags};
use super::values;
use crate::app::terminal;
use crate::assets::{Error, counted};
use crate::game::Game;
use crate::scene::Scene;
use walk::Walk;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// The walk: `dx dy` on each line; - is standard input [default: stand and watch]
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// A name that ends in .gif, one that ends in .wav for the sound, or a folder for numbered PNGs
    #[arg(short, long, value_name = "OUT", value_parser = recording::path())]
    output: PathBuf,
    /// Frames a second; a GIF can show up to 50
    #[arg(long, value_name = "N", default_value = "25")]
    #[arg(value_parser = values::number_in(0.01..=1000.0))]
    fps: f64,
    /// Walk at this many view units a second [default: one move a frame]
    #[arg(long, value_name = "N", value_parser = values::number_in(1e-6..=1e6))]
    speed: Option<f64>,
    /// Make this many moves a second, as the window makes 60
    #[arg(long, value_name = "N", conflicts_with = "speed")]
    #[arg(value_parser = values::number_in(1e-3..=1e6))]
    rate: Option<f64>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { level, moves, output, fps, speed, rate, picture, start } = arguments;
    let mut game = start.game(&level)?;
    let inputs = moves.map(|file| flags::read_moves(&file)).transpose()?;
    if values::has_extension(&output, &["wav"]) {
        if rate.is_some_and(|rate| rate != Game::TICK.recip()) {
            Err(Error::new("sound is recorded at 60 moves a second; leave out --rate"))?;
        }
        let walk = Walk::tick_by_tick(inputs, speed)?;
        let seconds = sound::write(&output, &mut game, walk)?;
        terminal::tell(&format!("wrote {seconds:.2} s of sound to {}", output.display()));
        return Ok(());
    }
    let mut walk = Walk::new(&game, inputs, fps, speed, rate)?;
    let frames = walk.frames;
    let mut renderer = picture.renderer(game.world())?;
    let size = picture.size.within_limit()?;
    let has_start = renderer.shows_start() && walk.moves > 0;
    if has_start {
        renderer.skip(&picture.adjust(game.scene()), size.into())?;
    }

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    let progress = ProgressBar::new(frames as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    let mut nearest_horizon = f64::INFINITY;
    let pictures = (0..frames).map(|frame| {
        // Warnings and what scripts print must not run into the bar.
        let share = progress.suspend(|| walk.advance(&mut game, frame + 1))?;
        let time = (frame + usize::from(has_start)) as f64 / fps;
        let scene = Scene { time, ..game.scene_at(share) };
        let image = picture.capture(&mut renderer, scene)?;
        nearest_horizon =
            nearest_horizon.min(renderer.last_stats().horizon.unwrap_or(f64::INFINITY));
        Ok(image)
    });
    recording::write(&output, size, fps, progress.wrap_iter(pictures))?;
    if nearest_horizon.is_finite() {
        terminal::warn_of_horizon(nearest_horizon);
    }
    terminal::tell(&format!("wrote {} to {}", counted(frames, "frame"), output.display()));
    Ok(())
}
