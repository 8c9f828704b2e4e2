//! Frames on their way to disk. Each is written as it comes, so memory does not grow.

use std::{
    fs,
    io::BufWriter,
    path::{Path, PathBuf},
};

use clap::builder::{PathBufValueParser, TypedValueParser};
use tempfile::NamedTempFile;

use crate::{
    app::terminal,
    assets::{Error, Image},
    cli::{
        output::{cannot_write, draft_beside},
        values::has_extension,
    },
};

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

pub(super) struct Recording {
    path: PathBuf,
    fps: f64,
    frames: u32,
    /// `None` for a folder.
    gif: Option<gif::Encoder<BufWriter<NamedTempFile>>>,
}

impl Recording {
    pub fn create(path: &Path, [width, height]: [u32; 2], fps: f64) -> Result<Self, Error> {
        let mut recording = Self { path: path.to_owned(), fps, frames: 0, gif: None };
        if !has_extension(path, &["gif"]) {
            fs::create_dir_all(path).map_err(|error| cannot_write(path, error))?;
            return Ok(recording);
        }
        if fps > FASTEST_GIF {
            return Err(Error::new(format!(
                "a GIF is limited to {FASTEST_GIF} frames a second; lower --fps, or write a folder"
            )));
        }
        let start = || {
            let file = BufWriter::new(draft_beside(path)?);
            let mut encoder = gif::Encoder::new(file, width as u16, height as u16, &[])?;
            encoder.set_repeat(gif::Repeat::Infinite).map(|()| encoder)
        };
        recording.gif = Some(start().map_err(|error| cannot_write(path, error))?);
        Ok(recording)
    }

    pub fn add(&mut self, image: &Image) -> Result<(), Error> {
        // Rounding the clock, not each delay, keeps the whole at the right length.
        let hundredths = |frames: u32| (f64::from(frames) * 100.0 / self.fps).round();
        let delay = (hundredths(self.frames + 1) - hundredths(self.frames)) as u16;
        self.frames += 1;
        let Some(encoder) = &mut self.gif else { return image.save(self.numbered(self.frames)) };
        let (width, height) = (image.width() as u16, image.height() as u16);
        let mut rgba = image.rgba().to_vec();
        let frame = gif::Frame::from_rgba_speed(width, height, &mut rgba, PALETTE_SAMPLING);
        let written = encoder.write_frame(&gif::Frame { delay, ..frame });
        written.map_err(|error| cannot_write(&self.path, error))
    }

    pub fn finish(mut self) -> Result<(), Error> {
        let path = &self.path;
        if let Some(encoder) = self.gif.take() {
            let file = encoder.into_inner().map_err(|error| cannot_write(path, error))?;
            let draft = file.into_inner().map_err(|error| cannot_write(path, error.error()))?;
            draft.persist(path).map_err(|failure| cannot_write(path, failure.error))?;
        } else if self.numbered(self.frames + 1).exists() {
            let first = self.numbered(self.frames + 1);
            terminal::warn(&format!("frames from {} on are from an older run", first.display()));
        }
        Ok(())
    }

    fn numbered(&self, number: u32) -> PathBuf {
        self.path.join(format!("{number:06}.png"))
    }
}
