//! Levels from maps made in Tiled. `docs/tiled.md` gives the rules.

mod collisions;
mod draft;
mod layers;
mod left_out;
mod limits;
mod links;
mod load;
mod objects;
mod outline;
mod properties;
#[cfg(test)]
mod tests;
mod tiles;

use std::path::Path;

use crate::assets::{Error, Source};
use crate::level;

#[derive(Clone, Debug)]
pub(crate) struct Imported {
    /// A level that reads with no error.
    pub toml: String,
    /// One line, safe to print, for each kind of thing that the level does not have.
    pub left_out: Vec<String>,
}

/// Converts a `.tmx` map, with the tilesets and templates that it names.
pub(crate) fn tiled(path: impl AsRef<Path>) -> Result<Imported, Error> {
    let path = path.as_ref();
    let Imported { toml, left_out } = load::with_map(path, layers::convert)?;
    let source = Source::new(format!("the level made from {}", path.display()), toml);
    match level::read(&source, None).diagnostics.as_slice() {
        [] => Ok(Imported { toml: source.text, left_out }),
        errors => Err(Error::from_diagnostics(&source, errors)),
    }
}
