//! Results: on standard output, and in files.

use std::{
    fs,
    io::{self, Write},
    path::Path,
};

use tempfile::NamedTempFile;

use super::Stop;
use crate::assets::Error;

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<(), Stop> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).map_err(cannot_print)
}

pub(super) fn cannot_print(error: io::Error) -> Stop {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::ReaderLeft,
        _ => Error::new(format!("cannot write to standard output: {error}")).into(),
    }
}

pub(super) fn cannot_write(path: &Path, why: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {why}", path.display()))
}

/// Fails if anything has this name, a broken symbolic link included.
pub(super) fn require_absent(path: &Path) -> Result<(), Error> {
    match path.symlink_metadata() {
        Ok(_) => Err(Error::new(format!(
            "{} exists already; choose another name, or pass --force to replace it",
            path.display()
        ))),
        Err(_) => Ok(()),
    }
}

/// Writes a file that the user will go on to edit, and the folders above it.
pub(super) fn write_document(path: &Path, contents: &[u8], replace: bool) -> Result<(), Error> {
    if !replace {
        require_absent(path)?;
    }
    let write = || {
        fs::create_dir_all(folder_of(path))?;
        let mut draft = draft_beside(path)?;
        draft.write_all(contents)?;
        let kept = if replace { draft.persist(path) } else { draft.persist_noclobber(path) };
        kept.map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| cannot_write(path, error))
}

/// A file to fill and then rename to `path`, so that a failure leaves what was there.
pub(super) fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made by hand to get the usual permissions, where a temporary file would be private.
    let create = |name: &Path| fs::File::create_new(name);
    tempfile::Builder::new().prefix(".unflat-").make_in(folder_of(path), create)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
