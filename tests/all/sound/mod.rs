//! The mix, in the WAVs that `record` writes.

mod cues;
mod files;
mod space;
#[cfg(target_os = "linux")]
mod window;

use std::f64::consts::TAU;
use std::ops::Range;

use crate::support::Scratch;

const RATE: usize = 48_000;
const TICK: usize = RATE / 60;
/// Each of these is a file, such as `120.wav`, with a second of a sine of amplitude 0.5.
const LOW: u32 = 120;
const MIDDLE: u32 = 600;
const HIGH: u32 = 6000;

fn with_tones() -> Scratch {
    let scratch = Scratch::new();
    for pitch in [LOW, MIDDLE, HIGH] {
        write_tone(&scratch, &format!("{pitch}.wav"), &[pitch]);
    }
    scratch
}

/// With a pitch for each channel, at the rate of a CD.
fn write_tone(scratch: &Scratch, name: &str, pitches: &[u32]) {
    let (channels, sample_format) = (pitches.len() as u16, hound::SampleFormat::Int);
    let format =
        hound::WavSpec { channels, sample_rate: 44_100, bits_per_sample: 16, sample_format };
    let mut file = hound::WavWriter::create(scratch.path(name), format).unwrap();
    for (frame, &pitch) in (0..44_100).flat_map(|it| pitches.iter().map(move |pitch| (it, pitch))) {
        let turns = f64::from(pitch) * f64::from(frame) / 44_100.0;
        file.write_sample((16384.0 * (TAU * turns).sin()).round() as i16).unwrap();
    }
    file.finalize().unwrap();
}

/// Left and right, from -1 to 1.
struct Mix(Vec<[f64; 2]>);

impl Mix {
    #[track_caller]
    fn of(level: &str, moves: &str) -> Self {
        Self::in_folder(&with_tones(), level, moves, &[])
    }

    #[track_caller]
    fn in_folder(scratch: &Scratch, level: &str, moves: &str, flags: &[&str]) -> Self {
        scratch.write("level.toml", level);
        let arguments = ["record", "level.toml", "--moves", "-", "-o", "mix.wav"];
        scratch.run_with_input(&[&arguments, flags].concat(), moves).succeeds();
        let file = hound::WavReader::open(scratch.path("mix.wav")).unwrap();
        let hound::WavSpec { channels, sample_rate, bits_per_sample, .. } = file.spec();
        assert_eq!((channels, sample_rate as usize, bits_per_sample), (2, RATE, 16));
        let samples = file.into_samples::<i16>().map(|it| f64::from(it.unwrap()) / 32768.0);
        Self(Vec::from_iter(samples).as_chunks().0.into())
    }

    fn part(&self, ticks: Range<usize>) -> &[[f64; 2]] {
        &self.0[ticks.start * TICK..ticks.end * TICK]
    }

    /// The amplitude of one pitch in each ear, as a share of that in its file.
    fn gain(&self, pitch: u32, ticks: Range<usize>) -> [f64; 2] {
        let part = self.part(ticks);
        let step = TAU * f64::from(pitch) / RATE as f64;
        let sum = |ear: usize, wave: fn(f64) -> f64| -> f64 {
            part.iter().zip(0..).map(|(frame, i)| frame[ear] * wave(step * f64::from(i))).sum()
        };
        [0, 1].map(|ear| 4.0 * sum(ear, f64::sin).hypot(sum(ear, f64::cos)) / part.len() as f64)
    }

    /// The same over the last ten ticks.
    fn last(&self, pitch: u32) -> [f64; 2] {
        let ticks = self.0.len() / TICK;
        self.gain(pitch, ticks - 10..ticks)
    }

    fn peak(&self, ticks: Range<usize>) -> f64 {
        self.part(ticks).as_flattened().iter().fold(0.0, |most, it| it.abs().max(most))
    }

    /// The sharpest kink in the wave. A sine of `LOW` has next to none.
    fn click(&self) -> f64 {
        let kinks =
            self.0.array_windows().flat_map(|[a, b, c]| [0, 1].map(|i| a[i] - 2.0 * b[i] + c[i]));
        kinks.fold(0.0, |most, it| it.abs().max(most))
    }
}

/// What the manual gives for a source in sight, at a point of the view that is well within range.
fn by_the_manual([x, y]: [f64; 2], range: f64) -> [f64; 2] {
    let (distance, head) = (x.hypot(y), 0.5);
    let pan = 0.95 * x / distance.hypot(head);
    [1.0 - pan, 1.0 + pan].map(|share| (share / 2.0).sqrt() * (1.0 - distance / range).powi(2))
}

#[track_caller]
fn assert_near(found: [f64; 2], wanted: [f64; 2]) {
    let is_near = |ear: usize| (found[ear] - wanted[ear]).abs() <= 0.002 + 0.01 * wanted[ear];
    assert!(is_near(0) && is_near(1), "{found:?} is not {wanted:?}");
}

fn room(items: &str) -> String {
    format!("[[room]]\nname = 'a'\n{items}\n")
}
