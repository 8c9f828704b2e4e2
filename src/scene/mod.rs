//! What to draw, as plain data.

#[cfg(feature = "gpu")]
mod bodies;
mod drawable;
#[cfg(feature = "gpu")]
mod effects;
#[cfg(feature = "gpu")]
mod marks;
mod picture;

pub use drawable::Drawable;
pub use picture::Scene;
#[cfg(feature = "gpu")]
pub(crate) use {
    drawable::{Form, Kind, Place},
    marks::Marks,
};
