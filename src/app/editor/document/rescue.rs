//! A copy of unsaved work, which outlives a process that is killed.
//!
//! Each run has a file of its own, `.NAME.RUN.unsaved`, so two editors never overwrite each other's.
//! While it lives it holds a lock on `.NAME.RUN.lock`, which tells others that the copy is in use.
//! The copy cannot bear the lock itself, since each edit renames a new file over it.
//! Its first line is a comment that tells which version of the level's file the work began from.

use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::path::{Path, PathBuf};

use web_time::{SystemTime, UNIX_EPOCH};

use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, Source, disk};

const SUFFIX: &str = ".unsaved";
const HEADING: &str = "# Unsaved changes to version ";
/// In characters. With the run and the suffix, it fits in the 255 bytes of a file's name.
const LONGEST_NAME: usize = 50;

pub(super) struct Rescue {
    level: PathBuf,
    spare: Option<PathBuf>,
    run: u128,
    kept: Option<Kept>,
}

/// The copy as last written.
struct Kept {
    path: PathBuf,
    text: String,
    /// `None` where the file system has no locks.
    lock: Option<File>,
}

/// What an earlier run left.
pub(crate) struct Unsaved {
    pub text: String,
    /// Whether the level's file is another version than the one that the work began from.
    pub has_file_changed: bool,
    path: PathBuf,
}

impl Unsaved {
    pub fn discard(self) -> Result<(), Error> {
        disk::remove(&lock_path(&self.path)).ok();
        match disk::remove(&self.path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                Err(Error::new(format!("cannot remove {}: {error}", self.path.display())))
            }
            _ => Ok(()),
        }
    }
}

#[cfg(page)]
pub(crate) fn spare_folder() -> Option<PathBuf> {
    None
}

/// The user's own place for unsaved work, for a level whose folder cannot be written to.
#[cfg(desktop)]
pub(crate) fn spare_folder() -> Option<PathBuf> {
    use etcetera::BaseStrategy;
    let folders = etcetera::choose_base_strategy().ok()?;
    // Windows has no state folder, and its cache folder is `%LOCALAPPDATA%`.
    Some(folders.state_dir().unwrap_or_else(|| folders.cache_dir()).join("unflat/unsaved"))
}

impl Rescue {
    pub fn new(level: &Path, spare: Option<PathBuf>) -> Self {
        let run = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
        Self { level: writer::target(level), spare, run, kept: None }
    }

    pub fn follow(&mut self, level: &Path) {
        self.clear();
        self.level = writer::target(level);
    }

    /// `base` is the file as the editor last knew it.
    pub fn keep(&mut self, base: Option<&Source>, text: &str) -> Result<(), Error> {
        let text = &format!("{HEADING}{}\n{text}", version(base));
        if self.is_lost() {
            self.clear();
        }
        if self.kept.as_ref().is_some_and(|kept| kept.text == *text) {
            return Ok(());
        }
        let mut failure = String::new();
        for (order, folder) in self.folders().into_iter().enumerate() {
            let path = folder.join(format!("{}{:x}{SUFFIX}", self.prefix(), self.run));
            let made = if order > 0 { fs::create_dir_all(&folder) } else { Ok(()) };
            let made = made.map_err(|error| writer::cannot_write(&folder, error));
            match made.and_then(|()| self.write(path, text)) {
                Ok(()) => return Ok(()),
                Err(error) => failure = error.to_string(),
            }
        }
        Err(Error::new(format!("No copy of your unsaved work can be kept: {failure}. Save soon.")))
    }

    pub fn clear(&mut self) {
        if let Some(Kept { path, lock, .. }) = self.kept.take() {
            disk::remove(&path).ok();
            #[cfg_attr(page, expect(clippy::drop_non_drop))]
            drop(lock);
            disk::remove(&lock_path(&path)).ok();
        }
    }

    /// Whether the copy or its lock has been removed by something else.
    pub fn is_lost(&self) -> bool {
        self.kept.as_ref().is_some_and(|Kept { path, lock, .. }| {
            !disk::is_file(path) || (lock.is_some() && !disk::is_file(&lock_path(path)))
        })
    }

    pub fn has_running_peer(&self) -> bool {
        self.other_copies().iter().any(|copy| is_in_use(copy))
    }

    /// The newest copy of a run that has ended which differs from `text`. One that does not is
    /// removed, or it would be offered once the file has moved on.
    pub fn left_behind(&self, file: Option<&Source>, text: &str) -> Option<Unsaved> {
        let mut paths = self.other_copies();
        paths.retain(|copy| !is_in_use(copy));
        paths.sort_by_cached_key(|path| (disk::stamp(path), path.clone()));
        paths.into_iter().rev().find_map(|path| {
            let copy = Location::disk(&path).source().ok()?.text;
            let parts = copy.strip_prefix(HEADING).and_then(|rest| rest.split_once('\n'));
            let (base, work) = parts.unwrap_or(("", &copy));
            let has_file_changed = file.is_some() && base != version(file);
            let unsaved = Unsaved { text: work.to_owned(), has_file_changed, path };
            if work == text {
                unsaved.discard().ok();
                return None;
            }
            Some(unsaved)
        })
    }

    /// The lock comes first, so that no other editor finds the copy without it.
    fn write(&mut self, path: PathBuf, text: &str) -> Result<(), Error> {
        let write = || writer::write(&path, Mode::Private, text.as_bytes());
        if let Some(kept) = self.kept.as_mut().filter(|kept| kept.path == path) {
            return write().map(|()| text.clone_into(&mut kept.text));
        }
        let lock = File::create(lock_path(&path)).ok().filter(|file| file.try_lock().is_ok());
        write().inspect_err(|_| _ = disk::remove(&lock_path(&path)))?;
        self.clear();
        self.kept = Some(Kept { path, text: text.to_owned(), lock });
        Ok(())
    }

    fn other_copies(&self) -> Vec<PathBuf> {
        let prefix = self.prefix();
        let run_of = |path: &Path| {
            let name = path.file_name()?.to_str()?;
            u128::from_str_radix(name.strip_prefix(&prefix)?.strip_suffix(SUFFIX)?, 16).ok()
        };
        let within =
            |folder: PathBuf| disk::names_in(&folder).into_iter().map(move |it| folder.join(it));
        let paths = self.folders().into_iter().flat_map(within);
        paths.filter(|path| run_of(path).is_some_and(|run| run != self.run)).collect()
    }

    fn prefix(&self) -> String {
        let name: String = Location::disk(&self.level).name().chars().take(LONGEST_NAME).collect();
        format!(".{name}.")
    }

    /// The level's own folder, and then a folder of the same path under the spare one.
    fn folders(&self) -> Vec<PathBuf> {
        let own = self.level.parent().unwrap_or(&self.level);
        let names = own.components().filter(|it| matches!(it, std::path::Component::Normal(_)));
        let spare = self.spare.as_ref().map(|spare| spare.join(names.collect::<PathBuf>()));
        [own.to_owned()].into_iter().chain(spare).collect()
    }
}

/// Another build may hash in another way, which costs only a question.
fn version(file: Option<&Source>) -> String {
    let mut hasher = DefaultHasher::new();
    file.map(|source| &source.text).hash(&mut hasher);
    format!("{:x}", hasher.finish())
}

fn lock_path(copy: &Path) -> PathBuf {
    copy.with_extension("lock")
}

/// A copy with no lock beside it is not.
fn is_in_use(copy: &Path) -> bool {
    let path = lock_path(copy);
    // Opening a named pipe would wait for a writer.
    let lock = path.is_file().then(|| File::open(&path).ok()).flatten();
    lock.is_some_and(|file| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)))
}
