//! `unflat bench`

use std::{path::PathBuf, time::Instant};

use clap::Args;
use glam::DVec2;
use serde_json::json;

use super::EarlyEnd;
use super::flags::{self, PictureFlags, StartFlags};
use super::output;
use crate::app::terminal;
use crate::assets::Error;
use crate::assets::moves::{self, Input};
use crate::render::bench::Timing;
use crate::shot::Replay;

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
    let (points, inputs) = match (&points, &moves) {
        (Some(file), _) => (moves::read_points(&moves::open(file)?)?, Vec::new()),
        (_, Some(file)) => (Vec::new(), flags::read_moves(file)?),
        _ => (Vec::new(), own_walk(world.player.speed)),
    };
    if points.is_empty() && moves::ticks_of(&inputs) == 0 {
        return Err(Error::new("there is nothing to time: the file has no moves or points").into());
    }
    let mut renderer = picture.renderer(&world)?;
    let size = picture.size.within_limit()?.into();
    // The driver compiles its shaders during the first frame.
    renderer.time(&picture.adjust(game.scene()), size, Instant::now())?;

    let mut timings = Vec::new();
    let (mut points, mut replay) = (points.into_iter(), Replay::new(inputs));
    loop {
        let start = Instant::now();
        let mut placing = Default::default();
        if let Some(point) = points.next() {
            game.teleport(world.place(origin.room, point, origin.frame))?;
            placing = start.elapsed();
        } else if !replay.advance(&mut game, terminal::warn)? {
            break;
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
fn own_walk(speed: f64) -> Vec<Input> {
    let stride = (speed / 60.0).min(crate::assets::limits::MOVE_LENGTH / 2.0);
    let by = |frame| DVec2::from_angle(0.4 + 0.02 * f64::from(frame)) * stride;
    (0..OWN_FRAMES).map(by).map(Input::step).collect()
}
