//! Unsaved work outlives whatever goes wrong.

use std::fs;

use egui::{Key, Role};

use super::{Folder, TWO_ROOMS, rig::Rig};
use crate::app::Screen;

/// The editor with one change that is not saved, and its text.
fn with_a_change(folder: &Folder) -> (Rig, String) {
    let mut rig = Rig::open(folder);
    rig.press("Ball");
    rig.click([1.0, 2.0]);
    let text = rig.text().to_owned();
    assert!(text.contains("at = [1, 2]"));
    (rig, text)
}

/// The text after the editor is killed, and the next one is told to restore its work.
pub(super) fn after_a_kill(rig: Rig, folder: &Folder) -> String {
    drop(rig);
    let mut rig = Rig::open(folder);
    rig.press("Restore");
    rig.text().to_owned()
}

pub(super) fn try_to_close(rig: &mut Rig) {
    assert!(!rig.editor().may_close());
    rig.settle();
}

#[test]
fn a_close_by_mistake_asks_first() {
    let folder = Folder::with(TWO_ROOMS);
    assert!(Rig::open(&folder).editor().may_close());
    let (mut rig, mine) = with_a_change(&folder);
    assert_eq!(rig.editor().title(), "*level.toml - unflat editor");
    try_to_close(&mut rig);
    rig.click([3.0, 3.0]);
    rig.press("Cancel");
    assert_eq!((rig.text(), rig.0.state().is_closed), (&*mine, false));

    try_to_close(&mut rig);
    rig.press("Save and close");
    assert!(rig.0.state().is_closed);
    assert_eq!((folder.text(), folder.names()), (mine, vec!["level.toml".into()]));
}

#[test]
fn closing_without_saving_leaves_the_folder_as_it_was() {
    let folder = Folder::with(TWO_ROOMS);
    let (mut rig, _) = with_a_change(&folder);
    try_to_close(&mut rig);
    rig.press("Close without saving");
    assert!(rig.0.state().is_closed);
    assert_eq!((folder.text(), folder.names()), (TWO_ROOMS.into(), vec!["level.toml".into()]));
}

#[test]
fn a_failed_save_keeps_the_editor_open_and_offers_another_file() {
    let folder = Folder::with(TWO_ROOMS);
    let (mut rig, mine) = with_a_change(&folder);
    fs::remove_dir_all(folder.path("work")).unwrap();
    try_to_close(&mut rig);
    rig.press("Save and close");
    assert!(rig.shows("its folder is not there") && !rig.0.state().is_closed);
    assert!(folder.open().is_edited_elsewhere(), "the copy went with the folder");

    let other = folder.path("other.toml");
    rig.type_in(Role::TextInput, "File name", other.to_str().unwrap());
    rig.press("Save there");
    assert_eq!(fs::read_to_string(other).unwrap(), mine);
    assert!(rig.0.state().is_closed);
}

#[test]
fn a_file_changed_on_disk_is_noticed_and_neither_version_is_lost() {
    let theirs = format!("view = 5\n{TWO_ROOMS}");
    for (answer, keeps_mine) in [("Keep mine", true), ("Load the file", false)] {
        let folder = Folder::with(TWO_ROOMS);
        let (mut rig, mine) = with_a_change(&folder);
        fs::write(folder.level(), &theirs).unwrap();
        rig.wait_until(|rig| rig.shows("The file has changed"));
        // Putting the question off does not let a save through.
        rig.key(Key::Escape);
        rig.command(Key::S);
        assert_eq!(folder.text(), theirs);

        rig.press(answer);
        let [chosen, other] = if keeps_mine { [&mine, &theirs] } else { [&theirs, &mine] };
        rig.command(Key::S);
        assert_eq!(folder.text(), *chosen);
        rig.command(Key::Z);
        assert_eq!(rig.text(), other);
    }
}

#[test]
fn a_file_changed_on_disk_is_loaded_when_nothing_is_unsaved() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.press("hall");
    fs::write(folder.level(), "[[room]]\nname = 'only'\n").unwrap();
    rig.wait_until(|rig| rig.shows("only"));
    assert_eq!(rig.editor().scene().unwrap().eye.room, 0);
}

#[test]
fn work_that_was_never_saved_is_offered_until_it_is_restored_or_discarded() {
    for restores in [true, false] {
        let folder = Folder::with(TWO_ROOMS);
        let (rig, mine) = with_a_change(&folder);
        drop(rig);
        Rig::open(&folder).press("Ask next time");
        let mut rig = Rig::open(&folder);
        rig.press(if restores { "Restore" } else { "Discard it" });
        assert_eq!(folder.text(), TWO_ROOMS);
        rig.command(Key::S);
        assert_eq!(folder.text(), if restores { &mine } else { TWO_ROOMS });
        assert_eq!(folder.names(), ["level.toml"]);
    }
}

#[test]
fn a_file_that_is_deleted_is_unsaved_work() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    fs::remove_file(folder.level()).unwrap();
    // With no time for the watch to speak.
    try_to_close(&mut rig);
    assert!(rig.shows("has been deleted"));
    rig.press("Save and close");
    assert_eq!((folder.text(), folder.names()), (TWO_ROOMS.into(), vec!["level.toml".into()]));

    for is_playing in [false, true] {
        let folder = Folder::with(TWO_ROOMS);
        let mut rig = Rig::open(&folder);
        is_playing.then(|| rig.key(Key::F5));
        fs::remove_file(folder.level()).unwrap();
        rig.wait_until(|rig| rig.editor().title().starts_with('*'));
        assert!(!rig.says_saved());
        assert_eq!(after_a_kill(rig, &folder), TWO_ROOMS);
    }
}

#[test]
fn a_deleted_level_is_not_replaced_unasked_by_a_new_file_of_its_name() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    fs::remove_file(folder.level()).unwrap();
    rig.wait_until(|rig| !rig.says_saved());
    fs::write(folder.level(), "[[room]]\nname = 'other'\n").unwrap();
    rig.wait_until(|rig| rig.shows("The file has changed"));
    assert_eq!(rig.text(), TWO_ROOMS);
}

#[test]
fn undoing_every_edit_is_not_saved_while_the_file_holds_something_else() {
    let folder = Folder::with(TWO_ROOMS);
    let (mut rig, _) = with_a_change(&folder);
    fs::write(folder.level(), format!("view = 5\n{TWO_ROOMS}")).unwrap();
    rig.wait_until(|rig| rig.shows("The file has changed"));
    rig.key(Key::Escape);
    rig.command(Key::Z);
    assert_eq!(rig.says_saved(), rig.text() == folder.text());
}

#[test]
fn a_second_editor_leaves_the_copy_of_a_running_one_alone() {
    let folder = Folder::with(TWO_ROOMS);
    let (first, mine) = with_a_change(&folder);
    let mut second = Rig::open(&folder);
    assert!(!second.shows("Discard it") && second.news().contains("Another editor"));
    second.press("Add room");
    try_to_close(&mut second);
    second.press("Close without saving");
    assert_eq!(after_a_kill(first, &folder), mine);
}

#[test]
fn the_work_of_an_editor_that_dies_is_offered_in_one_that_is_open() {
    let folder = Folder::with(TWO_ROOMS);
    let (first, mine) = with_a_change(&folder);
    let mut second = Rig::open(&folder);
    drop(first);
    second.wait_until(|rig| rig.shows("Discard it"));
    second.press("Restore");
    assert!(second.text() == mine && !second.shows("Another editor"));
}

#[test]
fn restored_work_does_not_overwrite_unasked_what_another_program_has_saved() {
    let theirs = format!("view = 5\n{TWO_ROOMS}");
    let folder = Folder::with(TWO_ROOMS);
    let (mut rig, _) = with_a_change(&folder);
    fs::write(folder.level(), &theirs).unwrap();
    rig.check_disk();
    rig.key(Key::Escape);
    // The copy is now newer than the file.
    rig.click([3.0, 2.0]);
    let mine = rig.text().to_owned();
    for _ in 0..2 {
        drop(rig);
        rig = Rig::open(&folder);
        assert!(rig.shows("has been changed since"));
        rig.press("Restore");
        assert!(rig.shows("The file has changed"));
        rig.key(Key::Escape);
        rig.command(Key::S);
        assert_eq!(folder.text(), theirs);
    }
    rig.press("Keep mine");
    rig.command(Key::S);
    assert_eq!(folder.text(), mine);
}

#[test]
fn a_file_that_is_only_touched_is_no_conflict_for_restored_work() {
    let folder = Folder::with(TWO_ROOMS);
    let (rig, mine) = with_a_change(&folder);
    drop(rig);
    fs::write(folder.level(), TWO_ROOMS).unwrap();
    let mut rig = Rig::open(&folder);
    rig.press("Restore");
    rig.command(Key::S);
    assert_eq!(folder.text(), mine);
}

#[test]
fn a_file_that_is_emptied_is_not_loaded_unasked() {
    for nothing in ["", "\n"] {
        let folder = Folder::with(TWO_ROOMS);
        let mut rig = Rig::open(&folder);
        fs::write(folder.level(), nothing).unwrap();
        rig.check_disk();
        assert!(rig.shows("The file has changed") && !rig.says_saved());
        assert_eq!(after_a_kill(rig, &folder), TWO_ROOMS);
    }
}

#[test]
fn closing_does_not_load_a_change_that_the_user_has_not_seen() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    fs::write(folder.level(), &TWO_ROOMS[..20]).unwrap();
    try_to_close(&mut rig);
    assert!(rig.shows("Another program has changed") && rig.text() == TWO_ROOMS);
}
