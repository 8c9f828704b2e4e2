//! Writing a file as a draft that is then renamed, so that it is never seen half written.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;

/// As many as Linux follows.
const MOST_SYMLINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mode {
    /// Fails if the name is taken.
    Create,
    Replace,
    /// Replaces, with a file that only the user can read.
    Private,
    /// Goes through symbolic links, keeps the owner and permissions, refuses a read-only file, and
    /// waits for the disk.
    Update,
}

pub(crate) fn write(path: &Path, mode: Mode, bytes: &[u8]) -> Result<(), Error> {
    stream(path, mode, |file| file.write_all(bytes).map_err(|error| cannot_write(path, error)))
}

/// If `fill` fails, what was at `path` stays.
pub(crate) fn stream(
    path: &Path,
    mode: Mode,
    fill: impl FnOnce(&mut File) -> Result<(), Error>,
) -> Result<(), Error> {
    let fail = |error| cannot_write(path, error);
    let path = if mode == Mode::Update { &target(path) } else { path };
    let mut draft = draft_beside(path, mode).map_err(fail)?;
    fill(draft.as_file_mut())?;
    if mode == Mode::Update {
        draft.as_file().sync_all().map_err(fail)?;
    }
    let kept =
        if mode == Mode::Create { draft.persist_noclobber(path) } else { draft.persist(path) };
    kept.map(drop).map_err(|failure| fail(failure.error))
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Error {
    let why = match error.kind() {
        ErrorKind::NotFound => "its folder is not there".to_owned(),
        ErrorKind::PermissionDenied => "it or its folder is read-only".to_owned(),
        _ => error.to_string(),
    };
    Error::new(format!("cannot write {}: {why}", path.display()))
}

/// The absolute path that a chain of symbolic links ends at, whether or not a file is there.
pub(crate) fn target(path: &Path) -> PathBuf {
    let mut path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    for _ in 0..MOST_SYMLINKS {
        let Ok(link) = fs::read_link(&path) else { break };
        path.pop();
        path.push(link);
    }
    path
}

fn draft_beside(path: &Path, mode: Mode) -> io::Result<NamedTempFile> {
    let (mut builder, folder) = (tempfile::Builder::new(), path.parent().unwrap_or(path));
    let draft = match mode {
        Mode::Private => builder.prefix(".unflat-").tempfile_in(folder)?,
        _ => builder.prefix(".unflat-").make_in(folder, |name| File::create_new(name))?,
    };
    if let (Mode::Update, Ok(old)) = (mode, fs::metadata(path)) {
        // A rename would go through, but the user has asked for this file to be left alone.
        if old.permissions().readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // Only the superuser may give a file away, but a member of its group may keep that.
            let chown = |owner| fchown(draft.as_file(), owner, Some(old.gid()));
            chown(Some(old.uid())).or_else(|_| chown(None)).ok();
        }
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}

#[cfg(all(test, unix))]
#[test]
fn a_private_file_is_the_users_alone_and_creating_never_replaces() {
    use std::os::unix::fs::PermissionsExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    write(&path, Mode::Private, b"first").unwrap();
    assert!(write(&path, Mode::Create, b"second").is_err());
    assert_eq!(fs::read(&path).unwrap(), b"first");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
}
