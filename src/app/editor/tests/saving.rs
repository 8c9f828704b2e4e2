//! The file, and the copy of unsaved work.

use std::fs;

use super::{Folder, TWO_ROOMS, retitle};
use crate::app::editor::document::{Disk, Document, NotSaved};
use crate::assets::Location;
use crate::world::World;

/// A text as each kind of file that a level can be.
fn encodings(text: &str) -> Vec<Vec<u8>> {
    let spellings = [text.to_owned(), text.replace('\n', "\r\n"), text.replacen('\n', "\r\n", 3)];
    let encode = |text: String| {
        let marked = format!("\u{feff}{text}");
        let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [wide(u16::to_le_bytes), wide(u16::to_be_bytes), marked.clone().into(), text.into()]
    };
    spellings.into_iter().flat_map(encode).collect()
}

#[test]
fn an_unchanged_level_is_saved_byte_for_byte() {
    let odd = format!("\t# é 界 🙂  \n\n\nview=1_2.0\n{}", TWO_ROOMS.trim_end());
    let faulty = odd.replace("closed = true", "closed = yes");
    for bytes in [odd, faulty].iter().flat_map(|text| encodings(text)) {
        let folder = Folder::with(&bytes);
        let mut document = folder.open();
        // So that the bytes which are found can only be the editor's.
        fs::remove_file(folder.level()).unwrap();
        document.save().unwrap();
        assert_eq!(fs::read(folder.level()).unwrap(), bytes);
        assert_eq!(folder.names(), ["level.toml"]);
    }
}

#[test]
fn a_changed_level_keeps_its_encoding() {
    let [old, new] =
        ["old", "né"].map(|title| encodings(&format!("title = \"{title}\"\n{TWO_ROOMS}")));
    for (old, new) in old.into_iter().zip(new) {
        let folder = Folder::with(old);
        let mut document = folder.open();
        retitle(&mut document, "né");
        document.save().unwrap();
        assert_eq!(fs::read(folder.level()).unwrap(), new);
    }
}

#[cfg(unix)]
#[test]
fn a_save_is_a_rename_that_keeps_permissions_and_symbolic_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::empty();
    let real = folder.path("real.toml");
    fs::write(&real, TWO_ROOMS).unwrap();
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("../real.toml", folder.level()).unwrap();
    let reader = fs::File::open(&real).unwrap();

    let mut document = folder.open();
    retitle(&mut document, "New");
    document.save().unwrap();
    assert_eq!(std::io::read_to_string(reader).unwrap(), TWO_ROOMS, "the old file is untouched");
    assert_eq!(fs::read_to_string(&real).unwrap(), document.text());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
    assert!(folder.level().is_symlink());
}

#[test]
fn a_read_only_file_is_left_alone() {
    let folder = Folder::with(TWO_ROOMS);
    let mut permissions = fs::metadata(folder.level()).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(folder.level(), permissions).unwrap();
    let mut document = folder.open();
    retitle(&mut document, "New");
    assert!(
        matches!(document.save(), Err(NotSaved::Failed(it)) if it.to_string().contains("read-only"))
    );
    assert_eq!(folder.text(), TWO_ROOMS);
    assert!(document.is_unsaved());
}

#[test]
fn unsaved_work_goes_to_the_spare_folder_when_its_own_is_gone() {
    let folder = Folder::with(TWO_ROOMS);
    let mut document = folder.open();
    retitle(&mut document, "New");
    fs::remove_dir_all(folder.path("work")).unwrap();
    document.keep_safe(Vec::new()).unwrap();
    fs::create_dir(folder.path("work")).unwrap();
    let text = document.text().to_owned();
    drop(document);
    assert_eq!(folder.open().left_unsaved().unwrap().text, text);
}

#[test]
fn a_file_that_changes_is_loaded_only_if_nothing_is_unsaved() {
    let folder = Folder::with(TWO_ROOMS);
    let mut document = folder.open();
    let theirs = |view| format!("view = {view}\n{TWO_ROOMS}");
    fs::write(folder.level(), theirs(5)).unwrap();
    assert_eq!((document.check_disk(), document.load()), (Disk::Changed, true));
    assert_eq!(document.text(), theirs(5));

    retitle(&mut document, "Mine");
    fs::write(folder.level(), theirs(6)).unwrap();
    assert_eq!((document.check_disk(), document.load()), (Disk::Changed, false));
    assert!(matches!(document.save(), Err(NotSaved::Conflict)));
    assert!(document.text().contains("Mine"));
    assert_eq!(folder.text(), theirs(6));
}

#[test]
fn save_as_never_replaces_a_file() {
    let folder = Folder::with(TWO_ROOMS);
    fs::write(folder.path("other.toml"), "precious").unwrap();
    let error = folder.open().save_as(&folder.path("other.toml")).unwrap_err();
    assert!(error.to_string().contains("already there"));
    assert_eq!(fs::read_to_string(folder.path("other.toml")).unwrap(), "precious");
}

#[test]
fn a_built_in_level_opens_as_a_copy_that_is_saved_with_its_images() {
    for (name, _) in Location::built_in_levels().iter().filter(|(_, place)| place.is_file()) {
        let (path, fresh) = crate::app::editor::find(name.as_ref()).unwrap();
        assert_eq!(path.to_str().unwrap(), format!("{name}.toml"));
        let folder = Folder::empty();
        let mut document = Document::open(&folder.level(), fresh, None).unwrap();
        assert!(document.now().findings.is_empty() && folder.names().is_empty(), "{name}");
        document.save().unwrap();
        World::load(folder.level()).unwrap();
    }
}

#[test]
fn a_copy_of_a_built_in_puzzle_gets_the_images_from_above_its_folder() {
    let (_, fresh) = crate::app::editor::find("detours/8-the-way-in-is-out".as_ref()).unwrap();
    let folder = Folder::empty();
    Document::open(&folder.level(), fresh, None).unwrap().save().unwrap();
    assert!(folder.text().contains(r#"image = "art/cat.png""#));
    World::load(folder.level()).unwrap();
}

#[test]
fn a_copy_with_no_lock_beside_it_is_offered() {
    let folder = Folder::with(TWO_ROOMS);
    folder.write(".level.toml.17f0a3c2b1d4e5f6.unsaved", "title = 'Left'");
    let document = folder.open();
    assert!(!document.is_edited_elsewhere());
    assert_eq!(document.left_unsaved().unwrap().text, "title = 'Left'");
}

#[test]
fn a_copy_that_the_file_has_caught_up_with_is_removed() {
    let folder = Folder::with(TWO_ROOMS);
    folder.write(".level.toml.17f0a3c2b1d4e5f6.unsaved", TWO_ROOMS);
    assert!(folder.open().left_unsaved().is_none());
    assert_eq!(folder.names(), ["level.toml"]);
}

#[test]
fn no_copy_is_kept_of_a_level_that_only_another_program_has_changed() {
    let folder = Folder::with(TWO_ROOMS);
    let mut document = folder.open();
    fs::write(folder.level(), format!("view = 5\n{TWO_ROOMS}")).unwrap();
    assert_eq!(document.check_disk(), Disk::Changed);
    document.keep_safe(Vec::new()).unwrap();
    assert_eq!(folder.names(), ["level.toml"]);
}
