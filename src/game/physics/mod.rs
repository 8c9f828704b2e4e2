//! How bodies move each other: the player pushes, and actors fly and collide.

mod contact;
mod flight;
mod impact;
mod neighbours;
mod push;
mod touches;

pub(super) use contact::holds;
pub(super) use flight::{Flight, dragged};
pub(super) use push::{LONGEST_ROW, PushLog, Stepper, Workspace};
pub(super) use touches::{Meeting, Touches};
