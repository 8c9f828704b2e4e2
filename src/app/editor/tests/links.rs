//! Linking by clicks, and seeing the result.

use egui::{Key, Modifiers, PointerButton, Role};
use glam::{DMat2, DVec2};

use super::Folder;
use super::TWO_ROOMS;
use super::linked_rooms;
use super::rig::{Rig, walk};
use crate::app::Screen;
use crate::app::editor::document::{Subject, glue::Glue};

#[test]
fn a_two_room_level_is_built_by_clicks_and_walks_as_drawn() {
    let folder = Folder::empty();
    let mut rig = Rig::open(&folder);
    rig.press("Portal");
    rig.drag([6.0, -1.0], [6.0, 1.0]);
    rig.press("Add room");
    rig.type_in(Role::TextInput, "name", "hall");
    rig.key(Key::Enter);
    // Twice as long, and in the south wall.
    rig.click([-2.0, -4.0]);
    rig.click([2.0, -4.0]);
    rig.press("Wall");
    rig.drag([-3.0, 2.0], [3.0, 2.0]);

    rig.press("Link");
    rig.click([0.0, -3.7]);
    rig.press("room");
    rig.click([5.7, 0.0]);
    assert_eq!(rig.value("link"), r#"[{ from = "hall/portal-2.left", to = "room/portal.left" }]"#);

    rig.press("Undo");
    rig.press("Save");
    let (room, pose) = walk(&folder, [7.0, 0.0]);
    assert_eq!(room, "room");
    assert!(pose.at().abs_diff_eq(DVec2::new(5.75, 0.0), 0.002), "{pose:?}");

    rig.press("Redo");
    rig.press("Save");
    let (room, pose) = walk(&folder, [7.0, 0.0]);
    assert_eq!(room, "hall");
    assert!(pose.at().abs_diff_eq(DVec2::new(0.0, -2.0), 1e-9), "{pose:?}");
    assert!(pose.frame().abs_diff_eq(DMat2::from_cols_array(&[0.0, -0.5, 0.5, 0.0]), 1e-9));
    // The body is twice as large there, and stops at the wall that was drawn.
    assert!(walk(&folder, [20.0, 0.0]).1.at().abs_diff_eq(DVec2::new(0.0, 1.5), 0.004));
    assert_eq!(folder.names(), ["level.toml"]);
}

#[test]
fn an_arrow_selects_its_link_whose_fields_change_the_map() {
    let folder = Folder::with(linked_rooms());
    let mut rig = Rig::open(&folder);
    rig.click([5.65, 0.0]);
    assert_eq!(rig.editor().state.selection, [Subject::Link(0)]);
    rig.click_widget(Role::CheckBox, "mirror");
    for (key, number) in [("stretch", "0.25"), ("shear", "2")] {
        rig.type_in(Role::SpinButton, key, number);
        rig.key(Key::Enter);
    }
    rig.command(Key::S);
    let frame = walk(&folder, [6.5, 0.0]).1.frame();
    assert!(frame.abs_diff_eq(DMat2::from_cols_array(&[0.25, -2.0, 0.0, -1.0]), 1e-9), "{frame}");

    rig.command(Key::Z);
    rig.command(Key::Z);
    assert_eq!(rig.text(), linked_rooms() + "mirror = true\n", "each number is one step");
}

#[test]
fn arrows_are_glued_head_to_head() {
    for keys in ["", "mirror = true", "one_way = true", "one_way = true\nmirror = true"] {
        let now = Folder::with(linked_rooms() + keys).open().now();
        let [near, far]: [Glue; 2] = [0, 1].map(|room| now.glue_in(room).pop().unwrap());
        let gate = now.world().gates.last().unwrap();
        for (here, there) in near.arrow.into_iter().zip(far.arrow) {
            assert!(gate.map().transform_point2(there).abs_diff_eq(here, 1e-9), "{keys}");
        }
    }
}

#[test]
fn shift_links_both_sides_and_a_linked_side_is_refused() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.key(Key::L);
    rig.click([5.7, 0.0]);
    rig.key(Key::PageDown);
    rig.drag_with(PointerButton::Primary, Modifiers::SHIFT, [-5.7, 0.0], [-5.7, 0.0]);
    assert_eq!(rig.value("link"), r#"[{ from = "yard/east", to = "hall/west" }]"#);
    rig.click([-6.3, 0.0]);
    assert!(rig.news().contains("already in this link"));
}

#[test]
fn matching_floors_lines_the_pattern_up_across_a_turn() {
    let text = (linked_rooms() + "stretch = 2\nshear = 0.5\n")
        .replace("[[-6, -1], [-6, 1]]", "[[1, -4], [-2, -4]]")
        .replace("\"yard\"", "\"yard\"\nfloor = 'tan'\npattern = { kind = 'planks', size = [3, 1], matrix = [[1, 1], [0, 1]], shift = [0.5, 0] }");
    let folder = Folder::with(text);
    let mut rig = Rig::open(&folder);
    rig.click([5.65, 0.0]);
    rig.press("Match floors");
    let now = rig.editor().state.now();
    let [near, far] = [0, 1].map(|room| now.world().scenery[room].floor.clone());
    assert_eq!(near.color, far.color);
    let [near, far] = [near, far].map(|paint| paint.pattern.unwrap());
    let map = now.world().gates.last().unwrap().map();
    assert!((map.matrix2 * far.matrix).abs_diff_eq(near.matrix, 1e-6));
    assert!(map.transform_point2(far.shift).abs_diff_eq(near.shift, 1e-6));
}

#[test]
fn the_live_view_and_the_trial_start_at_the_pointer_as_a_player_would_arrive() {
    let folder = Folder::with(linked_rooms() + "mirror = true\n");
    let mut rig = Rig::open(&folder);
    rig.press("hall");
    rig.hover([2.0, 1.0]);
    let eye = rig.editor().live_view.last_shot().unwrap().eye;
    assert_eq!((eye.room, eye.is_mirrored()), (1, true));
    assert!(eye.at().abs_diff_eq(DVec2::new(2.0, 1.0), 0.1));

    rig.key(Key::Space);
    assert_eq!(rig.0.state_mut().playtest.as_mut().unwrap().scene().unwrap().eye, eye);
    rig.key(Key::Space);
    assert!(rig.0.state().playtest.is_none());
    assert_eq!(rig.editor().scene().unwrap().eye.room, 1);
}
