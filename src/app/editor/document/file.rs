//! Reading a level's file, and replacing it so that it is never seen half written.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use crate::assets::{Error, Location, Source};

/// As many as Linux follows.
const MOST_SYMLINKS: usize = 40;

/// `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Source>, Error> {
    match path.try_exists() {
        Ok(false) => Ok(None),
        _ => Location::disk(path).source().map(Some),
    }
}

/// Keeps the file's permissions, and writes through a symbolic link to it.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> Result<(), Error> {
    write_and_rename(&target(path), bytes).map_err(|error| {
        let why = match error.kind() {
            io::ErrorKind::NotFound => "its folder is not there".to_owned(),
            io::ErrorKind::PermissionDenied => "it or its folder is read-only".to_owned(),
            _ => error.to_string(),
        };
        Error::new(format!("cannot write {}: {why}", path.display()))
    })
}

/// Copies built-in files to the same places by a level as they have in `origin`. It replaces none.
pub(super) fn copy_beside(
    level: &Path,
    origin: &Location,
    files: &[Location],
) -> Result<(), Error> {
    let origin = format!("{origin}/");
    for file in files.iter().filter(|file| file.is_file()) {
        let name = file.to_string();
        let Some(path) = name.strip_prefix(&origin).map(|it| level.with_file_name(it)) else {
            continue;
        };
        if path.symlink_metadata().is_err() {
            // If the folder cannot be made, the write says so.
            path.parent().map(fs::create_dir);
            replace(&path, &file.read(u64::MAX)?)?;
        }
    }
    Ok(())
}

/// The absolute path that a chain of symbolic links ends at, whether or not a file is there.
pub(super) fn target(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_SYMLINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path.pop();
        path.push(link);
    }
    path
}

fn write_and_rename(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A rename would go through, but the user has asked for this file to be left alone.
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut new = builder.tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(old) = old {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away, but a member of its group may keep that.
            let chown = |owner| fchown(new.as_file(), owner, Some(old.gid()));
            chown(Some(old.uid())).or_else(|_| chown(None)).ok();
        }
        new.as_file().set_permissions(old.permissions())?;
    }
    new.write_all(bytes)?;
    new.as_file().sync_all()?;
    new.persist(path)?;
    Ok(())
}
