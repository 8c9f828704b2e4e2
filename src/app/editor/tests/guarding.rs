//! Unsaved work outlives whatever goes wrong.

use std::{fs, thread, time::Duration};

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

fn try_to_close(rig: &mut Rig) {
    assert!(!rig.editor().may_close());
    rig.settle();
}

fn wait_until(rig: &mut Rig, is_done: impl Fn(&Rig) -> bool) {
    for _ in 0..6000 {
        rig.settle();
        if is_done(rig) {
            return;
        }
        thread::sleep(Duration::from_millis(20));
    }
    panic!("the change to the file was not noticed");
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
    assert_eq!(folder.open().left_unsaved().unwrap().text, mine, "the copy went with the folder");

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
        wait_until(&mut rig, |rig| rig.shows("The file has changed"));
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
    wait_until(&mut rig, |rig| rig.shows("only"));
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
