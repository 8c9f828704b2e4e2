//! A level's file on disk, and the files that it names.

use std::{fs, path::Path};

use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, Source};

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Source>, Error> {
    match path.try_exists() {
        Ok(false) => Ok(None),
        _ => Location::disk(path).source().map(Some),
    }
}

/// Copies built-in files to the same places by a level as they have in `origin`. It replaces none.
pub(super) fn copy_beside(
    level: &Path,
    origin: &Location,
    files: &[Location],
) -> Result<(), Error> {
    let origin = format!("{origin}/");
    for file in files.iter().filter(|file| file.is_file()) {
        let name = file.to_string();
        let Some(path) = name.strip_prefix(&origin).map(|it| level.with_file_name(it)) else {
            continue;
        };
        if path.symlink_metadata().is_err() {
            // If the folder cannot be made, the write says so.
            path.parent().map(fs::create_dir);
            writer::write(&path, Mode::Update, &file.read(u64::MAX)?)?;
        }
    }
    Ok(())
}
