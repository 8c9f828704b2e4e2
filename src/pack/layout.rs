//! Where files go in a pack, so that the paths by which they name each other still hold.

use std::path::{Component, Path, PathBuf};

use crate::assets::{Location, disk};

/// The pack's root is the highest folder that a path from `base` goes up to.
pub(super) struct Layout {
    base: Location,
    /// Those of the base and of each folder above it, from the top.
    names: Vec<String>,
    /// How many of them lie above the root.
    above: usize,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    names: Vec<String>,
    /// A page looks for a file that is named by a full path under its own root.
    is_full: bool,
}

impl Layout {
    pub fn new(base: Location) -> Self {
        let real = base.disk_path().and_then(disk::real).unwrap_or_else(|| written(&base));
        let mut names = Vec::new();
        follow(&real, &mut names);
        Self { base, above: names.len(), names }
    }

    /// Makes room for a file whose path was joined onto the base, or is full.
    pub fn add(&mut self, file: &Location) -> Place {
        let (base, path) = (written(&self.base), written(file));
        let onward = match file {
            Location::Memory(..) => pathdiff::diff_paths(&path, &base),
            _ => path.strip_prefix(&base).ok().filter(|it| !it.has_root()).map(Into::into),
        };
        let mut names = if onward.is_some() { self.names.clone() } else { Vec::new() };
        let highest = follow(onward.as_ref().unwrap_or(&path), &mut names);
        if onward.is_some() {
            self.above = self.above.min(highest);
        }
        Place { names, is_full: onward.is_none() }
    }

    /// For a root that is put `within` a folder. It holds once all files have been added.
    pub fn path(&self, Place { names, is_full }: &Place, within: &str) -> String {
        if *is_full { names.join("/") } else { within.to_owned() + &names[self.above..].join("/") }
    }
}

/// From the current folder, so that what is joined onto it can be told from a full path.
pub(super) fn relative(place: &Location) -> Location {
    let full = place.disk_path().filter(|path| path.is_absolute());
    let onward = full.and_then(|path| pathdiff::diff_paths(path, std::env::current_dir().ok()?));
    onward.map_or_else(|| place.clone(), Location::disk)
}

fn written(place: &Location) -> PathBuf {
    match place {
        Location::Disk(path) => path.clone(),
        Location::Memory(path, _) => path.into(),
    }
}

/// Gives the fewest names that there were on the way.
fn follow(path: &Path, names: &mut Vec<String>) -> usize {
    let mut fewest = names.len();
    for part in path.components() {
        match part {
            Component::Normal(name) => names.push(name.to_string_lossy().into()),
            Component::ParentDir => _ = names.pop(),
            _ => {}
        }
        fewest = fewest.min(names.len());
    }
    fewest
}
