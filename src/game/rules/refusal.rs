//! Why a pick-up, a plate or a goal will not have a body.

use std::sync::{Arc, LazyLock};

use crate::level::Demand;
use crate::world::Pose;

/// A size on the very edge of a range is within it, however it has been rounded.
const ROUNDING: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    TooBig,
    TooSmall,
    NotMirrored,
    Mirrored,
    TooFewPickups,
}

impl Refusal {
    pub fn of(demand: Demand, pose: Pose) -> Option<Self> {
        match (demand.size, demand.mirrored) {
            (Some([_, most]), _) if pose.size() > most * (1.0 + ROUNDING) => Some(Self::TooBig),
            (Some([least, _]), _) if pose.size() < least * (1.0 - ROUNDING) => Some(Self::TooSmall),
            (_, Some(true)) if !pose.is_mirrored() => Some(Self::NotMirrored),
            (_, Some(false)) if pose.is_mirrored() => Some(Self::Mirrored),
            _ => None,
        }
    }

    pub fn text(self, is_player: bool) -> Arc<str> {
        static TEXTS: LazyLock<[[Arc<str>; 2]; 5]> = LazyLock::new(|| {
            [
                ["The ball is too big for this.", "You are too big for this."],
                ["The ball is too small for this.", "You are too small for this."],
                ["This wants the ball's mirror image.", "This wants your mirror image."],
                ["This wants the ball unmirrored.", "This wants you unmirrored."],
                ["There is more to collect first."; 2],
            ]
            .map(|texts| texts.map(Arc::from))
        });
        TEXTS[self as usize][usize::from(is_player)].clone()
    }
}
