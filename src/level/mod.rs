//! The level file as typed: its format, its names, and reading and writing it.

mod format;
pub(crate) mod keys;
mod names;
mod read;
#[cfg(feature = "app")]
mod schema;
mod target;
#[cfg(test)]
mod tests;
mod toml;
pub(crate) mod write;

pub(crate) use format::*;
pub(crate) use names::{LONGEST_NAME, Side, is_name};
pub(crate) use target::Target;
#[cfg(feature = "app")]
pub(crate) use {
    names::{Names, PortalName, name_from},
    schema::{game_schema, schema},
    toml::Form,
};
#[cfg(feature = "gpu")]
pub(crate) use {
    read::{
        refusal,
        value::{FromDatum, convert},
    },
    toml::{Node, parse_toml},
};

/// The commented level that `unflat new level` writes.
#[cfg(feature = "app")]
pub(crate) const STARTER: &str = include_str!("starter.toml");
