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
