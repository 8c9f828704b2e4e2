//! A level being played. Bodies move and collide, rules and scripts act on that, and events record it.

mod actor;
mod actors;
mod bodies;
mod body;
mod clock;
mod controls;
mod cueing;
mod display;
mod effects;
mod events;
mod footprints;
#[cfg(feature = "gpu")]
mod hosting;
mod input;
mod physics;
mod play;
mod portals;
mod queries;
#[cfg(feature = "app")]
mod reload;
pub(crate) mod rules;
mod scripting;
#[cfg(test)]
mod tests;

pub use actor::{Actor, ActorId, Touch, Touched};
pub(crate) use body::BodyId;
#[cfg(feature = "app")]
pub(crate) use effects::Cue;
pub use events::{Event, EventKind};
#[cfg(feature = "app")]
pub(crate) use physics::Steering;
pub use play::Game;
pub(crate) use scripting::unknown_calls;
#[cfg(feature = "gpu")]
pub(crate) use {body::Body, effects::Burst};
