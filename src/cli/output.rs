//! Results: on standard output, and in files.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::EarlyEnd;
use crate::app::terminal;
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Image, harmless_data, inputs};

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

/// Fails if the command has read this file, or if something that it may not replace has this name.
pub(super) fn require_free(path: &Path, replace: bool) -> Result<(), Error> {
    inputs::protect(path)?;
    if !replace && path.symlink_metadata().is_ok() {
        let advice = "choose another name, or pass --force to replace it";
        Err(Error::new(format!("{} exists already; {advice}", path.display())))
    } else {
        writer::replaced(path).map(drop).map_err(|error| writer::cannot_write(path, error))
    }
}

/// Every file of every command goes through here: all of them or none, after making `folders`.
pub(super) fn write<'a>(
    folders: impl IntoIterator<Item = &'a Path>,
    replace: bool,
    files: impl IntoIterator<Item = Result<(PathBuf, impl Read), Error>>,
) -> Result<(), Error> {
    let free = files.into_iter().map(|file| {
        file.and_then(|(path, bytes)| require_free(&path, replace).map(|()| (path, bytes)))
    });
    writer::write_all(folders, if replace { Mode::Update } else { Mode::Create }, free)
}

pub(super) fn write_picture(path: PathBuf, picture: &Image) -> Result<(), Error> {
    write(None, true, [Ok((path, &picture.encode_png()?[..]))])
}

/// Writes a file that the user will go on to edit, and the folders above it.
pub(super) fn write_document(path: &Path, text: &str, replace: bool) -> Result<(), Error> {
    write(path.parent(), replace, [Ok((path.to_owned(), text.as_bytes()))])
}

/// Writes a level that was made here to its file, or else to standard output.
pub(super) fn deliver_level(
    toml: String,
    path: Option<PathBuf>,
    force: bool,
) -> Result<(), EarlyEnd> {
    let toml = harmless_data(toml);
    let Some(path) = path else { return print(toml) };
    write_document(&path, &toml, force)?;
    terminal::tell(&format!("wrote {0}; try `unflat play {0}`", path.display()));
    Ok(())
}
