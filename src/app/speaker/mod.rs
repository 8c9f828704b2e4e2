//! What the window is heard through.

#[cfg(desktop)]
mod device;
#[cfg(any(windows, target_vendor = "apple"))]
mod native;
#[cfg(all(unix, not(target_vendor = "apple")))]
mod pulse;
mod stream;
#[cfg(test)]
mod tests;
#[cfg(page)]
mod web_audio;

#[cfg(desktop)]
use device::Device;
#[cfg(page)]
use web_audio::Device;

use super::screen::{Audible, Host};
use super::volume::{Volume, stepped};
use crate::assets::Clip;
use crate::sound::{Mixer, has_sound};

#[derive(Default)]
pub(super) struct Speaker {
    /// Whether the device is yet to be opened. That waits for the first sound, so a silent level needs none.
    may_open: bool,
    open: Option<(Mixer, Device)>,
    /// As it was in the last frame.
    volume: Option<Volume>,
}

impl Speaker {
    /// The default one never makes a sound.
    pub fn of_device() -> Self {
        Self { may_open: true, ..Self::default() }
    }

    /// Called after each frame's ticks.
    pub fn follow(&mut self, Audible { music, mut game, is_paused }: Audible<'_>, host: &mut Host) {
        let (old, [loudness, _]) = (self.volume.replace(host.volume), host.volume.amplitudes());
        // So that one who sets the volume can hear it.
        let is_turned =
            old.is_some_and(|old| stepped(old.all, 0.0) != stepped(host.volume.all, 0.0));
        if self.may_open
            && loudness > 0.0
            && (is_turned || music.is_some() || game.as_deref().is_some_and(has_sound))
        {
            (self.may_open, self.open) = (false, Some(open(host)));
        }
        let Some((mixer, device)) = &mut self.open else {
            // They would otherwise all sound when the volume is turned up.
            return game.iter_mut().for_each(|game| game.effects.cues.clear());
        };
        if old != self.volume {
            mixer.set_volumes(host.volume.amplitudes());
        }
        Clip::built_in("click").filter(|_| is_turned).iter().for_each(|clip| mixer.sample(clip));
        mixer.set_music(music.as_ref());
        match game {
            Some(_) if is_paused => mixer.pause(),
            Some(game) => mixer.follow(game),
            None => mixer.leave(),
        }
        if let Some(failure) = device.take_failure() {
            host.notices.warn(failure.to_string());
            host.context.request_repaint();
            self.open = None;
        }
    }
}

fn open(host: &Host) -> (Mixer, Device) {
    let ((mixer, mut output), context) =
        (Mixer::new(host.volume.amplitudes()), host.context.clone());
    let make = move |rate| -> stream::Fill {
        output.set_rate(rate);
        Box::new(move |samples| output.fill(samples))
    };
    (mixer, Device::open(make, move || context.request_repaint()))
}
