//! The look's clock, which the user can stop and set.

#[derive(Clone, Copy, Default)]
pub(super) struct Clock {
    /// In seconds.
    pub time: f64,
    pub is_paused: bool,
    /// On egui's clock.
    last_frame: Option<f64>,
}

impl Clock {
    pub fn advance(&mut self, now: f64) {
        let elapsed = now - self.last_frame.replace(now).unwrap_or(now);
        self.time += if self.is_paused { 0.0 } else { elapsed };
    }

    /// Lets the time until now go by uncounted.
    pub fn skip_to(&mut self, now: f64) {
        self.last_frame = Some(now);
    }
}
