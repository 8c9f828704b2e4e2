//! Reading Tiled's files, in XML or JSON, into one model. It knows nothing of levels' items.

mod cells;
mod classes;
mod document;
mod element;
mod json;
mod map;
mod model;
mod objects;
mod tilesets;
mod xml;

pub(super) use map::load;
pub(super) use model::*;
