//! The files that the program has read, so that no command writes over one of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

static READ: OnceLock<Mutex<HashSet<PathBuf>>> = OnceLock::new();

/// Nothing is noted before this, so a library's user pays nothing.
pub(crate) fn start() {
    READ.get_or_init(Mutex::default);
}

pub(crate) fn note(path: &Path) {
    if let Some(mut read) = read() {
        read.extend(path.canonicalize());
    }
}

/// Whether this file has been read, under any of its names.
pub(crate) fn contain(path: &Path) -> bool {
    let real = path.canonicalize().ok().filter(|real| real.is_file());
    real.zip(read()).is_some_and(|(real, read)| read.contains(&real))
}

fn read() -> Option<MutexGuard<'static, HashSet<PathBuf>>> {
    Some(READ.get()?.lock().unwrap_or_else(PoisonError::into_inner))
}
