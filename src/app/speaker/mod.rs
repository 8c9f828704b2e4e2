//! What the window is heard through.

mod device;
#[cfg(any(windows, target_vendor = "apple"))]
mod native;
#[cfg(not(any(windows, target_vendor = "apple")))]
mod pulse;
mod stream;
#[cfg(test)]
mod tests;

use device::Device;

use super::screen::{Audible, Host};
use super::volume::Volume;
use crate::sound::{Mixer, has_sound};

#[derive(Default)]
pub(super) enum Speaker {
    /// For good.
    #[default]
    Off,
    /// The device is opened at the first sound, so a silent level needs none.
    Waiting,
    Open {
        mixer: Box<Mixer>,
        device: Device,
        volume: Volume,
    },
}

impl Speaker {
    /// Called after each frame's ticks.
    pub fn follow(&mut self, Audible { music, mut game }: Audible<'_>, host: &mut Host) {
        let is_wanted = || music.is_some() || game.as_deref().is_some_and(has_sound);
        if matches!(self, Self::Waiting) && host.volume.amplitudes()[0] > 0.0 && is_wanted() {
            let ((mixer, mut output), context) =
                (Mixer::new(host.volume.amplitudes()), host.context.clone());
            let make = move |rate| -> stream::Fill {
                output.set_rate(rate);
                Box::new(move |samples| output.fill(samples))
            };
            let device = Device::open(make, move || context.request_repaint());
            *self = Self::Open { mixer: Box::new(mixer), device, volume: host.volume };
        }
        let Self::Open { mixer, device, volume } = self else {
            // They would otherwise all sound when the volume is turned up.
            return game.iter_mut().for_each(|game| game.effects.cues.clear());
        };
        if std::mem::replace(volume, host.volume) != host.volume {
            mixer.set_volumes(volume.amplitudes());
        }
        mixer.set_music(music.as_ref());
        match game {
            Some(game) => mixer.follow(game),
            None => mixer.hush(),
        }
        if let Some(failure) = device.take_failure() {
            host.notices.warn(failure.to_string());
            host.context.request_repaint();
            *self = Self::Off;
        }
    }
}
