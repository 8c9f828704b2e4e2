//! A watch on the system's files.
//!
//! Many editors save by renaming a new file over the old one, which ends a watch on the file
//! itself. So this watches the folders, and picks out the names.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::mutex::Mutex;
use notify_debouncer_mini::DebouncedEventBatch;
use notify_debouncer_mini::DebouncedEventKind;
use notify_debouncer_mini::Debouncer;
use notify_debouncer_mini::new_debouncer;
use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode, Watcher};

use super::touches::touches;

/// A save is several events. It is over when none has come for this long.
const SETTLE: Duration = Duration::from_millis(40);

pub(crate) struct Watch {
    debouncer: Debouncer<RecommendedWatcher>,
    folders: Vec<PathBuf>,
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    targets: Vec<PathBuf>,
    is_changed: bool,
}

impl Watch {
    /// The context is asked for a frame whenever there is a change to take. Reading is no change.
    pub fn new(context: &egui::Context) -> notify::Result<Self> {
        let shared = Arc::new(Mutex::new(Shared::default()));
        let (theirs, context) = (shared.clone(), context.clone());
        let debouncer = new_debouncer(SETTLE, move |batch: notify::Result<_>| {
            let is_saved = match batch {
                Ok(DebouncedEventBatch::Events(events)) => events.iter().any(|event| {
                    event.kind == DebouncedEventKind::Any
                        && theirs.lock().targets.iter().any(|target| touches(&event.path, target))
                }),
                rescan => rescan.is_ok(),
            };
            if is_saved {
                theirs.lock().is_changed = true;
                context.request_repaint();
            }
        })?;
        Ok(Self { debouncer, folders: Vec::new(), shared })
    }

    /// Replaces the files and folders that are watched. They need not exist yet.
    pub fn set(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        // A symbolic link can be replaced, and so can what it points to.
        let both_ends = |path: &PathBuf| [Some(resolved(path)), path.canonicalize().ok()];
        let targets: Vec<_> = paths.iter().flat_map(both_ends).flatten().collect();
        let mut folders: Vec<_> = targets.iter().flat_map(|target| folders_of(target)).collect();
        folders.sort();
        folders.dedup();
        self.shared.lock().targets = targets;
        let old = std::mem::replace(&mut self.folders, folders);
        rewatch(self.debouncer.watcher(), &old, &self.folders)
    }

    /// True once for each save, when it is over.
    pub fn take_change(&self) -> bool {
        std::mem::take(&mut self.shared.lock().is_changed)
    }
}

/// A folder that stays is watched afresh too, as it may be a new one under the old name. Its old
/// watch ends first, since a system may keep both.
fn rewatch(watcher: &mut dyn Watcher, old: &[PathBuf], new: &[PathBuf]) -> notify::Result<()> {
    old.iter().for_each(|folder| _ = watcher.unwatch(folder));
    let watch = |folder: &PathBuf| watcher.watch(folder, RecursiveMode::NonRecursive).err();
    new.iter().filter_map(watch).last().map_or(Ok(()), Err)
}

/// The path as events will spell it: absolute, with the links above its last name followed.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let through =
        |above: &Path| Some(above.canonicalize().ok()?.join(path.strip_prefix(above).ok()?));
    path.ancestors().skip(1).find_map(through).unwrap_or_else(|| path.clone())
}

/// The nearest folder above the target that exists, and the target itself if it is a folder.
fn folders_of(target: &Path) -> impl Iterator<Item = PathBuf> {
    let above = target.ancestors().skip(1).find(|folder| folder.is_dir());
    above.into_iter().chain(target.is_dir().then_some(target)).map(Path::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Keeps every watch that is not ended, even two of one folder.
    struct Hoarder(Vec<PathBuf>);

    impl Watcher for Hoarder {
        fn new<F: notify::EventHandler>(_: F, _: notify::Config) -> notify::Result<Self> {
            Ok(Self(Vec::new()))
        }

        fn watch(&mut self, path: &Path, _: RecursiveMode) -> notify::Result<()> {
            self.0.push(path.into());
            Ok(())
        }

        fn unwatch(&mut self, path: &Path) -> notify::Result<()> {
            let place = self.0.iter().position(|it| it == path);
            place.map(|place| _ = self.0.remove(place)).ok_or_else(notify::Error::watch_not_found)
        }

        fn kind() -> notify::WatcherKind {
            notify::WatcherKind::NullWatcher
        }
    }

    #[test]
    fn no_folder_is_watched_twice() {
        let (mut watcher, mut old) = (Hoarder(Vec::new()), Vec::new());
        for names in [&["a", "b"][..], &["a", "b"], &["b", "c"], &[]] {
            let new: Vec<_> = names.iter().map(PathBuf::from).collect();
            rewatch(&mut watcher, &old, &new).unwrap();
            assert_eq!(watcher.0, new);
            old = new;
        }
    }
}
