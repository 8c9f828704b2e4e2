//! The files that the program has read, so that no command writes over one of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::assets::Error;

static READ: OnceLock<Mutex<HashSet<PathBuf>>> = OnceLock::new();

/// Nothing is noted before this, so a library's user pays nothing.
#[cfg(feature = "app")]
pub(crate) fn start() {
    READ.get_or_init(Mutex::default);
}

pub(crate) fn note(path: &Path) {
    if let Some(mut read) = read() {
        read.extend(path.canonicalize());
    }
}

/// Reads a file that the command is meant to replace, without making it an input.
pub(crate) fn unnoted<T>(path: &Path, read_it: impl FnOnce() -> T) -> T {
    let (was_input, found) = (contain(path), read_it());
    if let (false, Some(mut read), Ok(real)) = (was_input, read(), path.canonicalize()) {
        read.remove(&real);
    }
    found
}

/// Fails if writing this file would replace an input.
pub(crate) fn protect(path: &Path) -> Result<(), Error> {
    let name = path.display();
    let message = || format!("the output would replace {name}, an input; choose another name");
    if contain(path) { Err(Error::new(message())) } else { Ok(()) }
}

/// Whether this file has been read, under any of its names.
pub(crate) fn contain(path: &Path) -> bool {
    let real = path.canonicalize().ok().filter(|real| real.is_file());
    real.zip(read()).is_some_and(|(real, read)| read.contains(&real))
}

fn read() -> Option<MutexGuard<'static, HashSet<PathBuf>>> {
    Some(READ.get()?.lock().unwrap_or_else(PoisonError::into_inner))
}
