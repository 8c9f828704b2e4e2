//! Turns a mix down where it would be clipped. Both ears go down alike, so a sound keeps its side.

use kira::effect::{Effect, EffectBuilder};
use kira::{Frame, info::Info};

/// About -1 dB.
const CEILING: f32 = 0.9;
/// The seconds in which it gives back most of what it took.
const RELEASE: f64 = 0.25;

#[derive(Default)]
pub(super) struct Limiter {
    /// The share of the amplitude that it now takes away.
    cut: f32,
}

impl Effect for Limiter {
    fn process(&mut self, frames: &mut [Frame], dt: f64, _: &Info) {
        let kept = 1.0 - (dt / RELEASE) as f32;
        for frame in frames {
            let needed = 1.0 - CEILING / frame.left.abs().max(frame.right.abs());
            // It ends, rather than sink into the denormal numbers.
            self.cut = (self.cut * kept - 1e-9).max(needed).max(0.0);
            *frame *= 1.0 - self.cut;
        }
    }
}

impl EffectBuilder for Limiter {
    type Handle = ();

    fn build(self) -> (Box<dyn Effect>, ()) {
        (Box::new(self), ())
    }
}
