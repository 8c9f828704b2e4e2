//! One picture of a level, as `unflat render` or a test case asks for it.

mod camera;
mod parts;
mod replay;
pub(crate) mod values;

pub(crate) use camera::Camera;
pub(crate) use parts::{Moves, Shot};
#[cfg(feature = "app")]
pub(crate) use {
    camera::over_budget,
    parts::{Framing, Start, no_such_room},
    replay::{Replay, tell_prints},
};
