//! Surfaces as polygons glued along their sides, and the levels that they make.

mod model;
mod polyhedron;
mod text;

pub(crate) use model::{Face, Seam, Side, Surface};
pub(crate) use polyhedron::{Edge, edges_among, lay_flat, normal};
