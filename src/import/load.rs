//! Loading a map. The `tiled` crate trusts its input, so its panics and loops are caught here.

use std::io::{self, Cursor, Read};
use std::path::Path;
use std::rc::Rc;

use tiled::{Loader, Map};

use super::limits;
use crate::assets::{Error, Location, panics};

/// A map opens a template, which opens a tileset, which opens a template. Deeper is a loop.
const MOST_OPEN_FILES: usize = 12;

/// Calls `work` on the loaded map. The crate finds short tile data only when a tile is asked for,
/// and then by a panic.
pub(super) fn with_map<T>(
    path: &Path,
    work: impl FnOnce(&Map) -> Result<T, Error>,
) -> Result<T, Error> {
    let fail = |why: &str| Error::new(format!("cannot import {}: {why}", path.display()));
    let outcome = panics::catch(|| {
        let map = load(path).map_err(|error| explain(error, fail))?;
        work(&map).map_err(|error| fail(&error.to_string()))
    });
    outcome
        .map_err(|_| fail("its sizes and its tile data do not agree; save it again from Tiled"))?
}

fn load(path: &Path) -> tiled::Result<Map> {
    let open_files = Rc::new(());
    let open = move |path: &Path| {
        let fail = |why: &str| Error::new(format!("{} {why}", path.display()));
        if Rc::strong_count(&open_files) > MOST_OPEN_FILES {
            return Err(fail("leads back to itself through templates"));
        }
        let text = Location::disk(path).source()?.text;
        if text.trim_start().starts_with('{') {
            return Err(fail(
                "is JSON; in Tiled, use Save As and choose the XML form (.tmx, .tsx, .tx)",
            ));
        }
        match limits::excess(&text) {
            Some(why) => Err(fail(why)),
            None => Ok(OpenFile { text: Cursor::new(text), _count: Rc::clone(&open_files) }),
        }
    };
    Loader::with_reader(open).load_tmx_map(path)
}

struct OpenFile {
    text: Cursor<String>,
    _count: Rc<()>,
}

impl Read for OpenFile {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.text.read(buffer)
    }
}

fn explain(error: tiled::Error, fail: impl Fn(&str) -> Error) -> Error {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => Error::new(err.to_string()),
        tiled::Error::InvalidEncodingFormat { .. } => {
            fail("in the map's properties, set Tile Layer Format to CSV, zlib or gzip")
        }
        other => fail(&format!("it is not a sound Tiled map: {other}")),
    }
}
