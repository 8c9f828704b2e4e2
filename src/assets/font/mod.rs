//! Fonts, and text shaped in them. Nothing here needs a GPU.

mod face;
mod fallback;
#[cfg(feature = "gpu")]
mod layout;
mod outline;
#[cfg(all(test, feature = "gpu"))]
mod tests;

pub(crate) use {face::Font, fallback::missing};
#[cfg(feature = "gpu")]
pub(crate) use {
    layout::{Glyph, lay_out},
    outline::Outline,
};
