//! From a scene to its draw list, with no GPU.

mod batches;
mod clip;
mod composer;
mod drawables;
mod fade;
mod figure;
mod glyphs;
mod light;
pub(super) mod list;
mod needs;
mod overlay;
mod parts;
mod scenery;
pub(super) mod shade;
mod stencil;
mod tessellator;
#[cfg(test)]
mod tests;
mod trim;
pub(super) mod walls;
mod wedges;

pub(super) use composer::Composer;
pub(super) use needs::Needs;
