//! A film as a GIF or as a folder of numbered PNGs.

use std::io::{self, BufWriter, Cursor, Seek};
use std::path::{Path, PathBuf};

use clap::builder::{PathBufValueParser, TypedValueParser};

use super::palette::Histogram;
use super::spool::Spool;
use crate::app::terminal;
use crate::assets::writer::{self, cannot_write};
use crate::assets::{Error, Image, limits};
use crate::cli::{output, values::has_extension};

/// Viewers slow down a GIF whose frames last less than two hundredths of a second.
const FASTEST_GIF: f64 = 50.0;

/// Refuses a name that promises a format which is not written.
pub(super) fn path() -> impl TypedValueParser<Value = PathBuf> {
    const OTHERS: [&str; 13] = [
        "apng", "avi", "flac", "m4a", "mkv", "mov", "mp3", "mp4", "ogg", "opus", "png", "webm",
        "webp",
    ];
    PathBufValueParser::new().try_map(|path| match has_extension(&path, &OTHERS) {
        true => {
            Err("end the name with .gif or .wav, or name a folder for PNGs that ffmpeg can join")
        }
        false => Ok(path),
    })
}

/// Nothing is written under a name until the last frame is drawn.
pub(super) fn write(
    path: &Path,
    size: [u32; 2],
    fps: f64,
    frames: impl ExactSizeIterator<Item = Result<Image, Error>>,
) -> Result<(), Error> {
    match has_extension(path, &["gif"]) {
        true => write_gif(path, size.map(|side| side as u16), fps, frames),
        false => write_folder(path, frames),
    }
}

fn write_gif(
    path: &Path,
    [width, height]: [u16; 2],
    fps: f64,
    frames: impl Iterator<Item = Result<Image, Error>>,
) -> Result<(), Error> {
    if fps > FASTEST_GIF {
        return Err(Error::new(format!(
            "a GIF is limited to {FASTEST_GIF} frames a second; lower --fps, or write a folder"
        )));
    }
    output::require_free(path, true)?;
    let folder = scratch_folder(path);
    let mut histogram = Histogram::default();
    let mut counted = frames.inspect(|frame| frame.iter().for_each(|it| histogram.add(it)));
    let pngs = spooled(path, &folder, &mut counted)?;
    let palette = histogram.palette();

    let fail_io = |error| cannot_write(path, error);
    let fail = |error| match error {
        gif::EncodingError::Io(error) => fail_io(error),
        other => fail_io(io::Error::other(other)),
    };
    // Rounding the clock, not each delay, keeps the whole at the right length.
    let hundredths = |frames: usize| (frames as f64 * 100.0 / fps).round();
    let colors = palette.colors.as_flattened();
    let mut file = BufWriter::new(tempfile::tempfile_in(folder).map_err(fail_io)?);
    let mut gif = gif::Encoder::new(&mut file, width, height, colors).map_err(fail)?;
    gif.set_repeat(gif::Repeat::Infinite).map_err(fail)?;
    for (before, png) in pngs.enumerate() {
        let delay = (hundredths(before + 1) - hundredths(before)) as u16;
        let buffer = palette.indices(&Image::decode(&png?, limits::PICTURE_SIDE)?).into();
        gif.write_frame(&gif::Frame { delay, width, height, buffer, ..Default::default() })
            .map_err(fail)?;
    }
    gif.into_inner().map_err(fail)?.rewind().map_err(fail_io)?;
    output::write(None, true, [Ok((path.to_owned(), file.get_ref()))])
}

/// Not the temporary folder if it can be helped, since that may be in memory.
pub(super) fn scratch_folder(output: &Path) -> PathBuf {
    match writer::is_stream(output) {
        true => std::env::temp_dir(),
        false => writer::target(output).with_file_name(""),
    }
}

fn write_folder(
    path: &Path,
    mut frames: impl ExactSizeIterator<Item = Result<Image, Error>>,
) -> Result<(), Error> {
    let (name, count) = (|number| path.join(format!("{number:06}.png")), frames.len());
    (1..=count).try_for_each(|number| output::require_free(&name(number), true))?;
    let target = writer::target(path);
    let nearest = target.ancestors().find(|folder| folder.exists()).unwrap_or(path);
    let pngs = spooled(path, nearest, &mut frames)?.zip(1..);
    let files = pngs.map(|(png, number)| Ok((name(number), Cursor::new(png?))));
    output::write(Some(path), true, files)?;
    if let Some(stale) = Some(name(count + 1)).filter(|name| name.exists()) {
        terminal::warn(&format!("frames from {} on are from an older run", stale.display()));
    }
    Ok(())
}

/// Draws all the frames, and then gives them again as PNGs.
fn spooled<'a>(
    path: &'a Path,
    folder: &Path,
    frames: &mut dyn Iterator<Item = Result<Image, Error>>,
) -> Result<impl Iterator<Item = Result<Vec<u8>, Error>> + use<'a>, Error> {
    let fail = |error| cannot_write(path, error);
    let mut spool = Spool::new(folder).map_err(fail)?;
    for frame in frames {
        spool.push(&frame?.encode_png()?).map_err(fail)?;
    }
    Ok(spool.drain().map_err(fail)?.map(move |png| png.map_err(fail)))
}
