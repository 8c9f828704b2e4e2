//! Unsaved work outlives whatever goes wrong.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, Role};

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

const CORNERS: [[f64; 2]; 6] =
    [[-5.0, 1.0], [-4.0, 3.0], [-3.0, 1.0], [-2.0, 3.0], [-1.0, 1.0], [0.0, 3.0]];
const WALL: &str = "[[-5, 1], [-4, 3], [-3, 1], [-2, 3], [-1, 1], [0, 3]]";

fn with_an_unfinished_wall(folder: &Folder) -> Rig {
    let mut rig = Rig::open(folder);
    assert!(rig.says_saved());
    rig.key(Key::W);
    CORNERS.into_iter().for_each(|corner| rig.click(corner));
    assert!(!rig.says_saved() && !rig.text().contains(WALL));
    rig
}

/// The text after the editor is killed, and the next one is told to restore its work.
fn after_a_kill(rig: Rig, folder: &Folder) -> String {
    drop(rig);
    let mut rig = Rig::open(folder);
    rig.press("Restore");
    rig.text().to_owned()
}

#[test]
fn an_unfinished_wall_is_saved_asked_about_and_rescued() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = with_an_unfinished_wall(&folder);
    rig.command(Key::S);
    assert!(rig.says_saved() && rig.editor().may_close() && folder.text().contains(WALL));

    let folder = Folder::with(TWO_ROOMS);
    let mut rig = with_an_unfinished_wall(&folder);
    try_to_close(&mut rig);
    rig.press("Save and close");
    assert!(rig.0.state().is_closed && folder.text().contains(WALL));

    let folder = Folder::with(TWO_ROOMS);
    assert!(after_a_kill(with_an_unfinished_wall(&folder), &folder).contains(WALL));
}

#[test]
fn an_unfinished_wall_stays_in_its_room_whatever_is_turned_to_next() {
    for buttons in [&["Ball"][..], &["hall"], &["Add room"], &["Delete room", "Undo"]] {
        let folder = Folder::with(TWO_ROOMS);
        let mut rig = with_an_unfinished_wall(&folder);
        buttons.iter().for_each(|button| rig.press(button));
        assert_eq!(rig.value("room.0.wall.1.points"), WALL, "{buttons:?}");
    }
}

#[test]
fn redo_brings_back_what_escape_has_cancelled() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = with_an_unfinished_wall(&folder);
    rig.key(Key::Escape);
    assert!(rig.says_saved() && rig.text() == TWO_ROOMS);
    rig.command(Key::Y);
    assert_eq!(rig.value("room.0.wall.1.points"), WALL);

    rig.type_in(Role::TextInput, "name", "lawn");
    rig.key(Key::Escape);
    assert_eq!(rig.value("room.0.name"), r#""yard""#);
    rig.command(Key::Y);
    assert_eq!(rig.value("room.0.name"), r#""lawn""#);
}

#[test]
fn a_shape_with_too_few_corners_to_save_is_not_called_saved() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.key(Key::S);
    CORNERS[..2].iter().for_each(|&corner| rig.click(corner));
    rig.command(Key::S);
    assert!(!rig.says_saved() && rig.news().contains("unfinished"), "{}", rig.news());
    try_to_close(&mut rig);
}

#[test]
fn a_drag_is_unsaved_until_a_save_ends_it() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    let (pos, button) = (rig.position([0.0, 0.0]), PointerButton::Primary);
    rig.0.hover_at(pos);
    rig.0.event(Event::PointerButton { pos, button, pressed: true, modifiers: Modifiers::NONE });
    rig.hover([2.0, 1.0]);
    assert!(!rig.says_saved());
    rig.command(Key::S);
    assert!(rig.says_saved() && folder.text().contains("at = [2, 1]"));
}

#[test]
fn text_that_is_still_in_a_field_is_unsaved_and_outlives_a_kill() {
    for name in ["lawn", "no good"] {
        let folder = Folder::with(TWO_ROOMS);
        let mut rig = Rig::open(&folder);
        rig.command(Key::S);
        rig.type_in(Role::TextInput, "name", name);
        assert!(!rig.says_saved());
        assert_eq!(after_a_kill(rig, &folder), TWO_ROOMS.replace("yard", name));
    }
}

#[test]
fn text_that_is_refused_is_asked_about_and_the_click_that_left_it_does_nothing() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.type_in(Role::TextInput, "name", "no good");
    rig.press("Delete room");
    assert!(rig.shows("A name is letters") && rig.text() == TWO_ROOMS);
    try_to_close(&mut rig);
    rig.press("Save and close");
    assert!(!rig.0.state().is_closed && !rig.says_saved());
    rig.type_in(Role::TextInput, "Mended text", "good");
    rig.key(Key::Enter);
    assert_eq!(rig.text(), TWO_ROOMS.replace("yard", "good"));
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
