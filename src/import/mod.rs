//! Levels from maps made in Tiled, by the rules in `docs/tiled.md`, and from meshes.

mod boundary;
mod convert;
mod draft;
mod faces;
mod grids;
mod images;
mod importer;
mod left_out;
mod links;
pub(crate) mod mesh;
mod objects;
mod outline;
mod overlay;
mod paths;
mod pictures;
mod properties;
mod start;
#[cfg(test)]
mod tests;
mod tiled;
mod tiles;

use std::path::Path;

use crate::assets::{Diagnostic, Error, Location, Source};
use crate::world::Loaded;

/// Leaving out one item can make a fault of another, and only so many faults are found at a time.
const MOST_READINGS: usize = 16;

#[derive(Clone, Debug)]
pub(crate) struct Imported {
    /// A level that loads with no error.
    pub toml: String,
    /// One line, safe to print, for each kind of thing that the level does not have.
    pub left_out: Vec<String>,
}

/// Converts a map, with the files that it names, to a level that will lie in `folder`.
pub(crate) fn tiled(path: &Path, folder: &Path) -> Result<Imported, Error> {
    let fail = |why: String| Error::new(format!("cannot import {}: {why}", path.display()));
    let folder = images::RealFolder::new(folder);
    let (mut draft, mut left_out) = convert::convert(&tiled::load(path)?, &folder).map_err(fail)?;
    let mut readings = 0;
    loop {
        // The level's folder may not be there yet, and then no path from it leads anywhere.
        let (text, nearest) = (draft.text(&[], ""), Location::disk(&folder.nearest));
        let Loaded { mut diagnostics, .. } = Loaded::new(Source::new("", text), Some(nearest));
        diagnostics.retain(Diagnostic::is_error);
        let Some(first) = diagnostics.first() else {
            let left_out = left_out.lines();
            return Ok(Imported { toml: draft.text(&left_out, &folder.way_back), left_out });
        };
        let (message, origin) = (&first.message, draft.origin_at(first.span.start));
        readings += 1;
        if readings == MOST_READINGS || !draft.drop_refused(&diagnostics, &mut left_out) {
            return Err(fail(left_out.describe(origin, message)));
        }
    }
}
