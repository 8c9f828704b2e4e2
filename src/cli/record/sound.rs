//! What is heard along a walk, as a WAV file.

use std::io::{self, BufWriter, Seek};
use std::path::Path;

use hound::{SampleFormat, WavSpec, WavWriter};

use super::recording::scratch_folder;
use super::walk::Walk;
use crate::assets::Error;
use crate::assets::writer::cannot_write;
use crate::cli::output;
use crate::game::Game;
use crate::sound::{Mixer, Output};

const FRAMES_IN_A_TICK: usize = Output::RATE as usize / 60;
/// An hour, which takes 691 MB.
const MOST_TICKS: u64 = 216_000;

/// Gives its length in seconds. Nothing is written under the name until the last tick.
pub(super) fn write(path: &Path, game: &mut Game, mut walk: Walk) -> Result<f64, Error> {
    if walk.moves > MOST_TICKS {
        let count = walk.moves;
        return Err(Error::new(format!(
            "this walk takes {count} ticks, and a WAV is limited to {MOST_TICKS}, which is an hour"
        )));
    }
    output::require_free(path, true)?;
    let fail_io = |error| cannot_write(path, error);
    let fail = |error| match error {
        hound::Error::IoError(error) => fail_io(error),
        other => fail_io(io::Error::other(other)),
    };
    let mut file = BufWriter::new(tempfile::tempfile_in(scratch_folder(path)).map_err(fail_io)?);
    let (sample_rate, sample_format) = (Output::RATE, SampleFormat::Int);
    let format = WavSpec { channels: 2, sample_rate, bits_per_sample: 16, sample_format };
    let mut wav = WavWriter::new(&mut file, format).map_err(fail)?;

    let ((mut mixer, mut mix), mut samples) = (Mixer::new([1.0; 2]), [0.0; 2 * FRAMES_IN_A_TICK]);
    for tick in 1..=walk.moves as usize {
        walk.advance(game, tick)?;
        mixer.set_music(game.music.as_ref());
        mixer.follow(game);
        mix.fill(&mut samples);
        let mut writer = wav.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|sample| writer.write_sample((sample * 32768.0).round() as i16));
        writer.flush().map_err(fail)?;
    }
    wav.finalize().map_err(fail)?;
    file.rewind().map_err(fail_io)?;
    output::write(None, true, [Ok((path.to_owned(), file.get_ref()))])?;
    Ok(walk.moves as f64 * Game::TICK)
}
