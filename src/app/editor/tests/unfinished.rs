//! What is half drawn, half typed or being dragged.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;

use super::guarding::{after_a_kill, try_to_close};
use super::{Folder, TWO_ROOMS, at, rig::Rig};
use crate::app::{Screen, editor::text::Tree};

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
fn escape_leaves_the_steps_that_were_undone_to_be_redone() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.press("Ball");
    CORNERS[..2].iter().for_each(|&corner| rig.click(corner));
    let with_balls = rig.text().to_owned();
    (0..2).for_each(|_| rig.command(Key::Z));
    rig.key(Key::W);
    CORNERS.into_iter().for_each(|corner| rig.click(corner));
    rig.command(Key::Y);
    assert_eq!(rig.text(), TWO_ROOMS, "Redo waits for the wall");
    rig.key(Key::Escape);
    rig.command(Key::Y);
    assert_eq!(rig.value("room.0.wall.1.points"), WALL);
    (0..2).for_each(|_| rig.command(Key::Y));
    assert_eq!(rig.text(), with_balls);
    (0..3).for_each(|_| rig.command(Key::Z));
    assert_eq!(rig.text(), TWO_ROOMS);
}

#[test]
fn redo_brings_back_refused_text_that_was_dropped_and_a_wall_goes_on() {
    for by_key in [true, false] {
        let folder = Folder::with(TWO_ROOMS);
        let mut rig = with_an_unfinished_wall(&folder);
        rig.type_in(Role::TextInput, "name", "no good");
        rig.key(Key::Enter);
        if by_key {
            rig.key(Key::Escape)
        } else {
            rig.press("Discard it")
        }
        assert!(!rig.shows("That cannot be used") && rig.text() == TWO_ROOMS);
        assert_eq!(rig.editor().state.sketch.points.len(), CORNERS.len());
        rig.key(Key::Escape);
        (0..2).for_each(|_| rig.command(Key::Y));
        assert_eq!(rig.value("room.0.name"), r#""no good""#);
    }
}

#[test]
fn a_wall_in_a_faulty_text_is_rescued_or_else_refused_at_its_first_corner() {
    for (fault, has_a_place) in [
        ("= =", true),
        ("x = [1,", true),
        ("x = { a = 1,", true),
        ("wall = 4", false),
        ("x = '''red", false),
    ] {
        let folder = Folder::with(format!("{TWO_ROOMS}[[room]]\nname = 'last'\n{fault}\n"));
        let mut rig = Rig::open(&folder);
        rig.press("last");
        rig.key(Key::W);
        [[1.0, 1.0], [2.0, 1.0]].into_iter().for_each(|corner| rig.click(corner));
        if has_a_place {
            let rescued = Tree::parse(after_a_kill(rig, &folder));
            assert!(rescued.text.contains("[[1, 1], [2, 1]]"), "{fault}");
            assert!(rescued.get(&at("room.2.wall.0.points.1")).is_some(), "{}", rescued.text);
        } else {
            assert!(rig.news().contains("in the way") && rig.says_saved(), "{fault}");
        }
    }
}

#[test]
fn typing_of_which_no_copy_can_be_kept_says_so() {
    let folder = Folder::with("[[room]]\nname = 'a'\nx = '''red\n");
    let mut rig = Rig::open(&folder);
    rig.type_in(Role::TextInput, "floor", "tan");
    assert!(rig.news().contains("No copy"), "{}", rig.news());
}

#[test]
fn an_unfinished_wall_is_ended_before_the_text_is_typed_in() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = with_an_unfinished_wall(&folder);
    rig.key(Key::F2);
    rig.click_widget(Role::MultilineTextInput, "Level text");
    rig.command(Key::ArrowUp);
    rig.type_on("[[room]]\nname = 'first'\n");
    assert_eq!(rig.value("room.1.wall.1.points"), WALL);
}

#[test]
fn an_unfinished_wall_stays_in_its_room_when_another_program_adds_one_before_it() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = with_an_unfinished_wall(&folder);
    let theirs = TWO_ROOMS.replacen("[[room]]", "[[room]]\nname = 'first'\n[[room]]", 1);
    fs::write(folder.level(), &theirs).unwrap();
    rig.check_disk();
    rig.command(Key::S);
    assert!(rig.shows("The file has changed") && folder.text() == theirs);
    assert_eq!([rig.value("room.0.name"), rig.value("room.0.wall.1.points")], [r#""yard""#, WALL]);
}

#[test]
fn a_number_that_cannot_be_used_is_unsaved_asked_about_and_rescued() {
    let level = format!("view = 9\n{TWO_ROOMS}");
    for text in ["1,5", "-3", "inf"] {
        let typed = |folder: &Folder| {
            let mut rig = Rig::open(folder);
            rig.press("Level settings");
            rig.type_in(Role::SpinButton, "view", text);
            assert!(!rig.says_saved() && rig.text() == level);
            rig
        };
        let folder = Folder::with(&level);
        let mut rig = typed(&folder);
        rig.command(Key::S);
        assert!(rig.shows("Give a number") && !rig.says_saved());
        rig.type_in(Role::TextInput, "Mended text", "1.5");
        rig.key(Key::Enter);
        rig.command(Key::S);
        assert!(rig.says_saved() && folder.text().starts_with("view = 1.5\n"));

        let folder = Folder::with(&level);
        assert!(after_a_kill(typed(&folder), &folder).starts_with(&format!("view = {text:?}\n")));
    }
}

#[test]
fn a_number_is_held_only_while_it_cannot_be_used_even_in_a_point_that_is_not_written() {
    let folder = Folder::with("[[room]]\nname = 'a'\npattern = { kind = 'grid' }\n");
    let mut rig = Rig::open(&folder);
    rig.0.get_all_by_role_and_label(Role::SpinButton, "shift").last().unwrap().click();
    rig.settle();
    rig.type_on("-");
    assert!(!rig.says_saved());
    rig.type_on("2");
    assert_eq!(rig.value("room.0.pattern.shift"), "[0, -2]");
    rig.command(Key::S);
    assert!(rig.says_saved());
    rig.type_on(",5");
    rig.press("Ball");
    rig.type_in(Role::TextInput, "Mended text", "-2.5");
    rig.press("Use this");
    assert_eq!(rig.value("room.0.pattern.shift"), "[0, -2.5]");
}
