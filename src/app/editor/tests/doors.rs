//! The Door tool's key.

use glam::DVec2;

use super::{Folder, edit, linked_rooms, rig::Rig};
use crate::app::editor::document::Document;
use crate::game::Game;
use crate::level::{ItemKind, write::Value};
use crate::property;

/// A room with a gap at x = -3, which a door is to fill.
const DIVIDED: &str = "[[room]]\nname = 'room'\nwall = [
  { points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true },
  { points = [[-3, 4], [-3, 1]] },
  { points = [[-3, -4], [-3, -1]] },
]\n";

fn add_door(document: &mut Document, room: usize, ends: [[f64; 2]; 2]) {
    let place = Value::table([("points", ends.map(DVec2::from)[..].into())]);
    let changes = document.now().add_new(room, ItemKind::Door, place, "").changes;
    edit(document, changes);
}

/// The room and the place of the level's only key of this name.
fn key(document: &Document, name: &str) -> (usize, DVec2) {
    let now = document.now();
    let rooms = now.world().objects.iter().enumerate();
    let all = rooms.flat_map(|(room, it)| it.pickups.iter().map(move |pickup| (room, pickup)));
    let keys: Vec<_> = all.filter(|(_, it)| it.key.as_deref() == Some(name)).collect();
    let [(room, key)] = keys[..] else { panic!("{}", document.text()) };
    (room, key.at)
}

#[test]
fn the_key_is_on_the_starts_side_whichever_way_the_door_is_drawn() {
    for (start, ends) in [(0.0, [1.0, -1.0]), (0.0, [-1.0, 1.0]), (-5.5, [1.0, -1.0])] {
        let folder = Folder::with(format!("player.at = [{start}, 0]\n{DIVIDED}"));
        let mut rig = Rig::open(&folder);
        rig.press("Door");
        rig.drag([-3.0, ends[0]], [-3.0, ends[1]]);
        let document = &rig.editor().state.document;
        let (mut game, (_, at)) = (Game::new(document.now().world().clone()), key(document, "key"));
        assert_eq!(at.x > -3.0, start > -3.0, "{at}");
        game.step(DVec2::ZERO).unwrap();
        assert_eq!(game.keys().count(), 0, "it is taken at the start");
        game.step(at - game.pose().at()).unwrap();
        assert_eq!(game.keys().count(), 1, "{at}");
    }
}

#[test]
fn the_key_is_clear_of_walls_and_solids_and_not_behind_a_slit() {
    property::run(20, |rng| {
        let solid = DVec2::new(-1.5, 0.0) + property::point(rng, 0.5);
        let (radius, slit) = (property::between(rng, 0.2, 0.9), property::between(rng, 0.0, 0.2));
        // The door is at the far side of a wall whose gap is narrower than the player.
        let fence =
            format!("{{ points = [[1, 4], [1, {slit}]] }}, {{ points = [[1, -4], [1, -{slit}]] }}");
        let is_fenced = rng.bool();
        let walls = if is_fenced {
            DIVIDED.replace("wall = [", &format!("wall = [{fence},"))
        } else {
            DIVIDED.into()
        };
        let shape =
            format!("shape = [{{ circle = {{ at = {solid}, radius = {radius} }}, solid = true }}]");
        let folder = Folder::with(format!("player.at = [5, 3]\n{walls}{shape}\n"));
        let mut document = folder.open();
        add_door(&mut document, 0, [[-3.0, 1.0], [-3.0, -1.0]]);
        let (_, at) = key(&document, "key");
        let west = if is_fenced { 1.0 } else { -3.0 };
        assert!(at.x > west + 0.2 && at.x < 5.8 && at.y.abs() < 3.8, "{at}");
        assert!(at.distance(solid) > radius + 0.2, "{at}");
    });
}

#[test]
fn the_key_of_a_door_in_a_doorway_is_in_the_room_before_it() {
    let folder = Folder::with(linked_rooms());
    let mut document = folder.open();
    add_door(&mut document, 1, [[-6.0, -1.0], [-6.0, 1.0]]);
    let (room, at) = key(&document, "key");
    assert!(room == 0 && at.abs().cmplt(DVec2::new(5.8, 3.8)).all(), "{room} {at}");
}

#[test]
fn a_door_that_would_shut_in_the_last_key_comes_with_its_own() {
    for (x, opener) in [(-5.0, "key"), (2.0, "brass")] {
        let folder =
            Folder::with(format!("{DIVIDED}pickup = [{{ at = [{x}, 2], key = 'brass' }}]"));
        let mut document = folder.open();
        add_door(&mut document, 0, [[-3.0, 1.0], [-3.0, -1.0]]);
        assert_eq!(document.now().texts_of(ItemKind::Door, "key")[0].1, opener);
        assert!(key(&document, opener).1.x > -3.0);
    }
}
