//! An engine for impossible 2D spaces.

mod color;
mod diagnostic;
mod files;
mod image;
mod level;
mod limits;
mod moves;

pub use color::Color;
pub use diagnostic::Error;
pub use image::{Comparison, Image};
