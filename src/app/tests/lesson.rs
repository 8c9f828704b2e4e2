//! The cards of the lesson's tools.

use egui::pos2;
use glam::dvec2;

use super::*;

fn torus_with_the_beam() -> Rig {
    let mut rig = Rig::still_torus();
    rig.tap(Key::B);
    rig
}

/// Clicks the field that follows a label, and types as a keyboard would.
fn type_into(rig: &mut Rig, label: &str, text: &str) {
    let row = rig.labels.iter().find(|(text, _)| text == label).expect(label).1;
    rig.click(PointerButton::Primary, pos2(260.0, row.center().y));
    for letter in text.chars().map(String::from) {
        let keys =
            Key::from_name(&letter).into_iter().flat_map(|it| [key(it, true), key(it, false)]);
        rig.frame(keys.chain([Event::Text(letter)]));
    }
    rig.settle();
}

#[test]
fn a_typed_slope_and_length_aim_the_beam_and_it_says_when_it_closes_up() {
    let mut rig = torus_with_the_beam();
    type_into(&mut rig, "Angle or slope", "3/4");
    rig.assert_says("3/4");
    rig.assert_says("closes up after 30.");
    type_into(&mut rig, "Length", "20");
    rig.assert_says("has not closed up after 20.");
    type_into(&mut rig, "Length", "x");
    rig.assert_says("length is a number");
    type_into(&mut rig, "Angle or slope", "/");
    rig.assert_says("neither an angle");
}

#[test]
fn a_click_or_a_tab_selects_a_fields_text_so_that_typing_replaces_it() {
    let mut rig = torus_with_the_beam();
    type_into(&mut rig, "Length", "20");
    for text in ["3/4", "90"] {
        type_into(&mut rig, "Angle or slope", text);
    }
    rig.assert_says("closes up after 6.");
    rig.tap(Key::Tab);
    rig.frame([Event::Text("5".into())]);
    rig.settle();
    rig.assert_says("has not closed up after 5.");
}

#[test]
fn the_dodecahedrons_question_is_answered_by_a_beam_and_by_a_walk() {
    let mut rig = Rig::playing("dodecahedron".as_ref());
    rig.tap(Key::B);
    rig.assert_says("has not closed up after 5.4.");
    for (angle, length) in [("0", "7.7593"), ("180", "0.36")] {
        type_into(&mut rig, "Angle or slope", angle);
        rig.assert_says(&format!("ends in a corner after {length}."));
    }
    rig.tap(Key::Escape);
    rig.frames_a_second = 10.0;
    rig.hold(Key::D, 6.9);
    rig.assert_says("8.119297 edges");
}

#[test]
fn typing_neither_walks_nor_gives_commands_and_escape_only_leaves_the_field() {
    let mut rig = torus_with_the_beam();
    let start = rig.eye();
    type_into(&mut rig, "Angle or slope", "slope -1 deg");
    rig.tap(Key::Escape);
    let scene = rig.scene();
    assert_eq!((scene.eye, scene.view, scene.highlight_portals), (start, 15.0, false));
    rig.hold(Key::D, 0.1);
    assert!(rig.eye() != start);
}

#[test]
fn a_press_on_the_picture_leaves_the_field_and_walks() {
    let mut rig = torus_with_the_beam();
    let start = rig.eye();
    type_into(&mut rig, "Length", "5");
    assert!(rig.shell.host.context.text_edit_focused());
    rig.frame([Event::PointerMoved(pos2(700.0, 300.0))]);
    rig.frame([button(PointerButton::Primary, pos2(700.0, 300.0), true)]);
    rig.run_for(0.25);
    assert!(rig.eye().at().x > start.at().x + 0.9);
}

#[test]
fn the_beam_can_be_aimed_over_the_whole_map() {
    let mut rig = torus_with_the_beam();
    rig.tap(Key::M);
    rig.tap(Key::M);
    rig.click(PointerButton::Primary, pos2(600.0, 200.0));
    type_into(&mut rig, "Angle or slope", "90");
    rig.assert_says("closes up after 6.");
}

#[test]
fn the_triangles_sides_are_written_out_as_they_come() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    rig.tap(Key::C);
    rig.click(PointerButton::Secondary, pos2(325.0, 300.0));
    rig.assert_says("1.5");
    rig.click(PointerButton::Secondary, pos2(400.0, 200.0));
    rig.assert_says("2.5");
}

#[test]
fn the_cubes_lesson_can_be_followed_from_the_start_with_an_unsteady_hand() {
    let mut rig = Rig::playing("cube".as_ref());
    let start = rig.eye().at();
    for miss in [dvec2(0.2, 0.2), dvec2(-0.2, 0.2), dvec2(0.2, -0.2), dvec2(-0.2, -0.2)] {
        // The middles of the right face, the front and the bottom.
        for middle in [dvec2(6.0, 0.0), dvec2(0.0, 0.0), dvec2(0.0, -6.0)] {
            let at = ((middle + miss - start) * 600.0 / 14.0).as_vec2();
            rig.click(PointerButton::Secondary, pos2(400.0 + at.x, 300.0 - at.y));
        }
        rig.assert_says("= 270.0°");
    }
}

#[test]
fn the_readout_gives_the_position_in_the_rooms_own_coordinates() {
    let folder = Folder::new();
    let level = format!("player = {{ room = 'far', at = [2.125, -7.5] }}{TWO_ROOMS}");
    let mut rig = Rig::playing(&folder.save("two.toml", &level));
    rig.tap(Key::I);
    ["far", "2.125", "-7.5"].into_iter().for_each(|words| rig.assert_says(words));
}
