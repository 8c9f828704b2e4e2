//! `unflat compare`

use std::path::PathBuf;

use clap::Args;

use super::{EarlyEnd, output, values};
use crate::assets::Image;

#[derive(Args)]
pub(super) struct Arguments {
    /// One picture
    #[arg(value_name = "A.png")]
    first: PathBuf,
    /// The other
    #[arg(value_name = "B.png")]
    second: PathBuf,
    /// How far red, green, blue or alpha may be off, of 255, before a pixel differs
    #[arg(long, value_name = "N", default_value_t = 0)]
    tolerance: u8,
    /// How many pixels may differ
    #[arg(long, value_name = "N", default_value_t = 0)]
    max_pixels: u64,
    /// Write the first picture in grey, with the pixels that differ in red
    #[arg(short, long, value_name = "DIFFERENCE.png", value_parser = values::png_path())]
    output: Option<PathBuf>,
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    let Arguments { first, second, tolerance, max_pixels, output } = arguments;
    let comparison = Image::load(&first)?.compare(&Image::load(&second)?, tolerance);
    if let Some(output) = output {
        output::write_picture(output, comparison.difference_image())?;
    }
    let matches = comparison.same_size() && comparison.differing_pixels() <= max_pixels;
    let verdict = if matches { "match" } else { "no match" };
    let printed = output::print(format!("{verdict}: {comparison}\n"));
    if matches { printed } else { Err(EarlyEnd::Reported) }
}
