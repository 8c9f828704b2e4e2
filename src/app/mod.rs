//! The window, and what it shares with the commands.

mod choices;
mod target;
pub(crate) mod terminal;

pub(crate) use choices::StartChoice;
pub(crate) use target::Target;
