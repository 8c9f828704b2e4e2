//! The files of the work that a page has open. They are in memory, and no path leads out of them.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::io::{self, Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Counts the changes.
pub(crate) type Stamp = u64;

#[derive(Default)]
pub(crate) struct Disk {
    /// A folder is there if a file is in it.
    files: BTreeMap<String, Rc<[u8]>>,
    /// Of each path's last change, which may have removed it.
    stamps: BTreeMap<String, Stamp>,
    now: Stamp,
}

thread_local!(static DISK: RefCell<Disk> = RefCell::default());

impl Disk {
    pub fn of(files: impl IntoIterator<Item = (String, Vec<u8>)>) -> Self {
        let file = |(path, bytes): (String, Vec<u8>)| (key(path.as_ref()), bytes.into());
        Self { files: files.into_iter().map(file).collect(), ..Self::default() }
    }

    fn change(&mut self, path: String, bytes: Option<&[u8]>) {
        self.now += 1;
        self.stamps.insert(path.clone(), self.now);
        match bytes {
            Some(bytes) => self.files.insert(path, bytes.into()),
            None => self.files.remove(&path),
        };
    }

    /// The paths of all files below a folder, relative to it.
    fn under(&self, folder: &Path) -> impl Iterator<Item = &str> {
        let prefix = format!("{}/", key(folder)).trim_start_matches('/').to_owned();
        let later = self.files.range(prefix.clone()..);
        later.map_while(move |(path, _)| path.strip_prefix(&prefix))
    }
}

/// Gives the one that was in use.
pub(crate) fn swap(other: Disk) -> Disk {
    DISK.replace(other)
}

/// Names joined by `/`, with no `.` or `..` among them. A drive, as in `C:`, is the root too.
pub(crate) fn key(path: &Path) -> String {
    let (path, mut names) = (path.to_string_lossy(), Vec::new());
    for name in path.split(['/', '\\']) {
        match name.as_bytes() {
            b"" | b"." => {}
            b".." => _ = names.pop(),
            [_, b':'] => names.clear(),
            _ => names.push(name),
        }
    }
    names.join("/")
}

pub(crate) fn files() -> BTreeMap<String, Rc<[u8]>> {
    DISK.with_borrow(|disk| disk.files.clone())
}

pub(crate) fn now() -> Stamp {
    DISK.with_borrow(|disk| disk.now)
}

/// The paths that have been written or removed.
pub(crate) fn changed_since(then: Stamp) -> Vec<String> {
    DISK.with_borrow(|disk| {
        disk.stamps.iter().filter(|it| *it.1 > then).map(|it| it.0.clone()).collect()
    })
}

pub(crate) fn write(file: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_dir(file) {
        return Err(ErrorKind::IsADirectory.into());
    }
    if Path::new(&key(file)).ancestors().skip(1).any(is_file) {
        return Err(ErrorKind::NotADirectory.into());
    }
    DISK.with_borrow_mut(|disk| disk.change(key(file), Some(bytes)));
    Ok(())
}

pub(crate) fn open(path: &Path) -> io::Result<(Cursor<Rc<[u8]>>, u64)> {
    let bytes = DISK.with_borrow(|disk| disk.files.get(&key(path)).cloned());
    let bytes = bytes.ok_or(ErrorKind::NotFound)?;
    Ok((Cursor::new(bytes.clone()), bytes.len() as u64))
}

pub(crate) fn exists(path: &Path) -> io::Result<bool> {
    Ok(is_taken(path))
}

pub(crate) fn is_file(path: &Path) -> bool {
    DISK.with_borrow(|disk| disk.files.contains_key(&key(path)))
}

pub(crate) fn is_dir(path: &Path) -> bool {
    key(path).is_empty() || DISK.with_borrow(|disk| disk.under(path).next().is_some())
}

pub(crate) fn names_in(folder: &Path) -> Vec<OsString> {
    DISK.with_borrow(|disk| {
        let names = disk.under(folder).filter_map(|rest| rest.split('/').next());
        BTreeSet::from_iter(names).into_iter().map(Into::into).collect()
    })
}

pub(crate) fn is_taken(path: &Path) -> bool {
    is_file(path) || is_dir(path)
}

pub(crate) fn real(path: &Path) -> Option<PathBuf> {
    is_taken(path).then(|| key(path).into())
}

pub(crate) fn remove(file: &Path) -> io::Result<()> {
    open(file).map(|_| DISK.with_borrow_mut(|disk| disk.change(key(file), None)))
}

pub(crate) fn stamp(file: &Path) -> Option<Stamp> {
    let stamp = || DISK.with_borrow(|disk| disk.stamps.get(&key(file)).copied());
    is_file(file).then(|| stamp().unwrap_or_default())
}
