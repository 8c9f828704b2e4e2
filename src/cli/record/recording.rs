//! Frames on their way to disk. Each is written as it comes, so memory does not grow.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::app::terminal;
use crate::assets::writer::{self, Mode, cannot_write};
use crate::assets::{Error, Image};
use crate::cli::values::has_extension;

/// Viewers slow down a GIF whose frames last less than two hundredths of a second.
const FASTEST_GIF: f64 = 50.0;
/// The palette is learnt from one pixel in this many.
const PALETTE_SAMPLING: i32 = 8;

/// Refuses a name that promises a format which is not written.
pub(super) fn path() -> impl TypedValueParser<Value = PathBuf> {
    const OTHERS: [&str; 8] = ["apng", "avi", "mkv", "mov", "mp4", "png", "webm", "webp"];
    PathBufValueParser::new().try_map(|path| match has_extension(&path, &OTHERS) {
        true => Err("end the name with .gif, or name a folder for PNGs that ffmpeg can join"),
        false => Ok(path),
    })
}

/// Writes a GIF, or else a folder of numbered PNGs.
pub(super) fn write(
    path: &Path,
    size: [u32; 2],
    fps: f64,
    frames: impl Iterator<Item = Result<Image, Error>>,
) -> Result<(), Error> {
    if !has_extension(path, &["gif"]) {
        return write_folder(path, frames);
    }
    if fps > FASTEST_GIF {
        return Err(Error::new(format!(
            "a GIF is limited to {FASTEST_GIF} frames a second; lower --fps, or write a folder"
        )));
    }
    let [width, height] = size.map(|side| side as u16);
    let fail = |error| cannot_write(path, io::Error::other(error));
    // Rounding the clock, not each delay, keeps the whole at the right length.
    let hundredths = |frames: usize| (frames as f64 * 100.0 / fps).round();
    writer::stream(path, Mode::Replace, |file| {
        let mut gif = gif::Encoder::new(BufWriter::new(file), width, height, &[]).map_err(fail)?;
        gif.set_repeat(gif::Repeat::Infinite).map_err(fail)?;
        for (before, image) in frames.enumerate() {
            let delay = (hundredths(before + 1) - hundredths(before)) as u16;
            let mut rgba = image?.rgba().to_vec();
            let frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, PALETTE_SAMPLING);
            gif.write_frame(&gif::Frame { delay, ..frame }).map_err(fail)?;
        }
        gif.into_inner().map_err(fail)?.flush().map_err(|error| cannot_write(path, error))
    })
}

fn write_folder(
    path: &Path,
    frames: impl Iterator<Item = Result<Image, Error>>,
) -> Result<(), Error> {
    fs::create_dir_all(path).map_err(|error| cannot_write(path, error))?;
    let mut names = (1..).map(|number| path.join(format!("{number:06}.png")));
    frames.zip(&mut names).try_for_each(|(image, name)| image?.save(name))?;
    if let Some(stale) = names.next().filter(|name| name.exists()) {
        terminal::warn(&format!("frames from {} on are from an older run", stale.display()));
    }
    Ok(())
}
