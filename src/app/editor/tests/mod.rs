mod actors;
mod choosing;
mod doors;
mod drawing;
mod edits;
mod fields;
mod following;
mod guarding;
mod labels;
mod layout;
mod links;
mod random;
mod rig;
mod saving;
mod unfinished;

use std::{fs, path::PathBuf};

use tempfile::TempDir;

use super::blank;
use super::document::{Action, Document};
use super::text::{Address, Change, Step};
use crate::assets::Image;

/// Two rooms side by side, with a portal each and no link.
const TWO_ROOMS: &str = r##"# Two rooms
[player]
at = [0, 0]

[[room]]
name = "yard"

[[room.wall]]
points = [[-6, -4], [6, -4], [6, 4], [-6, 4]]
closed = true

[[room.portal]]
name = "east"
points = [[6, -1], [6, 1]]

[[room]]
name = "hall"
wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]
portal = [{ name = "west", points = [[-6, -1], [-6, 1]] }]
"##;

fn linked_rooms() -> String {
    format!("{TWO_ROOMS}\n[[link]]\nfrom = \"east.left\"\nto = \"hall/west.right\"\n")
}

/// A folder that holds `work/level.toml`, and `spare` for unsaved work that cannot go beside it.
struct Folder(TempDir);

impl Folder {
    fn empty() -> Self {
        let folder = Self(TempDir::new().unwrap());
        fs::create_dir(folder.path("work")).unwrap();
        folder
    }

    fn with(bytes: impl AsRef<[u8]>) -> Self {
        let folder = Self::empty();
        fs::write(folder.level(), bytes).unwrap();
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn level(&self) -> PathBuf {
        self.path("work/level.toml")
    }

    /// Empty if the level is not there.
    fn text(&self) -> String {
        fs::read_to_string(self.level()).unwrap_or_default()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.path("work")).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// Writes a file in `work`, and the folders above it.
    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path("work").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Writes an image of one colour in `work`.
    fn paint(&self, name: &str, rgba: [u8; 4]) {
        let image = Image::from_rgba(200, 100, rgba.repeat(200 * 100)).unwrap();
        self.write(name, image.encode_png().unwrap());
    }

    fn open(&self) -> Document {
        Document::open(&self.level(), blank(), Some(self.path("spare"))).unwrap()
    }
}

/// From a spelling such as `room.0.name`.
fn at(path: &str) -> Address {
    let step = |part: &str| part.parse().map_or_else(|_| Step::Key(part.to_owned()), Step::Index);
    Address(path.split('.').map(step).collect())
}

fn edit(document: &mut Document, changes: Vec<Change>) {
    document.edit(Action::new("Edit"), changes).unwrap();
}

fn retitle(document: &mut Document, title: &str) {
    edit(document, vec![Change::Set(at("title"), title.into())]);
}
