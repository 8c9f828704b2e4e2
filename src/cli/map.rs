//! `unflat map`

use std::path::PathBuf;

use clap::Args;

use super::values::{self, Resolution};
use super::{EarlyEnd, output};
use crate::app::lesson::Map;
use crate::render::{Look, Renderer};
use crate::world::World;

/// At this height in pixels, text is as large as in the window.
const USUAL_HEIGHT: f64 = 640.0;

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// Where to write the picture
    #[arg(short, long, value_name = "OUT.png", value_parser = values::png_path())]
    output: PathBuf,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = values::size)]
    size: Resolution,
    /// Samples in each pixel: 4 smooths the edges
    #[arg(long, value_name = "1|4", default_value = "4", value_parser = values::samples)]
    samples: u32,
}

pub(super) fn run(Arguments { level, output, size, samples }: Arguments) -> Result<(), EarlyEnd> {
    let (world, [width, height]) = (World::load(level)?, size.within_limit()?);
    let density = (f64::from(width.min(height)) / USUAL_HEIGHT).max(0.8);
    let map = Map::new(&world, [width, height], density, Some(world.start()));
    let mut renderer = Renderer::headless()?;
    renderer.set_samples(samples)?;
    renderer.set_look(&Look::load("flat")?)?;
    Ok(output::write_picture(output, &renderer.capture(&map.scene(), width, height)?)?)
}
