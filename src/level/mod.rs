//! The level file as typed.

mod model;

pub(crate) use model::*;
