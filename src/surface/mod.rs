//! Surfaces as polygons glued along their sides, and the levels that they make.

mod decor;
pub(crate) mod families;
mod model;
mod permutation;
mod polyhedron;
mod text;

pub(crate) use model::{Face, Gluing, Seam, Side, is_simple};
pub(crate) use permutation::Cycles;
pub(crate) use polyhedron::{Edge, edges_among, lay_flat, normal};
pub(crate) use text::require_sound;
