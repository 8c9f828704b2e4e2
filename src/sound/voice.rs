//! One clip as it plays.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::{DVec4, Vec2, Vec4, Vec4Swizzles};
use kira::command::{CommandReader, CommandWriter, command_writer_and_reader};
use kira::sound::{Sound, SoundData};
use kira::{Frame, info::Info, interpolate_frame};

use super::blend::Blend;
use crate::assets::{Clip, Samples};

/// In Hz: where the low notes of a [`Blend`] end.
const DULL: f64 = 500.0;

/// How a clip is played.
#[derive(Clone, Copy)]
pub(super) struct Playing {
    pub loops: bool,
    /// Whether its channels are made one, as for a sound that has a place.
    pub is_mono: bool,
    pub pitch: f64,
    /// The seconds into it at which it begins.
    pub from: f64,
    pub blend: Blend,
}

#[derive(Clone, Copy)]
struct Change {
    to: Blend,
    seconds: f64,
    /// Whether it then stands still.
    holds: bool,
}

/// The game's end of a voice. Once it is dropped, the voice ends as soon as it is silent.
pub(super) struct Handle {
    pub clip: Clip,
    pub blend: Blend,
    is_held: bool,
    changes: CommandWriter<Change>,
    /// Each end learns from this when the other has gone.
    tie: Arc<()>,
}

/// The mixer's end.
pub(super) struct Voice {
    clip: Clip,
    playing: Playing,
    /// In frames of the clip.
    position: f64,
    changes: CommandReader<Change>,
    /// The blend as it now is, on its way to `playing`'s, and the seconds that this still takes.
    now: Vec4,
    left: f64,
    holds: bool,
    /// The state of the low-pass filter.
    low: Vec2,
    tie: Arc<()>,
}

pub(super) fn voice(clip: Clip, playing: Playing) -> (Voice, Handle) {
    let ((writer, changes), tie) = (command_writer_and_reader(), Arc::new(()));
    let handle = Handle {
        clip: clip.clone(),
        blend: playing.blend,
        is_held: false,
        changes: writer,
        tie: tie.clone(),
    };
    // A built-in clip is decoded here, where that makes no gap in the sound.
    let position = playing.from * f64::from(clip.samples().rate);
    let (now, low) = (playing.blend.0.as_vec4(), Vec2::ZERO);
    (Voice { clip, playing, position, changes, now, left: 0.0, holds: false, low, tie }, handle)
}

impl Handle {
    /// Goes over to another blend evenly, so that there is no click.
    pub fn glide(&mut self, to: Blend, seconds: f64) {
        if std::mem::replace(&mut self.blend, to) != to || self.is_held {
            self.changes.write(Change { to, seconds, holds: false });
        }
        self.is_held = false;
    }

    /// Fades out, and then waits at that point until the next glide.
    pub fn hold(&mut self, seconds: f64) {
        if !std::mem::replace(&mut self.is_held, true) {
            self.changes.write(Change { to: Blend::default(), seconds, holds: true });
        }
    }

    pub fn has_ended(&self) -> bool {
        Arc::strong_count(&self.tie) == 1
    }
}

impl Voice {
    /// Beyond its ends a clip that does not loop is silent.
    fn frame(&self, samples: &Samples, index: i64) -> Frame {
        let count = (samples.values.len() / samples.channels) as i64;
        let index = match index {
            _ if (0..count).contains(&index) => index,
            _ if self.playing.loops => index.rem_euclid(count),
            _ => return Frame::ZERO,
        };
        let first = index as usize * samples.channels;
        let [left, right] = [first, first + samples.channels - 1].map(|at| samples.values[at]);
        let frame = Frame::new(left.into(), right.into()) / 32768.0;
        if self.playing.is_mono { frame.as_mono() } else { frame }
    }
}

impl Sound for Voice {
    fn on_start_processing(&mut self) {
        if let Some(Change { to, seconds, holds }) = self.changes.read() {
            (self.playing.blend, self.left, self.holds) = (to, seconds, holds);
        }
    }

    fn process(&mut self, out: &mut [Frame], dt: f64, _: &Info) {
        let (samples, target) = (self.clip.samples(), self.playing.blend.0.as_vec4());
        let step = dt * f64::from(samples.rate) * self.playing.pitch;
        let smoothing = (TAU * DULL * dt / (1.0 + TAU * DULL * dt)) as f32;
        for out in out {
            self.now = if self.left > dt {
                self.now.lerp(target, (dt / self.left) as f32)
            } else {
                target
            };
            self.left -= dt;
            let index = self.position as i64;
            let [a, b, c, d] = [-1, 0, 1, 2].map(|beside| self.frame(samples, index + beside));
            let Frame { left, right } =
                interpolate_frame(a, b, c, d, (self.position - index as f64) as f32);
            let clear = Vec2::new(left, right);
            self.low += (clear - self.low) * smoothing;
            let heard = clear * self.now.xy() + self.low * self.now.zw();
            *out = Frame::new(heard.x, heard.y);
            self.position += if self.holds && self.left < -dt / 2.0 { 0.0 } else { step };
        }
        // In silence it would sink into the denormal numbers, which are slow.
        if self.low.abs().max_element() < 1e-12 {
            self.low = Vec2::ZERO;
        }
    }

    fn finished(&self) -> bool {
        let Samples { values, channels, .. } = self.clip.samples();
        let is_silent = self.playing.blend.0 == DVec4::ZERO && self.now == Vec4::ZERO;
        (is_silent && Arc::strong_count(&self.tie) == 1)
            || (!self.playing.loops && self.position > (values.len() / channels + 1) as f64)
    }
}

impl SoundData for Voice {
    type Error = ();
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), ()> {
        Ok((Box::new(self), ()))
    }
}
