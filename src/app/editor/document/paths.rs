//! Paths between folders and files.

use std::path::{Component, Path, PathBuf};

use crate::app::FileKind;
use crate::assets::{Location, disk};

/// The path from a folder to a place, as a level writes it.
pub(crate) fn between(from: &Location, to: &Location, kind: FileKind) -> String {
    let path = pathdiff::diff_paths(normal(to), normal(from)).unwrap_or_else(|| normal(to));
    match path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/") {
        path if path.is_empty() => ".".into(),
        path if kind.built_in().contains(&path.as_str()) => format!("./{path}"),
        path => path,
    }
}

/// A folder with its symbolic links followed, so that `..` from it is the folder above.
pub(crate) fn real(folder: &Location) -> Location {
    let path = folder.disk_path().and_then(disk::real);
    path.map_or_else(|| folder.clone(), Location::disk)
}

/// Without `.`, and without `..` after a name.
pub(crate) fn normal(place: &Location) -> PathBuf {
    let written = place.disk_path().map_or_else(|| place.to_string().into(), Path::to_owned);
    let mut path = PathBuf::new();
    for part in written.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}
