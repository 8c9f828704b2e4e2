//! The image that a thing shows.

use super::{Snapshot, Subject, paths::normal};
use crate::app::FileKind;
use crate::app::editor::text::{Address, Change, Node};
use crate::level::keys::{Key, Presence, Table, Type};
use crate::level::write::Value;

/// The key of the image that a table cannot do without.
pub(crate) fn image_key(table: &Table) -> Option<&Key> {
    own_image(table).filter(|key| key.presence == Presence::Required)
}

fn own_image(table: &Table) -> Option<&Key> {
    table.keys.iter().find(|key| FileKind::of(key) == Some(FileKind::Image))
}

/// Where a thing's image is or would be written: under a key of its own, or in its pattern.
pub(crate) fn image_address(subject: Subject) -> Option<Address> {
    let table = subject.table();
    let pattern = table.keys.iter().find(|key| matches!(key.ty, Type::Pattern));
    let own = own_image(table).map(|key| subject.address().key(key.name));
    own.or_else(|| Some(subject.address().key(pattern?.name).key("image")))
}

impl Snapshot {
    /// Gives an image to each of these keys, and makes the pattern of one that has none.
    pub fn set_images(&self, keys: impl IntoIterator<Item = Address>, path: &str) -> Vec<Change> {
        let set = |address: Address| match address.split_last() {
            Some((pattern, _)) if !self.tree.get(&pattern).is_some_and(Node::is_table) => {
                vec![Change::Set(pattern, Value::table([("image", path.into())]))]
            }
            _ => {
                let mut changes = self.set(&address, Some(path.into())).unwrap_or_default();
                changes.extend(self.stale_part(&address, path).map(Change::Remove));
                changes
            }
        };
        let mut changes: Vec<_> = keys.into_iter().flat_map(set).collect();
        // Changes of one kind in a row are made together.
        changes.sort_by_key(|change| matches!(change, Change::Remove(_)));
        changes
    }

    /// A `part` means nothing in another image. But one whose file is missing has just been found.
    fn stale_part(&self, image: &Address, path: &str) -> Option<Address> {
        let old = self.folder.join(self.tree.value(image)?.as_str()?);
        let is_other = old.is_file() && normal(&old) != normal(&self.folder.join(path));
        Some(image.split_last()?.0.key("part")).filter(|_| is_other)
    }
}
