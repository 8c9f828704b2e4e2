//! An engine for impossible 2D spaces.

#[cfg(feature = "app")]
mod app;
mod builder;
mod check;
#[cfg(feature = "app")]
mod cli;
mod color;
mod diagnostic;
#[cfg(feature = "app")]
mod editor;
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
mod space;
#[cfg(test)]
mod trials;
mod world;

pub use builder::{Value, WorldBuilder};
#[cfg(feature = "app")]
pub use cli::run_command_line;
pub use color::Color;
pub use diagnostic::Error;
pub use game::{Event, EventKind, Game};
pub use glam;
pub use image::{Comparison, Image};
pub use motion::Moved;
pub use scene::{Drawable, Scene};
pub use space::{Cast, Mover, Obstacles, Region, Seen, Space, Stretch, Vision};
pub use world::{Pose, RoomId, World};
#[cfg(feature = "gpu")]
pub use {
    look::Look,
    render::{Renderer, Stats},
    wgpu,
};
