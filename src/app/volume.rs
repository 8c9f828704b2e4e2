//! How loud the player wants the sound.

/// Each share is a slider's place, from 0, which is silent, to 1, which is as the author mixed it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volume {
    pub all: f64,
    /// Applies on top of `all`.
    pub music: f64,
    pub is_muted: bool,
}

impl Default for Volume {
    fn default() -> Self {
        Self { all: 1.0, music: 1.0, is_muted: false }
    }
}

impl Volume {
    /// To the next mark of the slider, up or down. It ends a mute.
    pub fn step(&mut self, by: f64) {
        (self.all, self.is_muted) = (stepped(self.all, by), false);
    }

    /// Of the sounds, and of the music. The ear hears a slider's square as even steps.
    pub fn amplitudes(self) -> [f64; 2] {
        let all = if self.is_muted { 0.0 } else { self.all };
        [all, all * self.music].map(|share| share * share)
    }

    /// For a notice.
    pub fn words(self) -> String {
        match self.is_muted {
            true => "Sound off".into(),
            false => format!("Volume {:.0}%", self.all * 100.0),
        }
    }
}

/// A share from 0 to 1, moved by so many tenths.
pub(super) fn stepped(share: f64, by: f64) -> f64 {
    ((share * 10.0).round() + by).clamp(0.0, 10.0) / 10.0
}
