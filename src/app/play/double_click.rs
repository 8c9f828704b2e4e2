//! Double clicks on a picture that each press sets moving.

use egui::Pos2;

use crate::world::Pose;

/// The most seconds from one press to the next, and from that to its release.
const QUICK: f64 = 0.45;
/// The most points that the pointer may move between the presses.
const STILL: f32 = 8.0;

/// A run of presses on one spot of the window.
pub(super) struct Presses {
    spot: Pos2,
    last_time: f64,
    is_repeated: bool,
    /// What the first was on. The player has walked since, so something else is there now.
    place: Option<Pose>,
}

impl Presses {
    pub fn after(before: Option<Self>, spot: Pos2, now: f64, place: Option<Pose>) -> Self {
        match before.filter(|it| now - it.last_time < QUICK && it.spot.distance(spot) < STILL) {
            Some(before) => Self { last_time: now, is_repeated: true, ..before },
            None => Self { spot, last_time: now, is_repeated: false, place },
        }
    }

    /// Whether a release now ends a double click. A long second press is a walk like any other.
    pub fn is_double_click(&self, now: f64) -> bool {
        self.is_repeated && now - self.last_time < QUICK
    }

    pub fn place(&self) -> Option<Pose> {
        self.place
    }
}
