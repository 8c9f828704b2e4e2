//! Turns frames, which come at any rate, into ticks of one length.

use crate::game::Game;

/// In seconds.
pub(super) const STEP: f64 = Game::TICK;
/// After a longer stall the game falls behind, rather than leap to catch up.
const LONGEST_FRAME: f64 = 0.25;

pub(super) struct Pace {
    share: f64,
    /// The time of the last frame, if the game was then under way.
    last_frame: Option<f64>,
}

impl Default for Pace {
    fn default() -> Self {
        Self { share: 1.0, last_frame: None }
    }
}

impl Pace {
    /// How many ticks to make for the frame at time `now`.
    pub fn steps_due(&mut self, now: f64, is_running: bool) -> u32 {
        // At rest there are no frames, and the time spent so must not be played.
        let elapsed = self.last_frame.map_or(STEP, |last| (now - last).clamp(0.0, LONGEST_FRAME));
        self.share += elapsed / STEP;
        // Where frames and steps keep time, rounding must not begin a step early.
        let steps = if is_running { (self.share - 1e-9).floor().max(0.0) } else { 0.0 };
        self.share = (self.share - steps).min(1.0);
        self.last_frame = (is_running || self.share < 1.0).then_some(now);
        steps as u32
    }

    /// How far through the last step the picture should be.
    pub fn share(&self) -> f64 {
        self.share
    }

    pub fn is_resting(&self) -> bool {
        self.last_frame.is_none()
    }
}
