//! Finding the files that a map or a mesh names, wherever it was made.

use std::path::{Path, PathBuf};

use crate::assets::{Location, inputs};

/// The file is an input of the import, even if nothing comes to read it.
pub(super) fn find(folder: &Path, written: &str) -> Option<PathBuf> {
    search(folder, written).inspect(|path| inputs::note(path))
}

/// A path that leads nowhere is tried as Windows would take it, whatever the case of its letters.
/// An absolute one is then tried from `folder`, with more and more of its beginning left off.
fn search(folder: &Path, written: &str) -> Option<PathBuf> {
    let written = written.trim_start_matches("file://").replace('\\', "/");
    if folder.join(&written).is_file() {
        return Some(folder.join(written));
    }
    let names = Vec::from_iter(written.split('/'));
    let is_absolute = names[0].is_empty() || names[0].ends_with(':');
    let tries = if is_absolute { names.len().saturating_sub(16).max(1)..names.len() } else { 0..1 };
    tries.into_iter().find_map(|skipped| {
        let found = names[skipped..].iter().try_fold(folder.to_owned(), |at, name| entry(at, name));
        found.filter(|path| path.is_file())
    })
}

fn entry(folder: PathBuf, name: &str) -> Option<PathBuf> {
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    let (mut entries, name) = (Location::disk(folder).list().into_iter(), name.to_lowercase());
    Some(entries.find(|it| it.name().to_lowercase() == name)?.disk_path()?.to_owned())
}
