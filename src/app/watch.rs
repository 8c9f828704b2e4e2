//! Notices when files are saved.
//!
//! Many editors save by renaming a new file over the old one, which ends a watch on the file
//! itself. So this watches the folders, and picks out the names.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use notify::{RecommendedWatcher, RecursiveMode, Watcher};

/// A save is several events. It is over when none has come for this long.
const SETTLE: Duration = Duration::from_millis(40);

pub(crate) struct Watch {
    watcher: RecommendedWatcher,
    folders: Vec<PathBuf>,
    shared: Arc<Mutex<Shared>>,
    context: egui::Context,
}

#[derive(Default)]
struct Shared {
    targets: Vec<PathBuf>,
    changed: Option<Instant>,
}

impl Watch {
    /// The context is asked for a frame whenever there is a change to take.
    pub fn new(context: &egui::Context) -> notify::Result<Self> {
        let shared = Arc::new(Mutex::new(Shared::default()));
        let (theirs, waker) = (shared.clone(), context.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and a reload must not cause the next.
            let Some(event) = event.ok().filter(|event| !event.kind.is_access()) else { return };
            let mut shared = lock(&theirs);
            let matters =
                |path: &PathBuf| shared.targets.iter().any(|target| touches(path, target));
            if event.need_rescan() || event.paths.iter().any(matters) {
                shared.changed = Some(Instant::now());
                waker.request_repaint_after(SETTLE);
            }
        })?;
        Ok(Self { watcher, folders: Vec::new(), shared, context: context.clone() })
    }

    /// Replaces the files and folders that are watched. They need not exist yet.
    pub fn set(&mut self, paths: &[PathBuf]) -> notify::Result<()> {
        // A symbolic link can be replaced, and so can what it points to.
        let both_ends = |path: &PathBuf| [Some(resolved(path)), path.canonicalize().ok()];
        let targets: Vec<_> = paths.iter().flat_map(both_ends).flatten().collect();
        let mut folders: Vec<_> = targets.iter().flat_map(|target| folders_of(target)).collect();
        folders.sort();
        folders.dedup();
        lock(&self.shared).targets = targets;
        for old in self.folders.iter().filter(|old| !folders.contains(old)) {
            self.watcher.unwatch(old).ok();
        }
        self.folders = folders;
        // Even one that is watched already may be a new folder under the old name.
        let watch =
            |folder: &PathBuf| self.watcher.watch(folder, RecursiveMode::NonRecursive).err();
        self.folders.iter().filter_map(watch).last().map_or(Ok(()), Err)
    }

    /// True once for each save, when it is over.
    pub fn take_change(&self) -> bool {
        let mut shared = lock(&self.shared);
        let Some(changed) = shared.changed else { return false };
        match SETTLE.checked_sub(changed.elapsed()) {
            Some(left) => self.context.request_repaint_after(left),
            None => shared.changed = None,
        }
        shared.changed.is_none()
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Whether `path` is the target, a folder above it, or one of a look's files in it.
fn touches(path: &Path, target: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_part = !name.starts_with('.')
        && [".wgsl", ".png", "look.toml"].iter().any(|end| name.ends_with(end));
    target.starts_with(path) || (is_part && path.parent() == Some(target))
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
