//! The system's files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// A file to read, and its length.
pub(crate) fn open(path: &Path) -> io::Result<(File, u64)> {
    let metadata = fs::metadata(path)?;
    // Opening a named pipe waits for a writer. These are empty, or open as in `<(command)`.
    let inherited =
        ["/dev/null", "/dev/stdin", "/dev/fd", "/proc/self/fd"].map(|at| path.starts_with(at));
    if !metadata.is_file() && !inherited.contains(&true) {
        return Err(io::Error::other("it is a device or a pipe, not a file"));
    }
    Ok((File::open(path)?, metadata.len()))
}

pub(crate) fn exists(path: &Path) -> io::Result<bool> {
    path.try_exists()
}

pub(crate) fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub(crate) fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// In no order. What cannot be listed is empty.
pub(crate) fn names_in(folder: &Path) -> Vec<OsString> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name()).collect()
}

/// Even by a symbolic link that leads nowhere.
#[cfg(feature = "app")]
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The one path of something that is there, with its symbolic links followed.
#[cfg_attr(not(feature = "app"), expect(dead_code))]
pub(crate) fn real(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

#[cfg(feature = "app")]
pub(crate) fn remove(file: &Path) -> io::Result<()> {
    fs::remove_file(file)
}

/// What changes whenever a file is written.
#[cfg(feature = "app")]
pub(crate) type Stamp = (std::time::SystemTime, u64);

/// A later one is greater.
#[cfg(feature = "app")]
pub(crate) fn stamp(file: &Path) -> Option<Stamp> {
    let metadata = file.metadata().ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
