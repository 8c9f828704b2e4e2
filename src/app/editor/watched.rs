//! A watch on a list of files that may differ from one frame to the next.

use std::path::PathBuf;

use crate::app::{Watch, terminal};

#[derive(Default)]
pub(super) struct Watched {
    /// `None` where the system cannot watch. Saving and closing still look at the level's file.
    watch: Option<Watch>,
    paths: Vec<PathBuf>,
}

impl Watched {
    /// True once for each change. From now on these are the paths that are watched.
    pub fn take_change(&mut self, context: &egui::Context, paths: &[PathBuf]) -> bool {
        let has_changed = self.watch.as_ref().is_some_and(Watch::take_change);
        // A change may have made or replaced a folder.
        if has_changed || self.paths != paths {
            self.paths = paths.to_vec();
            let watch = self.watch.take().map_or_else(|| Watch::new(context), Ok);
            if let Err(error) = watch.and_then(|watch| self.watch.insert(watch).set(paths)) {
                terminal::warn(&format!("changes to files may not be noticed: {error}"));
            }
        }
        has_changed
    }
}
