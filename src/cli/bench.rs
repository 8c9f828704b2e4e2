//! `unflat bench`

use std::{path::PathBuf, time::Instant};

use clap::Args;
use glam::DVec2;
use serde_json::json;

use super::EarlyEnd;
use super::flags::{self, PictureFlags, StartFlags};
use super::output;
use crate::app::terminal;
use crate::assets::{Error, moves};
use crate::render::bench::Timing;

/// The frames of the walk that is taken when none is given.
const OWN_FRAMES: u32 = 120;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Draw a frame after each of these moves: `dx dy` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Draw a frame from each of these points of the start room: `x y` on each line
    #[arg(long, value_name = "FILE", conflicts_with = "moves")]
    points: Option<PathBuf>,
    #[command(flatten)]
    picture: PictureFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(
    Arguments { level, json, moves, points, picture, start }: Arguments,
) -> Result<(), EarlyEnd> {
    let mut game = start.game(&level)?;
    let (world, origin) = (game.world().clone(), game.pose());
    let steps = match (&points, &moves) {
        (Some(file), _) => moves::read_points(&moves::open(file)?)?,
        (_, Some(file)) => flags::read_moves(file)?,
        _ => own_walk(world.player.speed),
    };
    if steps.is_empty() {
        return Err(Error::new("there is nothing to time: the file has no moves or points").into());
    }
    let mut renderer = picture.renderer(&world)?;
    let size = picture.size.within_limit()?.into();
    // The driver compiles its shaders during the first frame.
    renderer.time(&picture.adjust(game.scene()), size, Instant::now())?;

    let mut timings = Vec::new();
    for (step, number) in steps.into_iter().zip(1..) {
        let start = Instant::now();
        let mut placing = Default::default();
        if points.is_some() {
            game.teleport(world.place(origin.room, step, origin.frame))?;
            placing = start.elapsed();
        } else if game.step(step)?.cut_short {
            flags::warn_cut_short(number);
        }
        let timing = renderer.time(&picture.adjust(game.scene()), size, start)?;
        timings.push(Timing { sight: timing.sight + placing, ..timing });
    }
    if let Some(distance) = timings.iter().find_map(|timing| timing.stats.horizon) {
        terminal::warn_of_horizon(distance);
    }

    let median = |figure: fn(&Timing) -> u128| {
        let mut figures: Vec<_> = timings.iter().map(figure).collect();
        *figures.select_nth_unstable(timings.len() / 2).1 as u64
    };
    let figures = [
        ("adapter", json!(renderer.adapter_name())),
        ("frames", json!(timings.len())),
        ("frame_ms", json!(median(|timing| timing.frame.as_nanos()) as f64 / 1e6)),
        ("cpu_ms", json!(median(|timing| timing.cpu.as_nanos()) as f64 / 1e6)),
        ("sight_us", json!(median(|timing| timing.sight.as_nanos()) as f64 / 1e3)),
        ("views", json!(median(|timing| timing.stats.views as u128))),
        ("draw_calls", json!(median(|timing| timing.stats.draw_calls as u128))),
        ("fill_ms", json!(median(|timing| timing.fill.as_nanos()) as f64 / 1e6)),
    ];
    if json {
        return output::print(format!("{}\n", serde_json::Value::from_iter(figures)));
    }
    figures.iter().try_for_each(|(name, figure)| output::print(format!("{name:<11} {figure}\n")))
}

/// Two seconds of walking, along a gentle curve that lines up with nothing.
fn own_walk(speed: f64) -> Vec<DVec2> {
    let stride = (speed / 60.0).min(crate::assets::limits::MOVE_LENGTH / 2.0);
    (0..OWN_FRAMES).map(|frame| DVec2::from_angle(0.4 + 0.02 * f64::from(frame)) * stride).collect()
}
