//! Files on disk and files in memory, read in the same way.

#[cfg(feature = "gpu")]
pub(crate) mod inputs;
mod levels;
mod tree;

use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use tree::{FileTree, Files, built_in_files};

use super::{Error, Source, disk, limits, nearest, quoted};

/// Where a file or folder is, or would be.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Location {
    Disk(PathBuf),
    /// The path is names joined by `/`, with no `.` or `..` among them. The root's is empty.
    Memory(String, Arc<FileTree>),
}

impl Location {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self::Disk(path.into())
    }

    /// The root of some files, which messages call `label`.
    pub fn memory(label: &str, files: Files) -> Self {
        Self::Memory(String::new(), Arc::new(FileTree { label: label.into(), files }))
    }

    /// `path` starts with `levels`, `shaders`, `behaviours`, `sounds` or `licenses`.
    pub fn built_in(path: &str) -> Self {
        static ROOT: LazyLock<Location> =
            LazyLock::new(|| Location::memory("<built-in>", built_in_files()));
        ROOT.join(path)
    }

    /// The files of `levels`, which must come before any built-in one is asked for.
    #[cfg(page)]
    pub fn set_gallery(files: impl IntoIterator<Item = (String, Vec<u8>)>) {
        tree::GALLERY.set(files.into_iter().map(|(path, bytes)| (path, bytes.into())).collect());
    }

    /// The whole file, unless it has more than `limit` bytes.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, Error> {
        let fail = |why: &dyn fmt::Display| Error::new(format!("cannot read {self}: {why}"));
        if self.is_dir() {
            return Err(fail(&"it is a folder"));
        }
        let path = match self {
            Self::Disk(path) => path,
            Self::Memory(path, tree) => {
                let bytes = tree.files.get(path).ok_or_else(|| fail(&"there is no such file"))?;
                return read_stream(self, &bytes[..], limit);
            }
        };
        let fail_io = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => fail(&"there is no such file"),
            _ => fail(&error),
        };
        let (file, length) = disk::open(path).map_err(fail_io)?;
        if length > limit {
            return Err(too_large(self, limit));
        }
        #[cfg(feature = "gpu")]
        inputs::note(path);
        read_stream(self, file, limit)
    }

    /// The file as text, within the limit for a level.
    pub fn source(&self) -> Result<Source, Error> {
        Source::decode(self.to_string(), self.read(limits::FILE_BYTES)?)
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::Disk(path) => disk::exists(or_here(path)).unwrap_or(false),
            Self::Memory(..) => self.is_file() || self.is_dir(),
        }
    }

    /// False for a device or a pipe.
    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => disk::is_file(path),
            Self::Memory(path, tree) => tree.files.contains_key(path),
        }
    }

    pub fn is_dir(&self) -> bool {
        match self {
            Self::Disk(path) => disk::is_dir(or_here(path)),
            Self::Memory(path, tree) => tree.under(path).next().is_some(),
        }
    }

    /// Both `/` and `\` separate names, so that a level written on Windows works everywhere.
    pub fn join(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        match self {
            Self::Disk(path) => Self::Disk(path.join(relative)),
            Self::Memory(path, tree) => {
                let mut names = Vec::new();
                for name in path.split('/').chain(relative.split('/')) {
                    match name {
                        "" | "." => {}
                        ".." => names.truncate(names.len().saturating_sub(1)),
                        _ => names.push(name),
                    }
                }
                Self::Memory(names.join("/"), tree.clone())
            }
        }
    }

    /// The folder that holds this. For a bare file name it is the current folder.
    pub fn parent(&self) -> Self {
        match self {
            Self::Disk(path) => Self::disk(path.parent().unwrap_or(path)),
            Self::Memory(..) => self.join(".."),
        }
    }

    /// The last part of the path.
    pub fn name(&self) -> String {
        let path = match self {
            Self::Disk(path) => path,
            Self::Memory(path, _) => Path::new(path),
        };
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A folder's files and folders in name order, without the hidden ones. Anything that cannot
    /// be listed is empty.
    pub fn list(&self) -> Vec<Self> {
        let mut entries: Vec<_> = match self {
            Self::Disk(path) => {
                let names = disk::names_in(or_here(path)).into_iter();
                names.map(|name| Self::Disk(path.join(name))).collect()
            }
            Self::Memory(path, tree) => {
                let names = tree.under(path).filter_map(|rest| rest.split('/').next());
                names.map(|name| self.join(name)).collect()
            }
        };
        entries.retain(|entry| !entry.name().starts_with('.'));
        entries.sort_by_cached_key(Self::name);
        entries.dedup();
        entries
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(or_here(path)),
            Self::Memory(..) => None,
        }
    }

    /// Whether two paths lead to one file, however they are spelt.
    #[cfg(feature = "app")]
    pub fn is_same(&self, other: &Self) -> bool {
        let real = |file: &Self| disk::real(file.disk_path()?);
        self == other || real(self).is_some_and(|it| Some(it) == real(other))
    }

    /// "did you mean", from the names beside a file that is missing.
    pub fn suggestion(&self) -> Option<String> {
        self.suggestion_for("")
    }

    /// The same, with the folders of the path that was typed for it.
    pub fn suggestion_for(&self, typed: &str) -> Option<String> {
        let folders = typed.trim_end_matches(|it| !matches!(it, '/' | '\\'));
        let names: Vec<_> = self.parent().list().iter().map(Self::name).collect();
        let (name, names) = (self.name(), || names.iter().map(String::as_str));
        let with_extension =
            names().find(|other| other.rsplit_once('.').is_some_and(|(stem, _)| stem == name));
        let meant = nearest(with_extension.unwrap_or(&name), names())?;
        Some(format!("did you mean {}?", quoted(&format!("{folders}{meant}"))))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => or_here(path).display().fmt(f),
            Self::Memory(path, tree) => write!(f, "{}/{path}", tree.label),
        }
    }
}

/// Reads to the end, or gives up just past `limit` bytes.
pub(crate) fn read_stream(
    name: &dyn fmt::Display,
    stream: impl Read,
    limit: u64,
) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let read = stream.take(limit.saturating_add(1)).read_to_end(&mut bytes);
    read.map_err(|error| Error::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > limit { Err(too_large(name, limit)) } else { Ok(bytes) }
}

fn too_large(name: &dyn fmt::Display, limit: u64) -> Error {
    let size = match limit % (1 << 20) {
        0 => format!("{} MiB", limit >> 20),
        _ => format!("{limit} bytes"),
    };
    Error::new(format!("{name} is larger than the limit of {size}"))
}

/// The parent of a bare file name is the empty path, which the system does not take.
fn or_here(path: &Path) -> &Path {
    if path.as_os_str().is_empty() { Path::new(".") } else { path }
}

#[cfg(test)]
mod tests;
