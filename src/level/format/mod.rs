//! The level format. Each key is defined once, beside the field that holds its value.
//!
//! What is read has its defaults filled in, `like` expanded and names resolved. Every number is
//! finite and within the limits, and items keep the order of the file.

mod animation;
mod behaviour;
mod controls;
mod field;
mod game;
mod items;
mod kind;
mod link;
#[cfg(feature = "gpu")]
mod look;
mod outline;
mod paint;
mod pictures;
mod room;
mod sound;
mod top;

pub(crate) use super::toml::Spanned;
pub(crate) use animation::*;
pub(crate) use behaviour::*;
#[cfg(feature = "app")]
pub(crate) use controls::*;
pub(crate) use game::*;
pub(crate) use items::*;
pub(crate) use kind::*;
pub(crate) use link::*;
pub(crate) use outline::*;
pub(crate) use paint::*;
pub(crate) use room::*;
pub(crate) use sound::*;
pub(crate) use top::*;
#[cfg(feature = "gpu")]
pub(crate) use {look::*, pictures::*};
