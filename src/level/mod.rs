//! The level file as typed.

pub(crate) mod keys;
mod model;
mod read;
#[cfg(feature = "app")]
mod schema;
#[cfg(test)]
mod tests;

pub(crate) use model::*;
pub(crate) use read::{Reading, is_name, name_from, read};
#[cfg(feature = "app")]
pub(crate) use {read::parse_toml, schema::schema};

/// The commented level that `unflat new level` writes.
#[cfg(any(feature = "app", test))]
pub(crate) const STARTER: &str = include_str!("starter.toml");
#[cfg(feature = "gpu")]
pub(crate) use read::{LookSettings, read_look_settings};
