//! `unflat compare`

use std::path::PathBuf;

use clap::Args;

use super::flags::LeewayFlags;
use super::{EarlyEnd, output, values};
use crate::assets::Image;
use crate::testing::Leeway;

#[derive(Args)]
pub(super) struct Arguments {
    /// One picture
    #[arg(value_name = "A.png")]
    first: PathBuf,
    /// The other
    #[arg(value_name = "B.png")]
    second: PathBuf,
    /// Write the first picture in grey, with the pixels that differ in red
    #[arg(short, long, value_name = "DIFFERENCE.png", value_parser = values::png_path())]
    output: Option<PathBuf>,
    #[command(flatten)]
    leeway: LeewayFlags,
}

pub(super) fn run(Arguments { first, second, output, leeway }: Arguments) -> Result<(), EarlyEnd> {
    let leeway = leeway.over(Leeway::default());
    let comparison = leeway.compare(&Image::load(&first)?, &Image::load(&second)?);
    if let Some(output) = output {
        output::write_picture(output, comparison.difference_image())?;
    }
    let matches = leeway.allows(&comparison);
    let verdict = if matches { "match" } else { "no match" };
    let printed = output::print(format!("{verdict}: {comparison}\n"));
    if matches { printed } else { Err(EarlyEnd::Reported) }
}
