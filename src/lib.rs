//! An engine for impossible 2D spaces: flat rooms, glued together by portals that cannot be seen.
//!
//! - A [`World`] is loaded, parsed, or made by a [`WorldBuilder`].
//! - A [`Pose`] is a room, a point, and a frame from the room's directions to those of its own view.
//!   Every vector and length that goes with a pose is in that view.
//! - [`Space`] casts rays, a [`Mover`] slides round bodies, [`Vision`] finds what is seen, and a
//!   [`PathFinder`] the shortest way.
//! - A [`Game`] plays a level by its rules, with its [`Actor`]s and scripts, and can change its portals.
//! - A [`Scene`] says what to draw, with [`Drawable`]s of your own. With the `gpu` feature, a
//!   `Renderer` draws it into a wgpu texture, and `PictureTests` compares pictures with references.
//! - With the default features, a `Window` plays a level with `Rules` of your own.
//!
//! With default features off, the library has no GPU or window dependency.
//!
//! ```
//! use unflat::{Game, World, glam::dvec2};
//!
//! let mut game = Game::new(World::load("mobius-strip")?);
//! while game.crossings() == 0 {
//!     game.step(dvec2(0.5, 0.1))?;
//! }
//! assert!(game.pose().is_mirrored());
//! # Ok::<(), unflat::Error>(())
//! ```

#![warn(missing_docs, missing_debug_implementations)]
// The page leaves out the commands, and so the users of much else.
#![cfg_attr(page, allow(dead_code, unused_imports))]

#[cfg(feature = "app")]
mod app;
mod assets;
mod check;
#[cfg(desktop)]
mod cli;
mod game;
mod geometry;
#[cfg(desktop)]
mod import;
mod level;
#[cfg(feature = "app")]
mod pack;
#[cfg(test)]
mod property;
#[cfg(feature = "gpu")]
mod render;
mod scene;
mod script;
#[cfg(feature = "gpu")]
mod shot;
#[cfg(feature = "app")]
mod sound;
mod space;
#[cfg(desktop)]
mod surface;
#[cfg(feature = "gpu")]
mod testing;
mod world;

#[cfg(desktop)]
pub use app::{Canvas, Rules, Window};
pub use assets::{Color, Comparison, Error, Image};
#[cfg(desktop)]
pub use cli::run_command_line;
pub use game::{Actor, ActorId, Event, EventKind, Game, Touch, Touched};
pub use glam;
pub use scene::{Drawable, Scene};
pub use space::{
    Cast, Moved, Mover, Obstacles, Path, PathFinder, Region, Seen, Space, Stretch, Struck, Vision,
};
pub use world::{Glue, Pose, RoomId, Value, World, WorldBuilder};
#[cfg(feature = "gpu")]
pub use {
    render::{Look, Renderer, Stats},
    testing::{PictureTests, TestReport},
    wgpu,
};

#[cfg(all(doctest, feature = "app"))]
#[doc = include_str!("../docs/library.md")]
struct TheManualsExamples;
