//! Files in memory, such as those that are built into the program.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

#[cfg(not(page))]
#[derive(rust_embed::Embed)]
#[folder = "levels"]
#[prefix = "levels/"]
struct Levels;

#[derive(rust_embed::Embed)]
#[folder = "shaders"]
#[prefix = "shaders/"]
struct Shaders;

#[derive(rust_embed::Embed)]
#[folder = "licenses"]
#[prefix = "licenses/"]
struct Licenses;

#[derive(rust_embed::Embed)]
#[folder = "behaviours"]
#[prefix = "behaviours/"]
struct Behaviours;

#[derive(rust_embed::Embed)]
#[folder = "sounds"]
#[prefix = "sounds/"]
struct Sounds;

#[cfg(page)]
thread_local! {
    /// A page carries it apart from the program, so that an export can leave it out.
    pub(super) static GALLERY: std::cell::Cell<Files> = Default::default();
}

pub(super) fn built_in_files() -> Files {
    #[cfg(page)]
    let levels = GALLERY.take().into_iter();
    #[cfg(not(page))]
    let levels = files_of::<Levels>();
    let files = levels.chain(files_of::<Shaders>()).chain(files_of::<Behaviours>());
    // Editors leave swap and backup files beside what they edit.
    let is_kept = |path: &str| !(path.contains("/.") || path.contains("/#") || path.ends_with('~'));
    files
        .chain(files_of::<Sounds>())
        .chain(files_of::<Licenses>())
        .filter(|it| is_kept(&it.0))
        .collect()
}

fn files_of<Folder: rust_embed::Embed>() -> impl Iterator<Item = (String, Cow<'static, [u8]>)> {
    let file = |path: Cow<str>| Some((path.to_string(), Folder::get(&path)?.data));
    Folder::iter().filter_map(file)
}

/// By their paths from the root. A folder is there if a file is in it.
pub(crate) type Files = BTreeMap<String, Cow<'static, [u8]>>;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FileTree {
    /// What messages call the root.
    pub label: String,
    pub files: Files,
}

impl FileTree {
    /// The paths of all files below a folder, relative to it.
    pub(super) fn under(&self, folder: &str) -> impl Iterator<Item = &str> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.files.keys().filter_map(move |path| path.strip_prefix(&prefix))
    }
}

impl Hash for FileTree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.label.hash(state);
    }
}

impl fmt::Debug for FileTree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)
    }
}
