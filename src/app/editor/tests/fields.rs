//! The properties, the findings and the text.

use egui::{Event, Key, Role};
use egui_kittest::kittest::Queryable;

use super::{Folder, TWO_ROOMS, at, edit, linked_rooms, rig::Rig};
use crate::app::editor::document::Subject;
use crate::level::write::Value;

#[test]
fn typing_is_kept_by_a_click_elsewhere_or_a_save_and_dropped_by_escape() {
    let folder = Folder::with(linked_rooms());
    let mut rig = Rig::open(&folder);
    rig.type_in(Role::TextInput, "name", "lawn");
    rig.press("hall");
    assert_eq!(rig.text(), linked_rooms().replace("yard", "lawn"));

    rig.type_in(Role::TextInput, "name", "oops");
    rig.key(Key::Escape);
    rig.type_in(Role::TextInput, "name", "lawn");
    rig.key(Key::Enter);
    assert!(rig.shows("already a room"));
    rig.press("Discard it");

    rig.type_in(Role::TextInput, "name", "attic");
    rig.command(Key::S);
    assert_eq!(folder.text(), linked_rooms().replace("yard", "lawn").replace("hall", "attic"));
}

#[test]
fn looking_at_the_properties_of_every_kind_of_thing_changes_nothing() {
    let text = include_str!("../../../level/tests/every-key.toml");
    let folder = Folder::with(text);
    let mut rig = Rig::open(&folder);
    let now = rig.editor().state.now();
    let rooms = 0..now.names().rooms.len();
    let things = rooms.clone().flat_map(|room| now.things_in(room)).map(|thing| thing.subject);
    let links = (0..now.tree.root.list("link").len()).map(Subject::Link);
    for subject in things.chain(links).chain(rooms.map(Subject::Room)).chain([Subject::Level]) {
        rig.editor().state.selection = vec![subject];
        rig.settle();
        for entry in &now.tree.get(&subject.address()).unwrap().children {
            let has_panel = entry.children.first().is_some_and(|it| it.is_table())
                || ["format", "player"].contains(&&*entry.key);
            assert!(has_panel || rig.shows(&entry.key), "{subject:?} hides {}", entry.key);
        }
    }
    assert_eq!(rig.text(), text);
}

#[test]
fn a_level_with_errors_opens_with_them_marked_and_is_mended_in_place() {
    let faulty = linked_rooms().replace("name = \"west\"", "name = \"west\", colour = \"tan\"");
    let folder = Folder::with(faulty.replace("[player]", "view = 1,5\n[player]"));
    let mut rig = Rig::open(&folder);
    assert!(rig.shows("2 ERRORS"));
    assert_eq!(rig.editor().state.now().findings[1].place, Some((1, [-6.0, 0.0].into())));

    rig.press("Level settings");
    rig.type_in(Role::TextInput, "view", "9");
    rig.key(Key::Enter);
    rig.0.get_by_label_contains("unknown key `colour`").click();
    rig.settle();
    assert_eq!(rig.editor().state.room, 1);
    rig.press("Leave out colour");
    assert_eq!(rig.text(), linked_rooms().replace("[player]", "view = 9\n[player]"));
    assert!(rig.shows("No errors or warnings"));
}

#[test]
fn a_file_that_is_no_level_at_all_opens_and_takes_no_harm_from_any_tool() {
    let odd = "[[room]]\nname = 3\nwall = 4\nportal = [5, { points = [[1, 1], [1, 1]] }, { name = 'p', points = [[1, 1]] }]\n\
               shape = [{ circle = { at = [0, 0], radius = -1 } }]\n[[link]]\nfrom = 1\n";
    for text in ["", "room = 3\nplayer = 4\n", "[[room\n= = =\n", "format = 9\n[[room]]\n", odd] {
        let folder = Folder::with(text);
        let mut rig = Rig::open(&folder);
        assert!(rig.shows("ERROR"), "{text}");
        let centre = rig.editor().plan.camera.in_room(egui::pos2(600.0, 400.0));
        for key in [Key::T, Key::P, Key::L, Key::V, Key::Space, Key::Space, Key::F2, Key::F2] {
            rig.key(key);
            if rig.0.state().playtest.is_none() {
                rig.drag(centre.into(), (centre + 0.5).into());
            }
        }
        rig.command(Key::A);
        rig.command(Key::D);
        rig.press("Add room");
        while rig.editor().state.document.undo().is_some() {}
        assert_eq!(rig.text(), text);
    }
}

#[test]
fn a_warning_is_listed_and_can_be_allowed() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    assert!(rig.shows("`hall` cannot be reached"));
    rig.press("Allow unreachable");
    assert_eq!(rig.value("allow"), r#"["unreachable"]"#);
    assert!(!rig.shows("cannot be reached"));
}

#[test]
fn a_cone_point_is_marked_at_the_end_of_its_portal() {
    let in_the_open = linked_rooms().replace("[[6, -1], [6, 1]]", "[[3, -4], [3, 1]]");
    let in_the_open = in_the_open
        .replace("east.left", "east")
        .replace("west.right", "west")
        .replace("[[-6, -1], [-6, 1]]", "[[0, -4], [0, 1]]");
    let now = Folder::with(in_the_open).open().now();
    let mut cones = now.findings.iter().filter(|it| it.diagnostic.kind == Some("cone-point"));
    let place = cones.next().unwrap().place.unwrap();
    assert!([(0, [3.0, 1.0].into()), (1, [0.0, 1.0].into())].contains(&place), "{place:?}");
}

#[test]
fn typing_in_the_text_keeps_its_line_ends_and_is_undone_as_one() {
    let original = TWO_ROOMS.replace('\n', "\r\n");
    let folder = Folder::with(&original);
    let mut rig = Rig::open(&folder);
    rig.press("Text");
    rig.click_widget(Role::MultilineTextInput, "Level text");
    rig.command(Key::ArrowDown);
    rig.key(Key::Backspace);
    rig.key(Key::Enter);
    rig.0.event(Event::Text("floor = 'red' # é".into()));
    rig.key(Key::Enter);
    assert_eq!(rig.text(), format!("{original}floor = 'red' # é\r\n"));
    assert_eq!(rig.editor().state.now().world().scenery[1].floor.color.to_string(), "#ff0000");
    rig.command(Key::Z);
    assert_eq!(rig.text(), original);
}

#[test]
fn a_sprite_is_given_a_part() {
    let folder = Folder::with("[[room]]\nname = 'a'\nsprite = [{ image = 'a.png', at = [2, 2] }]");
    let mut rig = Rig::open(&folder);
    rig.click([2.0, 2.0]);
    rig.press("Set part");
    assert!(rig.text().contains("part = [0, 0, 1, 1]"), "{}", rig.text());
    rig.type_in(Role::TextInput, "part", "[16, 0, 16, 32]");
    rig.key(Key::Enter);
    assert!(rig.text().contains("part = [16, 0, 16, 32]"), "{}", rig.text());
}

#[test]
fn what_is_typed_just_after_placing_a_sign_or_a_message_is_its_text() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.press("Text");
    for (tool, corner) in [("Sign", [1.0, 1.0]), ("Message", [3.0, 3.0])] {
        rig.press(tool);
        rig.drag([1.0, 1.0], corner);
        ["w", "b", " ", "s"].into_iter().for_each(|letter| rig.type_on(letter));
        assert_eq!(rig.editor().state.tool.name, tool);
        let address = format!("room.0.{}.0.text", tool.to_lowercase());
        rig.key(Key::Escape);
        assert_eq!(rig.value(&address), r#""wb s""#);
        rig.command(Key::Z);
        assert_eq!(rig.value(&address), r#""Hello""#);
    }
}

#[test]
fn an_image_typed_into_a_pattern_replaces_its_kind_and_gives_way_to_one() {
    let folder = Folder::with("[[room]]\nname = 'a'\npattern = { kind = 'grid', size = 3 }\n");
    folder.paint("moss.png", [0, 255, 0, 255]);
    let mut rig = Rig::open(&folder);
    rig.type_in(Role::TextInput, "image", "moss.png");
    rig.key(Key::Enter);
    assert_eq!(rig.value("room.0.pattern"), r#"{ size = 3, image = "moss.png" }"#);
    assert!(!rig.shows("ERROR"));
    rig.press("Leave out image");
    assert_eq!(rig.value("room.0.pattern"), r#"{ size = 3, kind = "tiles" }"#);
}

#[test]
fn a_key_replaces_those_that_cannot_stand_beside_it() {
    let more = "pattern = { image = 'a.png', filter = 'pixel' }\n\
                goal = [{ points = [[0, 0], [1, 0], [0, 1]] }]\nwall = [{ points";
    let folder = Folder::with(linked_rooms().replace("wall = [{ points", more) + "mirror = true\n");
    folder.paint("a.png", [0; 4]);
    let mut document = folder.open();
    for (table, key, value, keys_after) in [
        ("room.1.pattern", "kind", "'grid'", "kind"),
        ("room.1.goal.0", "circle", "{ at = [0, 0], radius = 1 }", "circle"),
        ("room.1.goal.0", "points", "[[0, 0], [1, 0], [0, 1]]", "points"),
        ("link.0", "shift", "[1, 0]", "from shift"),
        ("link.0", "to", "'west.right'", "from to"),
        ("room.1.wall.0", "kind", "'glass'", "points closed kind"),
    ] {
        let changes = document.now().set(&at(table).key(key), Value::parse(value)).unwrap();
        edit(&mut document, changes);
        let now = document.now();
        let keys = now.tree.get(&at(table)).unwrap().children.iter().map(|it| it.key.as_str());
        assert_eq!(keys.collect::<Vec<_>>().join(" "), keys_after);
        assert!(!now.findings.iter().any(|it| it.diagnostic.is_error()), "{}", document.text());
    }
}

#[test]
fn the_help_leads_to_the_licences() {
    let folder = Folder::with(TWO_ROOMS);
    let mut rig = Rig::open(&folder);
    rig.key(Key::F1);
    assert!(rig.shows("F4"));
    rig.press("Licences");
    assert!(rig.shows(crate::app::licenses::PREFACE));
    rig.key(Key::Escape);
    assert!(!rig.shows(crate::app::licenses::PREFACE));
    rig.key(Key::F4);
    assert!(rig.shows(crate::app::licenses::PREFACE));
}

#[test]
fn the_cells_of_a_grid_are_typed_and_written_in_lines() {
    let tiles = "[[room.tiles]]\nimage = 'a.png'\ntile = 10\nat = [1, 1]\ncells = ";
    let folder = Folder::with(format!("[[room]]\nname = 'a'\n{tiles}\'\'\'\n1 2\n3 4\'\'\'\n"));
    folder.paint("a.png", [255; 4]);
    let mut rig = Rig::open(&folder);
    rig.click([1.0, 1.0]);
    rig.click_widget(Role::MultilineTextInput, "cells");
    rig.command(Key::ArrowDown);
    rig.key(Key::Enter);
    rig.type_on("5 6");
    assert!(rig.text().ends_with("cells = \"\"\"\n1 2\n3 4\n5 6\"\"\"\n"), "{}", rig.text());
}

#[test]
fn of_two_ways_to_say_a_thing_the_one_in_use_is_offered() {
    let more = "pattern = { kind = 'grid' }\nwall = [{ points";
    let folder = Folder::with(linked_rooms().replace("wall = [{ points", more));
    let mut rig = Rig::open(&folder);
    for (subject, offered, hidden) in
        [(Subject::Room(1), "image", "filter"), (Subject::Link(0), "shear", "matrix")]
    {
        rig.editor().state.selection = vec![subject];
        rig.settle();
        let has_row = |name| rig.0.query_all_by_label(name).next().is_some();
        assert!(has_row(offered) && !has_row(hidden), "{subject:?}");
    }
}
