//! The other files that a level names, found by the types of its keys.

use std::{collections::HashSet, path::PathBuf};

use super::paths::{normal, real};
use super::schema::inner_table;
use crate::app::FileKind;
use crate::app::editor::text::{Address, Node, Tree};
use crate::assets::Location;
use crate::level::keys::{Table, Type};
use crate::level::{LEVEL, NO_SOUND, write::Value};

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
        let is_spelt_out = matches!(key.ty, Type::SoundOr(_)) && child.is_table();
        if let Some(kind) = FileKind::of(key).filter(|_| !is_spelt_out) {
            let address = address.key(key.name);
            let listed = node.list(key.name).iter().enumerate();
            let listed = listed.map(|(index, element)| (address.index(index), element));
            let named = child.children.iter().filter(|_| child.is_table());
            let named = named.map(|entry| match entry.get("file") {
                Some(file) => (address.key(&entry.key).key("file"), file),
                None => (address.key(&entry.key), entry),
            });
            for (address, node) in listed.chain(named).chain([(address.clone(), child)]) {
                let Value::Text(path) = node.value() else { continue };
                let is_silence = matches!(key.ty, Type::Sounds) && path == NO_SOUND;
                let is_file = !is_silence && !kind.built_in().contains(&path.as_str());
                found.extend(is_file.then_some(Reference { address, kind, path }));
            }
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
