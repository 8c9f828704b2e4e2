//! TOML as a tree of values that know where they lie in the text.

mod advice;
mod grammar;
mod node;
mod syntax;
mod tree;

pub(super) use advice::DECIMAL_COMMA;
pub(super) use node::{Children, Entry};
pub(crate) use node::{Node, Spanned};
pub(crate) use syntax::parse as parse_toml;
pub(super) use syntax::{Parsed, too_many_segments};
#[cfg(feature = "app")]
pub(crate) use tree::Form;
