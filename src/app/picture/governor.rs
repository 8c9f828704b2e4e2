//! Decides from the times of frames how much of the picture can be afforded.
//!
//! A time is from one frame to the next, so it may hold a wait for the display: the work took that
//! long or less. A step up is taken only if the time would still be good with all of it growing as
//! the pixels do. So under a steady load no step up is taken back.

use std::f64::consts::SQRT_2;

/// Frames are judged by the median of this many, so a few slow ones count for nothing.
const BATCH: usize = 7;
/// These are in refreshes of the display. A frame that just misses one waits for the second, so two
/// is not yet slow.
const SLOW: f64 = 2.2;
const GOOD: f64 = 1.8;
/// Softer edges are worth no slower frames than this.
const WORTH_SOFTENING: f64 = 1.5;
/// Fewer pixels are kept only if they save this share of the time.
const LEAST_GAIN: f64 = 0.1;
/// How many times as many pixels each step has as the one below.
const STEP: f64 = SQRT_2;
/// The floor: a quarter of each side, and no fewer pixels on the shorter one than this.
const LOWEST_STEP: i32 = 8;
const LEAST_SIDE: f64 = 300.0;

/// What the user and the display ask of a window's frames.
#[derive(Clone, Copy, Debug)]
pub(in crate::app) struct Pacing {
    pub may_scale: bool,
    /// The seconds between two refreshes of the display.
    pub refresh: f64,
}

pub(super) struct Governor {
    refresh: f64,
    /// Down from the full resolution.
    step: i32,
    lowest: i32,
    softens: bool,
    batch: Vec<f64>,
    /// The step that the last batch found too slow, and its time.
    left: Option<(i32, f64)>,
    /// A time that fewer pixels did not shorten, as when the system holds frames back.
    stubborn_time: f64,
}

impl Governor {
    /// For a window of this size, which begins with softened edges or not.
    pub fn new(pacing: Pacing, [width, height]: [u32; 2], softens: bool) -> Self {
        let fits = |&step: &i32| scale_of(step) * f64::from(width.min(height)) >= LEAST_SIDE;
        let lowest = (0..=LOWEST_STEP).rfind(fits).filter(|_| pacing.may_scale).unwrap_or(0);
        Self {
            // A faster display is no reason for a worse picture.
            refresh: pacing.refresh.max(1.0 / 60.0),
            step: 0,
            lowest,
            softens,
            batch: Vec::new(),
            left: None,
            stubborn_time: 0.0,
        }
    }

    /// The share of each side to draw.
    pub fn scale(&self) -> f64 {
        scale_of(self.step)
    }

    /// Whether the pass that softens edges is affordable. It is the first to go, and stays away.
    pub fn softens(&self) -> bool {
        self.softens
    }

    /// Takes the seconds of a frame that was drawn as this advised.
    pub fn record(&mut self, seconds: f64) {
        self.batch.push(seconds / self.refresh);
        if self.batch.len() == BATCH {
            let median = *self.batch.select_nth_unstable_by(BATCH / 2, f64::total_cmp).1;
            self.batch.clear();
            self.judge(median);
        }
    }

    fn judge(&mut self, time: f64) {
        if self.softens {
            self.softens = time <= WORTH_SOFTENING;
        } else if let Some((step, before)) = self.left.take()
            && time > before * (1.0 - LEAST_GAIN)
        {
            (self.step, self.stubborn_time) = (step, before);
        } else if time * STEP <= GOOD {
            (self.step, self.stubborn_time) = ((self.step - 1).max(0), 0.0);
        } else if time > SLOW.max(self.stubborn_time * STEP) && self.step < self.lowest {
            self.left = Some((self.step, time));
            let steps = (time / GOOD).log(STEP).ceil() as i32;
            self.step = self.step.saturating_add(steps).min(self.lowest);
        }
    }
}

fn scale_of(step: i32) -> f64 {
    0.5_f64.powf(f64::from(step) / 4.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PACING: Pacing = Pacing { may_scale: true, refresh: 1.0 / 60.0 };

    fn governor() -> Governor {
        Governor::new(PACING, [1920, 1080], false)
    }

    /// Runs 700 frames whose milliseconds follow from their share of the pixels, and gives each
    /// scale that was changed to, in percent.
    fn run(governor: &mut Governor, mut time: impl FnMut(f64) -> f64) -> Vec<u32> {
        let mut scales = Vec::new();
        for _ in 0..700 {
            let before = governor.scale();
            governor.record(time(before * before) / 1e3);
            let now = governor.scale();
            scales.extend((now != before).then_some((now * 100.0).round() as u32));
        }
        scales
    }

    /// With the wait for a display of this rate.
    fn synced(milliseconds: f64, rate: f64) -> f64 {
        (milliseconds * rate / 1e3).ceil() * 1e3 / rate
    }

    #[test]
    fn slow_frames_lower_the_scale_at_one_go_and_quick_ones_bring_it_back() {
        let mut governor = governor();
        assert_eq!(run(&mut governor, |pixels| 110.0 * pixels), [50]);
        assert_eq!(run(&mut governor, |pixels| synced(9.0 * pixels, 60.0)), [59, 71, 84, 100]);
    }

    #[test]
    fn waiting_for_the_display_is_not_slowness() {
        for rate in [24.0, 30.0, 50.0, 60.0, 144.0] {
            let pacing = Pacing { refresh: 1.0 / rate, ..PACING };
            for work in [2.0, 18.0] {
                let mut governor = Governor::new(pacing, [1920, 1080], false);
                assert!(run(&mut governor, |pixels| synced(work * pixels, rate)).is_empty());
            }
        }
    }

    #[test]
    fn a_few_slow_frames_change_nothing() {
        let (mut governor, mut frames) = (Governor::new(PACING, [1920, 1080], true), 0..);
        let stalls = |_| if frames.next().unwrap() % 20 < 3 { 2000.0 } else { 16.7 };
        assert!(run(&mut governor, stalls).is_empty() && governor.softens());
    }

    #[test]
    fn a_steady_load_settles_and_stays() {
        crate::property::run(300, |rng| {
            let fixed = crate::property::magnitude(rng, 0.1, 100.0);
            let full = crate::property::magnitude(rng, 1.0, 2000.0);
            let (rate, mut governor) = ([60.0, 144.0, 1e6][rng.usize(..3)], governor());
            let time = |pixels| synced(fixed + full * pixels, rate);
            let settling = run(&mut governor, time);
            assert!(settling.len() <= 9, "{fixed} + {full} at {rate}: {settling:?}");
            assert_eq!(run(&mut governor, time), [0; 0], "{fixed} + {full} at {rate}");
        });
    }

    #[test]
    fn the_scale_has_a_floor_and_can_be_forbidden() {
        for (may_scale, size, scales) in [
            (true, [3840, 2160], &[25][..]),
            (true, [1280, 720], &[42]),
            (true, [320, 900], &[]),
            (true, [1, 1], &[]),
            (false, [3840, 2160], &[]),
        ] {
            let mut governor = Governor::new(Pacing { may_scale, ..PACING }, size, false);
            assert_eq!(run(&mut governor, |pixels| 5000.0 * pixels), scales, "{size:?}");
        }
    }

    #[test]
    fn pixels_that_were_given_up_for_nothing_come_back_until_they_matter() {
        let mut governor = governor();
        assert_eq!(run(&mut governor, |_| 100.0), [50, 100]);
        assert_eq!(run(&mut governor, |pixels| f64::max(100.0, 400.0 * pixels)), [30]);
        let mut governor = self::governor();
        assert_eq!(run(&mut governor, |pixels| 70.0 + 30.0 * pixels), [50, 30, 50]);
    }

    #[test]
    fn softening_goes_before_any_pixel_and_does_not_come_back() {
        let mut governor = Governor::new(PACING, [1920, 1080], true);
        (0..BATCH).for_each(|_| governor.record(0.1));
        assert_eq!((governor.softens(), governor.scale()), (false, 1.0));
        assert!(run(&mut governor, |_| 16.7).is_empty() && !governor.softens());
    }
}
