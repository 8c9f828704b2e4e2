//! How bodies move each other: the player pushes, and actors fly and collide.

mod contact;
mod flight;
mod impact;
mod neighbours;
mod push;
#[cfg(feature = "app")]
mod steering;
mod touches;

pub(super) use contact::holds;
pub(super) use flight::{Flight, dragged};
pub(super) use push::{LONGEST_ROW, PushLog, Stepper, Workspace};
#[cfg(feature = "app")]
pub(crate) use steering::Steering;
pub(super) use touches::{Meeting, Touches};
