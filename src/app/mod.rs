//! The window, and what it shares with the commands.
//!
//! `window` speaks to the system, `shell` draws frames into any texture, and each `Screen` fills
//! the shell in turn. All input reaches a screen through egui, so screens run with no window.

mod backlog;
mod card;
mod catalog;
mod choices;
mod desktop;
pub(crate) mod editor;
mod file_kind;
mod game;
mod game_watch;
mod launch;
pub(crate) mod lesson;
pub(crate) mod licenses;
mod menu;
mod notices;
mod painter;
mod picture;
mod play;
mod program;
mod rules;
mod saves;
mod screen;
mod shell;
mod speaker;
mod surface;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod volume;
mod watch;
mod window;

use crate::shot::Start;
pub(crate) use choices::LookChoice;
use file_kind::FileKind;
pub(crate) use launch::{gallery, playing};
pub use program::Window;
pub use rules::{Canvas, Rules};
pub(crate) use screen::{Host, Next, Screen, wheel_zoom};
pub(crate) use watch::Watch;
pub(crate) use window::{WindowChoice, open_window};
