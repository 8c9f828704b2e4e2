//! The window, and what it shares with the commands.

mod choices;
mod target;
pub(crate) mod terminal;

pub(crate) use choices::{LookChoice, StartChoice};
pub(crate) use target::Target;
