//! A level or a game with all that it needs, as a link or a page carries it.

pub(crate) mod archive;
mod gather;
mod launch;
mod layout;
pub(crate) mod runtime;
#[cfg(test)]
mod tests;

pub(crate) use gather::Pack;
pub(crate) use launch::Launch;
