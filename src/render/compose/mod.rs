//! From a scene to its draw list, with no GPU.

mod clip;
mod composer;
mod drawables;
mod glyphs;
pub(super) mod list;
mod overlay;
pub(super) mod penumbra;
mod scenery;
mod stencil;
mod tessellator;
#[cfg(test)]
mod tests;
mod wedges;

pub(super) use composer::{Composer, Needs};
