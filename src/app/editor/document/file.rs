//! A level's file on disk, and the files that it names.

use std::{fs, path::Path};

use super::Snapshot;
use super::{paths, references::Reference};
use crate::app::FileKind;
use crate::app::editor::text::Change;
use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location, Source, disk};

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Source>, Error> {
    match disk::exists(path) {
        Ok(false) => Ok(None),
        _ => Location::disk(path).source().map(Some),
    }
}

/// The changes by which a level's paths still lead to their files once it is saved at `target`.
/// Built-in files are copied beside it for that, but replace none.
pub(super) fn relocate(level: &Snapshot, target: &Path) -> Result<Vec<Change>, Error> {
    let [old, new] = [&level.folder, &Location::disk(target).parent()].map(paths::real);
    let mut changes = Vec::new();
    if old == new || !old.is_dir() || !new.is_dir() {
        return Ok(changes);
    }
    for Reference { address, kind, path } in &level.files().references {
        let file = old.join(path);
        let moved = match file {
            Location::Disk(_) if Path::new(path).has_root() => continue,
            Location::Disk(_) => paths::between(&new, &file, *kind),
            // The next level would need its own files, and the one after it.
            _ if *kind == FileKind::Level || !file.is_file() => continue,
            _ => {
                let beside =
                    paths::between(&old, &file, *kind).trim_start_matches("../").to_owned();
                copy(&file, &target.with_file_name(&beside))?;
                beside
            }
        };
        changes.extend((moved != *path).then(|| Change::Set(address.clone(), moved.into())));
    }
    Ok(changes)
}

fn copy(file: &Location, to: &Path) -> Result<(), Error> {
    if disk::is_taken(to) {
        return Ok(());
    }
    // If the folder cannot be made, the write says so.
    to.parent().map(fs::create_dir_all);
    writer::write(to, Mode::Update, &file.read(u64::MAX)?)
}
