//! The one way in which files are written: as drafts that are then renamed, so that each is whole
//! or not there.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::{Error, interrupts};

/// As many as Linux follows.
const MOST_SYMLINKS: usize = 40;

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(feature = "app"), expect(dead_code))]
pub(crate) enum Mode {
    /// Fails if the name is taken.
    Create,
    /// Goes through symbolic links, keeps the owner and permissions, and refuses a read-only file.
    Update,
    /// Replaces, with a file that only the user can read.
    Private,
}

#[cfg(page)]
pub(crate) fn write(path: &Path, _: Mode, bytes: &[u8]) -> Result<(), Error> {
    super::disk::write(path, bytes).map_err(|error| cannot_write(path, error))
}

/// The folder must be there.
#[cfg(not(page))]
pub(crate) fn write(path: &Path, mode: Mode, bytes: &[u8]) -> Result<(), Error> {
    write_all(None, mode, [Ok((path.to_owned(), bytes))])
}

/// Writes all of the files or none, after making those of `folders` that are not there.
pub(crate) fn write_all<'a>(
    folders: impl IntoIterator<Item = &'a Path>,
    mode: Mode,
    files: impl IntoIterator<Item = Result<(PathBuf, impl Read), Error>>,
) -> Result<(), Error> {
    let mut drafts = Drafts::default();
    for folder in folders {
        drafts.make_folder(folder).map_err(|error| cannot_write(folder, error))?;
    }
    for file in files {
        let (path, content) = file?;
        drafts.add(&path, mode, content).map_err(|error| cannot_write(&path, error))?;
    }
    for (draft, path) in drafts.files.drain(..) {
        let kept = match mode {
            Mode::Create => draft.persist_noclobber(&path),
            _ => draft.persist(&path),
        };
        kept.map_err(|failure| cannot_write(&path, failure.error))?;
    }
    drafts.folders.clear();
    Ok(())
}

/// What is on the disk and must go again unless it is kept.
#[derive(Default)]
struct Drafts {
    /// Each with the name that it is to take.
    files: Vec<(TempPath, PathBuf)>,
    /// The innermost first.
    folders: Vec<PathBuf>,
    hold: Option<interrupts::Hold>,
}

impl Drafts {
    fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
        self.folders.splice(..0, folder.ancestors().take_while(is_missing).map(Into::into));
        if !self.folders.is_empty() {
            self.hold.get_or_insert_with(interrupts::hold);
        }
        fs::create_dir_all(folder).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => ErrorKind::NotADirectory.into(),
            _ => error,
        })
    }

    fn add(&mut self, path: &Path, mode: Mode, mut content: impl Read) -> io::Result<()> {
        let old = if mode == Mode::Update { replaced(path)? } else { None };
        if old.is_some() && is_stream(path) {
            return io::copy(&mut content, &mut File::options().append(true).open(path)?).map(drop);
        }
        let path = if mode == Mode::Update { target(path) } else { path.to_owned() };
        let (mut builder, folder) = (tempfile::Builder::new(), path.parent().unwrap_or(&path));
        let hold = self.hold.get_or_insert_with(interrupts::hold);
        let (mut file, draft) = match mode {
            Mode::Private => builder.prefix(".unflat-").tempfile_in(folder)?,
            _ => builder.prefix(".unflat-").make_in(folder, |name| File::create_new(name))?,
        }
        .into_parts();
        old.map(|old| inherit(&file, &old)).transpose()?;
        io::copy(&mut content, &mut file)?;
        // Some disks say only now that they are full.
        if mode != Mode::Private {
            file.sync_all()?;
        }
        if hold.is_interrupted() {
            return Err(ErrorKind::Interrupted.into());
        }
        self.files.push((draft, path));
        Ok(())
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.files.clear();
        self.folders.iter().for_each(|folder| _ = fs::remove_dir(folder));
    }
}

/// What is there now, unless that may not be written over.
pub(crate) fn replaced(path: &Path) -> io::Result<Option<fs::Metadata>> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(ErrorKind::IsADirectory.into()),
        // A rename would go through, but the user has asked for this file to be left alone.
        Ok(old) if old.permissions().readonly() => Err(ErrorKind::PermissionDenied.into()),
        old => Ok(old.ok()),
    }
}

/// A device, a pipe or an open descriptor has nothing to lose, and a rename would not reach it.
pub(crate) fn is_stream(path: &Path) -> bool {
    let descriptors = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    descriptors.iter().any(|name| path.starts_with(name))
        || path.metadata().is_ok_and(|it| !it.is_file())
}

fn inherit(draft: &File, old: &fs::Metadata) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, but a member of its group may keep that.
        let chown = |owner| fchown(draft, owner, Some(old.gid()));
        chown(Some(old.uid())).or_else(|_| chown(None)).ok();
    }
    draft.set_permissions(old.permissions())
}

pub(crate) fn cannot_write(path: &Path, error: io::Error) -> Error {
    let why = match error.kind() {
        ErrorKind::NotFound => "its folder is not there".to_owned(),
        ErrorKind::PermissionDenied => "it or its folder is read-only".to_owned(),
        ErrorKind::NotADirectory => "a file is in the place of a folder".to_owned(),
        ErrorKind::IsADirectory => "it is a folder".to_owned(),
        ErrorKind::StorageFull => "the disk is full".to_owned(),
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

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::PermissionsExt;

    use super::*;

    #[test]
    fn a_private_file_is_the_users_alone_and_creating_never_replaces() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write(&path, Mode::Private, b"first").unwrap();
        assert!(write(&path, Mode::Create, b"second").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"first");
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0);
    }

    #[test]
    fn if_one_file_fails_none_is_written_and_no_folder_stays() {
        let folder = tempfile::tempdir().unwrap();
        let (old, inner) = (folder.path().join("old"), folder.path().join("new/inner"));
        write(&old, Mode::Create, b"first").unwrap();
        let files =
            [&old, &inner.join("a"), &inner.join("no/b")].map(|it| Ok((it.clone(), &b"x"[..])));
        assert!(write_all([inner.as_path()], Mode::Update, files).is_err());
        assert_eq!(fs::read(&old).unwrap(), b"first");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
