//! Loading a map. The `tiled` crate trusts its input, so what would make it panic, recurse without
//! end or ask for all memory is caught here.

use std::{
    io::{self, Cursor, Read},
    panic,
    path::Path,
    rc::Rc,
    sync::Once,
    thread,
};

use tiled::{Loader, Map};

use super::inflation;
use crate::assets::{Error, Location};

const THREAD: &str = "tiled import";
/// A map opens a template, which opens a tileset, which opens a template. Deeper is a loop.
const MOST_OPEN_FILES: usize = 12;
const DEEPEST_ELEMENT: usize = 64;
const MOST_TILES_IN_A_SET: u64 = 1_000_000;

/// Calls `work` on the loaded map. The crate finds short tile data only when a tile is asked for,
/// and then by a panic, so both run on a thread whose panic becomes an error.
pub(super) fn with_map<T: Send>(
    path: &Path,
    work: impl FnOnce(&Map) -> Result<T, Error> + Send,
) -> Result<T, Error> {
    static QUIET: Once = Once::new();
    QUIET.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if thread::current().name() != Some(THREAD) {
                usual(info);
            }
        }));
    });
    let fail = |why: &str| Error::new(format!("cannot import {}: {why}", path.display()));
    thread::scope(|scope| {
        let thread = thread::Builder::new().name(THREAD.into()).stack_size(16 << 20);
        let worker = thread.spawn_scoped(scope, || {
            work(&load(path).map_err(|error| explain(error, fail))?)
                .map_err(|error| fail(&error.to_string()))
        });
        let damaged = "its sizes and its tile data do not agree; save it again from Tiled";
        worker.map_err(|error| fail(&error.to_string()))?.join().unwrap_or(Err(fail(damaged)))
    })
}

fn load(path: &Path) -> tiled::Result<Map> {
    let open_files = Rc::new(());
    let open = move |path: &Path| {
        let fail = |why: &str| Error::new(format!("{} {why}", path.display()));
        if Rc::strong_count(&open_files) > MOST_OPEN_FILES {
            return Err(fail("leads back to itself through templates"));
        }
        let text = Location::disk(path).source()?.text;
        match fault(&text) {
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

fn fault(xml: &str) -> Option<&'static str> {
    if xml.trim_start().starts_with('{') {
        return Some("is JSON; in Tiled, use Save As and choose the XML form (.tmx, .tsx, .tx)");
    }
    let mut depth = 0_usize;
    for tag in xml.split('<').skip(1).map(|rest| rest.split('>').next().unwrap_or_default()) {
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.ends_with('/') {
            depth += 1;
        }
        let count =
            tag.split_once("tilecount=").and_then(|(_, rest)| rest.split(['"', '\'']).nth(1));
        if count.and_then(|count| count.parse().ok()) > Some(MOST_TILES_IN_A_SET) {
            return Some("has a tileset beyond the limit of 1,000,000 tiles");
        }
        if depth > DEEPEST_ELEMENT {
            return Some("is nested beyond the limit of 64 levels");
        }
    }
    inflation::has_too_many_tiles(xml).then_some("has layers beyond the limit of 16,777,216 tiles")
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
