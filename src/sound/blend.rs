//! How loud and how dull a sound is in each ear, by the ways that it comes.

use glam::{DVec2, DVec4};

use crate::space::hearing::{MOST_WAYS, Way};

/// From 0, the same in both ears, to 1, nothing in the far one.
const WIDEST_PAN: f64 = 0.95;
/// What is left of the amplitude, and of the high notes, after many corners.
const ROUND_CORNERS: f64 = 0.5;

/// The amplitudes of a sound in the left and right ear, and of its low notes alone in each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Blend(pub DVec4);

impl Blend {
    /// As it was recorded.
    pub fn plain(volume: f64) -> Self {
        Self(DVec4::new(volume, volume, 0.0, 0.0))
    }

    /// Of a source with this range. Within about `head` of the ear, it moves to the middle.
    ///
    /// Copies add by their power, and are together no louder than one at the ear. It is continuous
    /// as a copy goes behind a corner, out of range, out of the nearest few, or over the horizon
    /// of the search round corners.
    pub fn of(ways: &[Way], range: f64, horizon: f64, head: f64) -> Self {
        let reach = ways.get(MOST_WAYS - 1).map_or(f64::INFINITY, |way| way.length);
        let (mut high, mut low) = (DVec2::ZERO, DVec2::ZERO);
        for (place, &Way { length, bearing, bend, .. }) in ways.iter().enumerate() {
            let before = |end: f64| (8.0 * (1.0 - length / end)).clamp(0.0, 1.0);
            let kept = if place == 0 { 1.0 } else { before(reach) }
                * if bend == 0.0 { 1.0 } else { before(horizon) };
            let clearness = (1.0 + bend).powi(-2);
            let shaded = ROUND_CORNERS + (1.0 - ROUND_CORNERS) * clearness;
            let amplitude = kept * shaded * (1.0 - length / range).powi(2);
            let pan = WIDEST_PAN * bearing.x * length / length.hypot(head);
            let power = DVec2::new(1.0 - pan, 1.0 + pan) / 2.0 * amplitude.powi(2);
            (high, low) = (high + power * clearness.powi(2), low + power);
        }
        let total = low.element_sum().max(1.0);
        let [high, low] = [high, low].map(|power| (power / total).map(f64::sqrt));
        Self(DVec4::from((high, low - high)))
    }

    pub fn times(self, volume: f64) -> Self {
        Self(self.0 * volume)
    }

    pub fn loudness(self) -> f64 {
        self.0.element_sum()
    }
}
