//! Sound on Windows and macOS, through `cpal`.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock};
use std::{thread, time::Duration};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{Error, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig};

use super::stream::{Fill, spread};

/// How long a new default device is given to settle.
const CHANGEOVER: Duration = Duration::from_millis(250);

/// Plays on whichever device is the default, until the flag is set.
pub(super) fn play(make: impl FnOnce(u32) -> Fill, is_dropped: &AtomicBool) -> Result<(), String> {
    let in_words = |error: Error| error.to_string();
    let sample_rate = default_device().map_err(in_words)?.1.sample_rate();
    let fill = Arc::new(Mutex::new(make(sample_rate)));
    loop {
        match play_on_one(sample_rate, &fill, is_dropped) {
            // Such as when headphones are plugged in.
            Err(error) if error.kind() == ErrorKind::StreamInvalidated => thread::sleep(CHANGEOVER),
            outcome => return outcome.map_err(in_words),
        }
        if is_dropped.load(Ordering::Relaxed) {
            return Ok(());
        }
    }
}

fn default_device() -> Result<(cpal::Device, cpal::SupportedStreamConfig), Error> {
    let none = || Error::with_message(ErrorKind::DeviceNotAvailable, "no sound device was found");
    let device = cpal::default_host().default_output_device().ok_or_else(none)?;
    let config = device.default_output_config()?;
    Ok((device, config))
}

fn play_on_one(
    sample_rate: u32,
    fill: &Arc<Mutex<Fill>>,
    is_dropped: &AtomicBool,
) -> Result<(), Error> {
    let (device, default) = default_device()?;
    let build = match default.sample_format() {
        SampleFormat::I8 => build::<i8>,
        SampleFormat::U8 => build::<u8>,
        SampleFormat::I16 => build::<i16>,
        SampleFormat::U16 => build::<u16>,
        SampleFormat::I24 => build::<cpal::I24>,
        SampleFormat::I32 => build::<i32>,
        SampleFormat::F64 => build::<f64>,
        _ => build::<f32>,
    };
    let (config, failure) = (StreamConfig { sample_rate, ..default.config() }, Arc::default());
    let stream = build(&device, config, fill.clone(), Arc::clone(&failure))?;
    stream.play()?;
    while !is_dropped.load(Ordering::Relaxed) && failure.get().is_none() {
        thread::park();
    }
    failure.get().cloned().map_or(Ok(()), Err)
}

/// This thread is unparked when `failure` is set.
fn build<T: SizedSample + FromSample<f32>>(
    device: &cpal::Device,
    config: StreamConfig,
    fill: Arc<Mutex<Fill>>,
    failure: Arc<OnceLock<Error>>,
) -> Result<Stream, Error> {
    let (channels, mut stereo) = (usize::from(config.channels.max(1)), Vec::new());
    let write = move |out: &mut [T], _: &_| {
        stereo.resize(out.len() / channels * 2, 0.0);
        match fill.lock() {
            Ok(mut fill) => fill(&mut stereo),
            Err(_) => stereo.fill(0.0),
        }
        spread(&stereo, out, channels, T::from_sample);
    };
    let owner = thread::current();
    let fail = move |error: Error| {
        use ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
        let plays_on = matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun);
        if !plays_on && failure.set(error).is_ok() {
            owner.unpark();
        }
    };
    device.build_output_stream(config, write, fail, None)
}
