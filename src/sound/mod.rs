//! What a game sounds like: from the ways of its sounds to samples for two ears.

mod blend;
mod limiter;
mod listener;
mod mixer;
#[cfg(test)]
mod tests;
mod voice;

pub(crate) use listener::has_sound;
pub(crate) use mixer::{Mixer, Output};
