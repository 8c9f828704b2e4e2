//! `unflat record`

mod palette;
mod recording;
mod spool;

use std::path::PathBuf;

use clap::Args;
use glam::DVec2;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::EarlyEnd;
use super::flags::{self, PictureFlags, StartFlags};
use super::values;
use crate::app::terminal;
use crate::assets::Error;
use crate::game::Game;
use crate::scene::Scene;

/// The most frames that `--speed` may make of a walk.
const MOST_FRAMES: f64 = 1e6;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// The walk: `dx dy` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    /// A name that ends in .gif, or a folder for numbered PNGs
    #[arg(short, long, value_name = "OUT", value_parser = recording::path())]
    output: PathBuf,
    /// Frames a second; a GIF can show up to 50
    #[arg(long, value_name = "N", default_value = "25")]
    #[arg(value_parser = values::number_in(0.01..=1000.0))]
    fps: f64,
    /// Walk at this many view units a second [default: one move a frame]
    #[arg(long, value_name = "N", value_parser = values::number_in(1e-6..=1e6))]
    speed: Option<f64>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { level, moves, output, fps, speed, picture, start } = arguments;
    let mut game = start.game(&level)?;
    let mut walk = Walk::new(flags::read_moves(&moves)?, speed.map(|speed| speed / fps));
    let frames = walk.frames()?;
    let mut renderer = picture.renderer(game.world())?;

    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left");
    let progress = ProgressBar::new(frames as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(ProgressFinish::AndClear);
    let mut nearest_horizon = f64::INFINITY;
    let pictures = (0..frames).map(|frame| {
        let on_cut = |number| progress.suspend(|| flags::warn_cut_short(number));
        walk.advance(&mut game, frame + 1 == frames, on_cut)?;
        let scene = Scene { time: frame as f64 / fps, ..game.scene() };
        let image = picture.capture(&mut renderer, scene)?;
        nearest_horizon =
            nearest_horizon.min(renderer.last_stats().horizon.unwrap_or(f64::INFINITY));
        Ok(image)
    });
    recording::write(&output, picture.size.within_limit()?, fps, progress.wrap_iter(pictures))?;
    if nearest_horizon.is_finite() {
        terminal::warn_of_horizon(nearest_horizon);
    }
    let plural = if frames == 1 { "" } else { "s" };
    terminal::tell(&format!("wrote {frames} frame{plural} to {}", output.display()));
    Ok(())
}

/// Deals moves out to frames.
struct Walk {
    /// Those before `next` are made. The one at `next` may have been shortened.
    moves: Vec<DVec2>,
    next: usize,
    /// The length walked in each frame, or `None` for one whole move.
    stride: Option<f64>,
}

impl Walk {
    fn new(moves: Vec<DVec2>, stride: Option<f64>) -> Self {
        Self { moves, next: 0, stride }
    }

    /// With no moves, there is one frame of the start.
    fn frames(&self) -> Result<usize, Error> {
        let Some(stride) = self.stride else { return Ok(self.moves.len().max(1)) };
        let length: f64 = self.moves.iter().map(|by| by.length()).sum();
        // Rounding must not add a frame to a walk of a whole number of strides.
        let frames = (length / stride - 1e-6).ceil().max(1.0);
        if frames > MOST_FRAMES {
            return Err(Error::new(format!(
                "this walk takes {frames} frames, over the limit of {MOST_FRAMES}; raise --speed"
            )));
        }
        Ok(frames as usize)
    }

    /// Makes one frame's moves. The last frame makes all that are left.
    fn advance(
        &mut self,
        game: &mut Game,
        is_last: bool,
        on_cut: impl Fn(usize),
    ) -> Result<(), Error> {
        let mut allowed = self.stride.filter(|_| !is_last).unwrap_or(f64::INFINITY);
        while let Some(rest) = self.moves.get_mut(self.next) {
            let by = rest.clamp_length_max(allowed);
            if game.step(by)?.cut_short {
                on_cut(self.next + 1);
            }
            if by != *rest {
                *rest -= by;
                break;
            }
            self.next += 1;
            allowed -= by.length();
            if self.stride.is_none() || allowed <= 0.0 {
                break;
            }
        }
        Ok(())
    }
}
