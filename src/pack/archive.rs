//! Files as one zip, which may come from a stranger.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use crate::assets::Error;

/// By their paths, which are names joined by `/`.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

pub(crate) const MOST_FILES: usize = 4000;
const LONGEST_PATH: usize = 1024;
/// Unpacked: of all that a page has open, and of what a link may give it.
pub(crate) const MOST_BYTES: u64 = 128 << 20;
pub(crate) const MOST_LINKED_BYTES: u64 = 8 << 20;

/// The same files give the same bytes.
pub(crate) fn zip(files: &Files) -> Result<Vec<u8>, Error> {
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
    let write = || {
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            zip.start_file(path, options)?;
            zip.write_all(bytes)?;
        }
        zip.finish()
    };
    let zip = write().map_err(|why| Error::new(format!("the files cannot be packed: {why}")))?;
    Ok(zip.into_inner())
}

/// What a system has added is left out. `name` is what messages call the zip.
pub(crate) fn unzip(name: &str, zip: &[u8], most_bytes: u64) -> Result<Files, Error> {
    let damaged = || Error::new(format!("{name} is damaged or cut short"));
    let mut zip = ZipArchive::new(Cursor::new(zip)).map_err(|_| damaged())?;
    let (mut files, mut total) = (Files::new(), 0_u64);
    for place in 0..zip.len() {
        let raw = zip.by_index_raw(place).map_err(|_| damaged())?;
        let usual = [CompressionMethod::Stored, CompressionMethod::Deflated];
        if raw.encrypted() || !usual.contains(&raw.compression()) {
            let why = "has a password or an unusual compression; unpack it first";
            return Err(Error::new(format!("{name} {why}")));
        }
        drop(raw);
        let entry = zip.by_index(place).map_err(|_| damaged())?;
        let (path, size) = (entry.name().map_err(|_| damaged())?.replace('\\', "/"), entry.size());
        if path.ends_with('/') || is_added(&path) {
            continue;
        }
        if path.len() > LONGEST_PATH {
            return Err(Error::new(format!("{name} has a path of over {LONGEST_PATH} bytes")));
        }
        total = total.saturating_add(size);
        within_limits(name, files.len() + 1, total, most_bytes)?;
        // The size is only what the zip claims.
        let mut bytes = Vec::new();
        entry.take(size + 1).read_to_end(&mut bytes).map_err(|_| damaged())?;
        if bytes.len() as u64 != size {
            return Err(damaged());
        }
        files.insert(path, bytes);
    }
    Ok(files)
}

pub(crate) fn within_limits(
    name: &str,
    files: usize,
    bytes: u64,
    most_bytes: u64,
) -> Result<(), Error> {
    let excess = match (files > MOST_FILES, bytes > most_bytes) {
        (true, _) => format!("{MOST_FILES} files"),
        (_, true) => format!("{} MiB, unpacked", most_bytes >> 20),
        _ => return Ok(()),
    };
    Err(Error::new(format!("{name} is over the limit of {excess}")))
}

pub(crate) fn size(files: &Files) -> u64 {
    files.values().map(|bytes| bytes.len() as u64).sum()
}

/// What macOS and Git add to a folder.
fn is_added(path: &str) -> bool {
    path.split('/').any(|name| matches!(name, "__MACOSX" | ".git" | ".DS_Store"))
}
