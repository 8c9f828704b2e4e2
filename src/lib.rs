//! An engine for impossible 2D spaces.

#[cfg(feature = "app")]
mod app;
mod check;
#[cfg(feature = "app")]
mod cli;
mod color;
mod diagnostic;
mod files;
mod game;
mod geometry;
mod image;
#[cfg(feature = "app")]
mod import;
#[cfg(feature = "app")]
mod lesson;
mod level;
mod light;
mod limits;
mod load;
#[cfg(feature = "gpu")]
mod look;
mod motion;
mod moves;
#[cfg(feature = "gpu")]
mod render;
mod scene;
mod sight;
#[cfg(test)]
mod trials;
mod world;

#[cfg(feature = "app")]
pub use cli::run_command_line;
pub use color::Color;
pub use diagnostic::Error;
pub use game::{Event, EventKind, Game};
pub use glam;
pub use image::{Comparison, Image};
pub use motion::Moved;
pub use scene::{Drawable, Scene};
pub use world::{Pose, RoomId, World};
#[cfg(feature = "gpu")]
pub use {
    look::Look,
    render::{Renderer, Stats},
    wgpu,
};
