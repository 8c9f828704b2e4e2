//! An engine for impossible 2D spaces.

mod color;
mod image;
mod level;
mod limits;

pub use color::Color;
pub use image::Image;
