//! The palette and the chooser.

use std::fs;

use egui::{Key, Role};

use super::{Folder, rig::Rig};
use crate::app::FileKind;
use crate::level::{self, keys::Type};
use crate::world::World;

const LEVEL: &str = "look = 'flat'
[[room]]
name = 'a'
wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]
sprite = [{ image = 'art/cat.png', at = [2, 2] }, { image = './rug.png', at = [4, 2] }]
shape = [{ points = [[-4, 1], [-2, 1], [-2, 3]], pattern = 'grid' }]
sign = [{ text = 'Hello', at = [-3, -2] }]
goal = [{ circle = { at = [3, -2], radius = 1 } }]
";

fn furnished() -> Folder {
    let folder = Folder::with(LEVEL);
    for name in ["art/cat.png", "art/dog.png", "rug.png", "sofa.png", "../above.png"] {
        folder.paint(name, [255; 4]);
    }
    folder.write("fonts/code.ttf", epaint_default_fonts::HACK_REGULAR);
    folder.write("two.toml", "[[room]]\nname = 'b'\n");
    folder.write("flat/look.toml", "");
    folder.write("notes.txt", "");
    folder
}

#[test]
fn every_key_that_takes_a_path_has_a_kind_of_file() {
    for key in level::tables().flat_map(|table| &table.keys) {
        let takes_paths = matches!(
            key.ty,
            Type::Path | Type::Scripts | Type::Sound | Type::SoundOr(_) | Type::Sounds
        );
        assert_eq!(FileKind::of(key).is_some(), takes_paths, "{}", key.name);
    }
}

#[test]
fn the_palette_has_the_images_in_use_and_then_the_rest_of_the_folder() {
    let folder = furnished();
    assert_eq!(folder.open().now().files().images, ["./rug.png", "art/cat.png", "sofa.png"]);
}

#[test]
fn a_pick_from_the_palette_goes_to_the_selection_or_else_to_the_sprite_tool() {
    let folder = furnished();
    let mut rig = Rig::open(&folder);
    for (point, path) in [([2.0, 2.0], "sprite.0.image"), ([-2.5, 1.5], "shape.0.pattern.image")] {
        rig.click(point);
        rig.press("sofa.png");
        assert_eq!(rig.value(&format!("room.0.{path}")), r#""sofa.png""#);
    }
    rig.key(Key::Escape);
    rig.press("sofa.png");
    rig.click([0.0, 3.0]);
    rig.press("Browse");
    ["Up", "above.png"].into_iter().for_each(|button| rig.press(button));
    rig.click([0.0, -3.0]);
    let images = [2, 3].map(|sprite| rig.value(&format!("room.0.sprite.{sprite}.image")));
    assert_eq!(images, [r#""sofa.png""#, r#""../above.png""#]);
    assert!(!rig.shows("ERROR"), "{}", rig.text());
}

#[test]
fn the_chooser_lists_what_fits_and_writes_the_path_from_the_level() {
    let folder = furnished();
    let mut rig = Rig::open(&folder);
    for (point, buttons, address, path) in [
        (
            Some([2.0, 2.0]),
            &["Choose image", "dog.png"][..],
            "room.0.sprite.0.image",
            "art/dog.png",
        ),
        (
            Some([-3.0, -2.0]),
            &["Choose font", "fonts/", "code.ttf"],
            "room.0.sign.0.font",
            "fonts/code.ttf",
        ),
        (
            Some([3.0, -2.0]),
            &["Choose next", "Up", "work/", "two.toml"],
            "room.0.goal.0.next",
            "two.toml",
        ),
        (None, &["Level settings", "Choose look", "flat"], "look", "./flat"),
        (None, &["Choose look", "default (built in)"], "look", "default"),
    ] {
        point.into_iter().for_each(|point| rig.click(point));
        for button in buttons {
            assert!(!rig.shows("notes.txt"));
            rig.press(button);
        }
        assert_eq!(rig.value(address), format!("{path:?}"));
        assert!(!rig.shows("ERROR") && !rig.shows("Cancel"), "{}", rig.text());
    }
    let text = rig.text().to_owned();
    rig.press("Choose font");
    assert!(rig.shows("fonts/") && !rig.shows("two.toml"));
    rig.key(Key::Escape);
    assert!(!rig.shows("fonts/") && rig.text() == text);
}

#[test]
fn save_as_goes_into_a_folder_replaces_nothing_and_keeps_the_paths_true() {
    let folder = furnished();
    let cat = fs::read(folder.path("work/art/cat.png")).unwrap();
    let mut rig = Rig::open(&folder);
    ["Save as", "art/"].into_iter().for_each(|button| rig.press(button));
    rig.type_in(Role::TextInput, "File name", "cat.png");
    rig.press("Save there");
    assert!(rig.shows("already there"));
    assert_eq!(fs::read(folder.path("work/art/cat.png")).unwrap(), cat);

    rig.type_in(Role::TextInput, "File name", "moved");
    rig.key(Key::Enter);
    let images = [0, 1].map(|sprite| rig.value(&format!("room.0.sprite.{sprite}.image")));
    assert_eq!(images, [r#""cat.png""#, r#""../rug.png""#]);
    assert!(rig.says_saved() && folder.text() == LEVEL);
    World::load(folder.path("work/art/moved.toml")).unwrap();
}

#[test]
fn a_part_goes_when_another_image_is_picked() {
    let folder = furnished();
    for (old, buttons, part) in [
        ("./rug.png", &["sofa.png"][..], ""),
        ("./rug.png", &["Choose image", "art/", "dog.png"], ""),
        ("./rug.png", &["./rug.png"], "[0, 0, 8, 8]"),
        ("moved.png", &["sofa.png"], "[0, 0, 8, 8]"),
    ] {
        let sprite = format!("'{old}', part = [0, 0, 8, 8]");
        folder.write("level.toml", LEVEL.replace("'./rug.png'", &sprite));
        let mut rig = Rig::open(&folder);
        rig.click([4.0, 2.0]);
        buttons.iter().for_each(|button| rig.press(button));
        assert_eq!(rig.value("room.0.sprite.1.part"), part, "{old} {buttons:?}");
        rig.command(Key::S);
    }
}

#[test]
fn a_new_item_lies_on_top_of_the_pictures() {
    let tiles = "tiles = [{ image = 'rug.png', tile = 1, at = [0, 0], cells = '0', layer = 2 }]";
    let folder = furnished();
    fs::write(folder.level(), format!("{LEVEL}{tiles}")).unwrap();
    let mut rig = Rig::open(&folder);
    rig.press("sofa.png");
    rig.click([0.0, 3.0]);
    rig.key(Key::C);
    rig.drag([0.0, -2.0], [1.0, -2.0]);
    let layers = ["sprite.2", "shape.1"].map(|item| rig.value(&format!("room.0.{item}.layer")));
    assert_eq!(layers, ["2", "3"]);
}
