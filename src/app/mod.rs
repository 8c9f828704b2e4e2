//! The window, and what it shares with the commands.
//!
//! `window` speaks to the system, or `page` to a browser. `shell` draws frames into any texture, and
//! each `Screen` fills the shell in turn. All input reaches a screen through egui, so screens run with no window.

mod backlog;
#[cfg(page)]
mod browser;
mod card;
mod catalog;
mod choices;
#[cfg(desktop)]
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
#[cfg(page)]
mod page;
mod painter;
mod picture;
mod play;
#[cfg(desktop)]
mod program;
mod rules;
mod saves;
mod screen;
mod shell;
mod speaker;
#[cfg(page)]
mod subject;
mod surface;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod volume;
mod watch;
#[cfg(desktop)]
mod window;

use crate::shot::Start;
pub(crate) use choices::LookChoice;
use file_kind::FileKind;
pub(crate) use launch::{gallery, playing};
#[cfg(desktop)]
pub use program::Window;
pub use rules::{Canvas, Rules};
pub(crate) use screen::{Host, Next, Screen, wheel_zoom};
pub(crate) use watch::Watch;
#[cfg(desktop)]
pub(crate) use window::{WindowChoice, open_window};
