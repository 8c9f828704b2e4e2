//! Puts the compiler's complaints into the user's terms, with the likely fix.

mod common;
mod glsl;
mod names;
mod parsing;
mod probe;
mod types;
mod validation;

pub(super) use common::OWN_BINDING;
pub(super) use glsl::check_language;
pub(super) use parsing::of_parsing;
pub(super) use validation::of_validation;
