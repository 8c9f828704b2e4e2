//! A game's scripts: who has which, when their hooks are called, and what they can call.

mod actors;
mod effects;
mod hooks;
mod host;
mod portals;
mod roster;
mod space;
mod world;

#[cfg(test)]
pub(super) use hooks::ENGINE;
pub(crate) use hooks::unknown_calls;
pub(super) use roster::Scripts;
