//! The other files that a level names, found by the types of its keys.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};

use super::schema::inner_table;
use crate::app::editor::text::{Address, Node, Tree};
use crate::assets::Location;
use crate::level::LEVEL;
use crate::level::keys::{Key, Table, Type};
use crate::render::Look;

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Image,
    Font,
    Look,
    Level,
}

impl FileKind {
    /// `None` unless the key takes a path.
    pub fn of(key: &Key) -> Option<Self> {
        match (key.ty, key.name) {
            (Type::Path, "image") => Some(Self::Image),
            (Type::Path, "font") => Some(Self::Font),
            (Type::Path, "look") => Some(Self::Look),
            (Type::Path, "next") => Some(Self::Level),
            _ => None,
        }
    }

    pub fn fits(self, place: &Location) -> bool {
        let endings: &[&str] = match self {
            Self::Image => &[".png", ".jpg", ".jpeg"],
            Self::Font => &[".ttf", ".otf"],
            Self::Level => &[".toml"],
            Self::Look => return Look::is_in(place),
        };
        let name = place.name().to_lowercase();
        endings.iter().any(|end| name.ends_with(end)) && name != "look.toml" && place.is_file()
    }

    /// The values that stand for no file.
    pub fn built_in(self) -> &'static [&'static str] {
        if self == Self::Look { &Look::BUILT_IN } else { &[] }
    }

    /// The path from a folder to a place, as a level writes it.
    pub fn path(self, from: &Location, to: &Location) -> String {
        let [from, to] = [from, to].map(normal);
        let shared = from.components().zip(to.components()).take_while(|(a, b)| a == b).count();
        // There is no way from one drive to another.
        if shared == 0 && to.has_root() {
            return to.display().to_string();
        }
        let up = from.components().skip(shared).map(|_| "..".into());
        let names: Vec<_> =
            up.chain(to.iter().skip(shared).map(|it| it.to_string_lossy())).collect();
        match names.join("/") {
            path if path.is_empty() => ".".into(),
            path if self.built_in().contains(&path.as_str()) => format!("./{path}"),
            path => path,
        }
    }
}

/// A folder with its symbolic links followed, so that `..` from it is the folder above.
pub(crate) fn real(folder: &Location) -> Location {
    let path = folder.disk_path().and_then(|path| path.canonicalize().ok());
    path.map_or_else(|| folder.clone(), Location::disk)
}

/// Without `.`, and without `..` after a name.
pub(crate) fn normal(place: &Location) -> PathBuf {
    let written = place.disk_path().map_or_else(|| place.to_string().into(), Path::to_owned);
    let mut path = PathBuf::new();
    for part in written.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if path.file_name().is_some() => _ = path.pop(),
            _ => path.push(part),
        }
    }
    path
}

/// A value that is the path of a file or folder, which need not exist.
pub(crate) struct Reference {
    pub address: Address,
    pub kind: FileKind,
    pub path: String,
}

pub(crate) struct Files {
    pub references: Vec<Reference>,
    /// The paths of those that the level uses, and then of the others in its folder.
    pub images: Vec<String>,
    /// The places on disk where a change could alter the level or the list of images.
    pub places: Vec<PathBuf>,
}

impl Files {
    pub fn new(tree: &Tree, folder: &Location) -> Self {
        let mut references = Vec::new();
        gather(&tree.root, &LEVEL, &Address::default(), &mut references);

        let used = references.iter().filter(|it| it.kind == FileKind::Image);
        let mut images: Vec<_> = used.map(|it| it.path.clone()).collect();
        alphanumeric_sort::sort_str_slice(&mut images);
        images.dedup();
        let beside = folder.list().into_iter().filter(|file| FileKind::Image.fits(file));
        images.extend(beside.map(|file| file.name()));
        let mut seen = HashSet::new();
        images.retain(|path| {
            let file = folder.join(path);
            file.is_file() && seen.insert(normal(&file))
        });

        let named = references.iter().map(|it| folder.join(&it.path)).chain([real(folder)]);
        let mut places: Vec<_> = named.filter_map(|it| Some(it.disk_path()?.to_owned())).collect();
        places.sort();
        places.dedup();
        Self { references, images, places }
    }
}

fn gather(node: &Node, table: &Table, address: &Address, found: &mut Vec<Reference>) {
    for key in &table.keys {
        let Some(child) = node.get(key.name) else { continue };
        if let Some((kind, path)) = FileKind::of(key).zip(node.text(key.name)) {
            let reference = Reference { address: address.key(key.name), kind, path: path.into() };
            found.extend((!kind.built_in().contains(&path)).then_some(reference));
        } else if let Some(inner) = inner_table(key).filter(|it| has_paths(it)) {
            let address = address.key(key.name);
            gather(child, inner, &address, found);
            for (index, element) in node.list(key.name).iter().enumerate() {
                gather(element, inner, &address.index(index), found);
            }
        }
    }
}

fn has_paths(table: &Table) -> bool {
    table
        .keys
        .iter()
        .any(|key| FileKind::of(key).is_some() || inner_table(key).is_some_and(has_paths))
}
