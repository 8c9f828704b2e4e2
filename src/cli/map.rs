//! `unflat map`

use std::path::{Path, PathBuf};

use clap::Args;

use super::flags::{self, StartFlags};
use super::path::GoalFlags;
use super::values::{self, Resolution};
use super::{EarlyEnd, output};
use crate::app::lesson::{Beam, Figure, Heading, Route, TYPED_LENGTH};
use crate::app::terminal;
use crate::assets::{Error, limits};
use crate::game::{BodyId, Game};
use crate::render::{Look, Renderer};
use crate::shot::Replay;
use crate::world::Reach;

/// At this height in pixels, text is as large as in the window.
const USUAL_HEIGHT: f64 = 640.0;

#[derive(Args)]
#[command(mut_arg("radius", |radius| radius.requires("to")))]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Where to write it: an SVG is a figure on white, and needs no GPU
    #[arg(short, long, value_name = "OUT.png|OUT.svg", value_parser = values::figure_path())]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: Resolution,
    /// Samples in each pixel of a PNG: 4 smooths the edges
    #[arg(long, value_name = "1|4", default_value = "4", value_parser = values::samples)]
    samples: u32,
    /// Show the walk of these moves: `dx dy` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: Option<PathBuf>,
    /// Show a beam at an angle, such as 30, or of a slope, such as 2/3
    #[arg(long, value_name = "ANGLE_OR_SLOPE", allow_hyphen_values = true)]
    #[arg(value_parser = values::heading)]
    beam: Option<Heading>,
    /// How far the beam goes, in view units [default: 10 times the level's view]
    #[arg(long, value_name = "N", requires = "beam", allow_negative_numbers = true)]
    #[arg(value_parser = values::number_in(1e-6..=limits::MOVE_LENGTH))]
    beam_length: Option<f64>,
    /// Label each side and straight wall with its length, in view units
    #[arg(long)]
    lengths: bool,
    #[command(flatten)]
    goal: GoalFlags,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { level, output, size, samples, moves, beam, beam_length, lengths, goal, start } =
        arguments;
    let (mut game, size) = (start.game(&level)?, size.within_limit()?);
    let start = Some(game.pose());
    // The walk is last, since it opens doors.
    let routes = [
        goal.to.map(|_| path(&game, &goal)).transpose()?,
        beam.map(|heading| shine(&game, heading, beam_length)).transpose()?,
        moves.map(|file| walk(&mut game, &file)).transpose()?,
    ];
    let routes = &Vec::from_iter(routes.into_iter().flatten());
    let density = (f64::from(size[0].min(size[1])) / USUAL_HEIGHT).max(0.8);
    let figure = Figure { world: game.world(), size, density, start, routes, has_lengths: lengths };
    if values::has_extension(&output, &["svg"]) {
        return Ok(output::write(None, true, [Ok((output, figure.svg().as_bytes()))])?);
    }
    let mut renderer = Renderer::headless()?;
    renderer.set_samples(samples)?;
    renderer.set_look(&Look::load("flat")?)?;
    Ok(output::write_picture(output, &renderer.capture(&figure.map().scene(), size[0], size[1])?)?)
}

fn path(game: &Game, goal: &GoalFlags) -> Result<Route, Error> {
    let path = goal.path(game.into(), game.pose())?;
    if path.is_none() {
        terminal::warn("no path to the goal was found, so the map shows none");
    }
    Ok(Route::path(game.into(), path))
}

fn shine(game: &Game, heading: Heading, length: Option<f64>) -> Result<Route, Error> {
    let world = game.world();
    let length = length.unwrap_or((TYPED_LENGTH * world.style.view).min(limits::MOVE_LENGTH));
    let cones = Reach::including(world, game.pose()).cone_points();
    Beam::follow(game.into(), &cones, game.pose(), heading, length).map(Route::beam)
}

fn walk(game: &mut Game, file: &Path) -> Result<Route, Error> {
    let (mut replay, mut legs) = (Replay::new(flags::read_moves(file)?), Vec::new());
    while replay.advance(game, terminal::warn)? {
        legs.extend(&game.bodies[BodyId::PLAYER].legs);
        if legs.len() > Route::MOST_LEGS {
            return Err(Error::new(format!(
                "move {} takes the walk over the limit of {} straight stretches on a map",
                replay.taken,
                Route::MOST_LEGS
            )));
        }
    }
    Ok(Route::walk(legs))
}
