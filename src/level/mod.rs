//! The level file as typed.

pub(crate) mod keys;
mod model;
mod read;

pub(crate) use model::*;
pub(crate) use read::{Reading, is_name, read};
