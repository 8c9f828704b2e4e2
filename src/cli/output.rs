//! Results: on standard output, and in files.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use super::EarlyEnd;
use crate::assets::Error;
use crate::assets::writer::{self, Mode};

pub(super) fn print(text: impl AsRef<[u8]>) -> Result<(), EarlyEnd> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_ref()).and_then(|()| stdout.flush()).map_err(cannot_print)
}

pub(super) fn cannot_print(error: io::Error) -> EarlyEnd {
    match error.kind() {
        io::ErrorKind::BrokenPipe => EarlyEnd::ReaderLeft,
        _ => Error::new(format!("cannot write to standard output: {error}")).into(),
    }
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
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder).map_err(|error| writer::cannot_write(path, error))?;
    writer::write(path, if replace { Mode::Replace } else { Mode::Create }, contents)
}
