//! What an edit does beyond its own value.

use glam::DVec2;

use super::{Folder, at, edit, linked_rooms};
use crate::app::editor::document::{Document, Geometry, Subject};
use crate::app::editor::tools::{BUILDING, OBJECTS, Tool, Work};
use crate::level::{ItemKind, write::Value};

fn set(document: &mut Document, path: &str, text: &str) {
    let changes = document.now().set(&at(path), Some(text.into())).unwrap();
    edit(document, changes);
}

fn text(document: &Document, path: &str) -> String {
    document.now().tree.value(&at(path)).unwrap().as_str().unwrap().to_owned()
}

fn errors(document: &Document) -> usize {
    document.now().findings.iter().filter(|finding| finding.diagnostic.is_error()).count()
}

#[test]
fn links_and_the_start_follow_a_rename() {
    let folder = Folder::with(linked_rooms().replace("[player]", "[player]\nroom = 'hall'"));
    let mut document = folder.open();
    set(&mut document, "room.1.name", "attic");
    set(&mut document, "room.0.portal.0.name", "gate");
    let names = ["link.0.from", "link.0.to", "player.room"].map(|path| text(&document, path));
    assert_eq!(names, ["gate.left", "attic/west.right", "attic"]);
    assert_eq!(errors(&document), 0);
}

#[test]
fn a_name_that_is_taken_or_malformed_is_refused() {
    let now = Folder::with(linked_rooms()).open().now();
    let refusal =
        |name: &str| now.set(&at("room.1.name"), Some(name.into())).unwrap_err().to_string();
    assert!(refusal("yard").contains("already a room named `yard`"));
    assert!(refusal("great hall").contains("letters, digits"));
}

#[test]
fn a_bare_name_that_a_copy_makes_ambiguous_gets_its_room() {
    let folder = Folder::with(linked_rooms());
    let mut document = folder.open();
    let changes = document.now().copy_room(0);
    edit(&mut document, changes);
    assert_eq!(text(&document, "link.0.from"), "yard/east.left");
    assert_eq!(errors(&document), 0);
}

#[test]
fn a_link_goes_with_its_portal_or_room_and_comes_back_with_it() {
    for gone in [Subject::Room(1), Subject::Item { room: 0, kind: ItemKind::Portal, index: 0 }] {
        let folder = Folder::with(linked_rooms());
        let mut document = folder.open();
        let changes = document.now().delete(&[gone]).unwrap();
        edit(&mut document, changes);
        assert!(!document.text().contains("[[link]]"));
        assert_eq!(errors(&document), 0);
        document.undo().unwrap();
        assert_eq!(document.text(), linked_rooms());
    }
}

#[test]
fn the_first_door_comes_with_a_key_and_follows_its_name() {
    let folder = Folder::with(linked_rooms());
    let mut document = folder.open();
    let place = Value::table([("points", [DVec2::ZERO, DVec2::X][..].into())]);
    let changes = document.now().add_new(0, ItemKind::Door, place, "").changes;
    edit(&mut document, changes);
    set(&mut document, "room.0.pickup.0.key", "brass");
    assert_eq!(text(&document, "room.0.door.0.key"), "brass");
    assert_eq!(errors(&document), 0);
}

#[test]
fn every_kind_of_item_has_a_tool_and_takes_its_size_from_the_format() {
    // A grid of tiles is typed or imported.
    for &kind in ItemKind::ALL.iter().filter(|&&kind| kind != ItemKind::Tiles) {
        let draws = |tool: &Tool| matches!(tool.work, Work::Draw(own, _) if own == kind);
        assert!(BUILDING.iter().chain(&OBJECTS).any(draws), "{kind:?}");
    }
    let pickup = Geometry::of(ItemKind::Pickup, &Value::table([("at", DVec2::ZERO.into())]));
    assert_eq!(pickup.unwrap().bounds().max, DVec2::splat(0.2));
}
