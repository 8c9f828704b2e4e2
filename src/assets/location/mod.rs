//! Files on disk and files built into the program, read in the same way.

use std::{
    fmt, fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use super::{Error, Source, did_you_mean, limits, quoted};

/// Everything under `levels/` and `shaders/`, by its path from the package's root, in name order.
static BUILT_IN: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/built_in.rs"));

/// Where a file or folder is, or would be.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Location {
    Disk(PathBuf),
    /// Names joined by `/`, with no `.` or `..` among them.
    BuiltIn(String),
}

impl Location {
    pub fn disk(path: impl Into<PathBuf>) -> Self {
        Self::Disk(path.into())
    }

    /// `path` starts with `levels` or `shaders`.
    pub fn built_in(path: &str) -> Self {
        Self::BuiltIn(String::new()).join(path)
    }

    /// The level file that a user means: a path, or else the name of a built-in level. A folder
    /// is a game, and gives its first level in name order.
    pub fn level(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name_or_path.as_ref();
        let name = path.to_string_lossy();
        if name.is_empty() {
            return Err(Error::new("the level's name is empty"));
        }
        let on_disk = Self::disk(path);
        let in_gallery = |name: &str| Self::BuiltIn(format!("levels/{name}"));
        let places = [on_disk.clone(), in_gallery(&format!("{name}.toml")), in_gallery(&name)];
        let found = places.into_iter().enumerate().find_map(|(order, place)| {
            // `torus.toml` is a path that the user got wrong, not the built-in `torus`.
            let is_level = order < 2 && place.exists();
            if place.is_dir() {
                place.levels().into_iter().next()
            } else {
                is_level.then_some(place)
            }
        });
        found.ok_or_else(|| on_disk.no_such_level(&name))
    }

    /// Each level and game at the top of `levels/`, in name order. A game's location is its folder.
    pub fn built_in_levels() -> Vec<(String, Self)> {
        let entries = Self::built_in("levels").list().into_iter();
        let mut levels: Vec<_> = entries
            .filter(|entry| entry.is_level() || !entry.levels().is_empty())
            .map(|entry| (entry.name().trim_end_matches(".toml").to_owned(), entry))
            .collect();
        levels.sort();
        levels
    }

    /// The `.toml` files of a folder, in name order, but with `2` before `10`.
    pub fn levels(&self) -> Vec<Self> {
        let mut levels: Vec<_> = self.list().into_iter().filter(Self::is_level).collect();
        levels.sort_by_cached_key(|level| {
            let name = level.name();
            let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
            let padded = runs.flat_map(|run| {
                let zeros =
                    if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
                std::iter::repeat_n(b'0', zeros).chain(run.iter().copied())
            });
            Vec::from_iter(padded)
        });
        levels
    }

    /// The whole file, unless it has more than `limit` bytes.
    pub fn read(&self, limit: u64) -> Result<Vec<u8>, Error> {
        let fail = |why: &dyn fmt::Display| Error::new(format!("cannot read {self}: {why}"));
        if self.is_dir() {
            return Err(fail(&"it is a folder"));
        }
        let path = match self {
            Self::Disk(path) => path,
            Self::BuiltIn(path) => {
                let bytes = built_in_file(path).ok_or_else(|| fail(&"there is no such file"))?;
                return read_stream(self, bytes, limit);
            }
        };
        let fail_io = |error: io::Error| match error.kind() {
            io::ErrorKind::NotFound => fail(&"there is no such file"),
            _ => fail(&error),
        };
        let metadata = fs::metadata(path).map_err(fail_io)?;
        // Opening a named pipe waits for a writer. These are empty, or open as in `<(command)`.
        let inherited =
            ["/dev/null", "/dev/stdin", "/dev/fd", "/proc/self/fd"].map(|at| path.starts_with(at));
        if !metadata.is_file() && !inherited.contains(&true) {
            return Err(fail(&"it is a device or a pipe, not a file"));
        }
        if metadata.len() > limit {
            return Err(too_large(self, limit));
        }
        read_stream(self, fs::File::open(path).map_err(fail_io)?, limit)
    }

    /// The file as text, within the limit for a level.
    pub fn source(&self) -> Result<Source, Error> {
        Source::decode(self.to_string(), self.read(limits::FILE_BYTES)?)
    }

    pub fn exists(&self) -> bool {
        match self {
            Self::Disk(path) => or_here(path).exists(),
            Self::BuiltIn(_) => self.is_file() || self.is_dir(),
        }
    }

    /// False for a device or a pipe.
    pub fn is_file(&self) -> bool {
        match self {
            Self::Disk(path) => path.is_file(),
            Self::BuiltIn(path) => built_in_file(path).is_some(),
        }
    }

    pub fn is_dir(&self) -> bool {
        match self {
            Self::Disk(path) => or_here(path).is_dir(),
            Self::BuiltIn(path) => built_in_under(path).next().is_some(),
        }
    }

    /// Both `/` and `\` separate names, so that a level written on Windows works everywhere.
    pub fn join(&self, relative: &str) -> Self {
        let relative = relative.replace('\\', "/");
        match self {
            Self::Disk(path) => Self::Disk(path.join(relative)),
            Self::BuiltIn(path) => {
                let mut names = Vec::new();
                for name in path.split('/').chain(relative.split('/')) {
                    match name {
                        "" | "." => {}
                        ".." => names.truncate(names.len().saturating_sub(1)),
                        _ => names.push(name),
                    }
                }
                Self::BuiltIn(names.join("/"))
            }
        }
    }

    /// The folder that holds this. For a bare file name it is the current folder.
    pub fn parent(&self) -> Self {
        match self {
            Self::Disk(path) => Self::disk(path.parent().unwrap_or(path)),
            Self::BuiltIn(_) => self.join(".."),
        }
    }

    /// The last part of the path.
    pub fn name(&self) -> String {
        let path = match self {
            Self::Disk(path) => path,
            Self::BuiltIn(path) => Path::new(path),
        };
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// A folder's files and folders in name order, without the hidden ones. Anything that cannot
    /// be listed is empty.
    pub fn list(&self) -> Vec<Self> {
        let mut entries: Vec<_> = match self {
            Self::Disk(path) => {
                let entries = fs::read_dir(or_here(path)).into_iter().flatten().flatten();
                entries.map(|entry| Self::Disk(path.join(entry.file_name()))).collect()
            }
            Self::BuiltIn(path) => {
                let names = built_in_under(path).filter_map(|rest| rest.split('/').next());
                names.map(|name| self.join(name)).collect()
            }
        };
        entries.retain(|entry| !entry.name().starts_with('.'));
        entries.sort();
        entries.dedup();
        entries
    }

    pub fn disk_path(&self) -> Option<&Path> {
        match self {
            Self::Disk(path) => Some(or_here(path)),
            Self::BuiltIn(_) => None,
        }
    }

    /// "did you mean", from the names beside a file that is missing.
    pub fn suggestion(&self) -> Option<String> {
        let names: Vec<_> = self.parent().list().iter().map(Self::name).collect();
        let (name, names) = (self.name(), || names.iter().map(String::as_str));
        let with_extension =
            names().find(|other| other.rsplit_once('.').is_some_and(|(stem, _)| stem == name));
        did_you_mean(with_extension.unwrap_or(&name), names())
    }

    fn is_level(&self) -> bool {
        // A game may keep its look's settings beside its levels.
        let name = self.name().to_lowercase();
        name.ends_with(".toml") && name != "look.toml" && self.is_file()
    }

    fn no_such_level(&self, name: &str) -> Error {
        if self.is_dir() {
            return Error::new(format!("the folder {self} has no level (no .toml file) in it"));
        }
        if let Some(Err(error)) = self.disk_path().map(Path::try_exists) {
            return Error::new(format!("cannot read {self}: {error}"));
        }
        let gallery = Self::built_in_levels();
        let built_in = gallery.iter().map(|(name, _)| name.as_str());
        let help = self
            .suggestion()
            .or_else(|| did_you_mean(name.trim_end_matches(".toml"), built_in))
            .unwrap_or_else(|| "`unflat list` names the built-in levels".into());
        Error::new(format!("there is no file or built-in level named {}; {help}", quoted(name)))
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Disk(path) => or_here(path).display().fmt(f),
            Self::BuiltIn(path) => write!(f, "<built-in>/{path}"),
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

fn built_in_file(path: &str) -> Option<&'static [u8]> {
    BUILT_IN.iter().find(|(name, _)| *name == path).map(|(_, bytes)| *bytes)
}

/// The paths of all files below a folder, relative to it.
fn built_in_under(folder: &str) -> impl Iterator<Item = &'static str> {
    BUILT_IN.iter().filter_map(move |(name, _)| name.strip_prefix(folder)?.strip_prefix('/'))
}

#[cfg(test)]
mod tests;
