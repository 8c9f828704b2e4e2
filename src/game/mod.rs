//! A level being played. Bodies move and push each other, rules act on that, and events record it.

mod bodies;
mod body;
mod contact;
mod events;
mod play;
mod push;
#[cfg(feature = "app")]
mod reload;
pub(crate) mod rules;
#[cfg(test)]
mod tests;

pub(crate) use body::BodyId;
pub use events::{Event, EventKind};
pub use play::Game;
