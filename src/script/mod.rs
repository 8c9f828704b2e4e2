//! Scripts as a language: compiling and running Rhai within limits. It knows nothing of a game.

mod compile;
mod fault;
mod hooks;
mod math;
pub(crate) mod meter;
mod sandbox;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use compile::{Script, Unfit};
#[cfg(test)]
pub(crate) use fault::function_names;
pub(crate) use hooks::Hook;
pub(crate) use math::{number, switch, vector, wrong_type};
pub(crate) use meter::Outcome;
pub(crate) use sandbox::sandbox;
pub(crate) use state::{Literal, State};
