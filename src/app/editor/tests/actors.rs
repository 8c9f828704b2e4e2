//! Actors, their scripts and state, and the images of bodies.

use egui::{Key, Role, Shape};

use super::{Folder, TWO_ROOMS, rig::Rig};
use crate::world::World;

const ROOM: &str = "[[room]]
name = 'a'
wall = [{ points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true }]
";

fn with_actor(keys: &str) -> Folder {
    let folder = Folder::with(format!("{ROOM}[[room.actor]]\nat = [2, 2]\n{keys}\n"));
    folder.write("ai/bat.rhai", "fn tick() {}");
    folder.paint("bat.png", [255; 4]);
    folder
}

/// With the actor selected, and a window so tall that all of its keys show.
fn open(folder: &Folder) -> Rig {
    let mut rig = Rig::open(folder);
    rig.0.set_size(egui::vec2(1280.0, 1400.0));
    rig.settle();
    rig.click([2.0, 2.0]);
    rig
}

#[test]
fn an_actor_is_moved_and_copied_with_its_velocity_as_it_was() {
    let folder = with_actor("velocity = [3, 1]");
    let mut rig = open(&folder);
    rig.drag([2.0, 2.0], [-3.0, 1.0]);
    rig.command(Key::D);
    assert_eq!(rig.value("room.0.actor.0"), "{ at = [-3, 1], velocity = [3, 1] }");
    assert_eq!(rig.value("room.0.actor.1.velocity"), "[3, 1]");
    assert_eq!(rig.editor().state.now().game.actors().count(), 2);
    rig.key(Key::Delete);
    assert_eq!(rig.editor().state.now().game.actors().count(), 1);
}

#[test]
fn the_plan_shows_a_velocity_and_names_a_template() {
    let folder = with_actor("velocity = [-4, 1]\nname = 'shot'\ntemplate = true");
    let mut rig = Rig::open(&folder);
    let tip = rig.editor().plan.camera.in_window([-2.0, 3.0].into());
    let shapes = || rig.0.output().shapes.iter().map(|it| &it.shape);
    assert!(shapes().any(
        |it| matches!(it, Shape::LineSegment { points, .. } if points[1].distance(tip) < 0.5)
    ));
    assert!(
        shapes().any(|it| matches!(it, Shape::Text(it) if it.galley.text() == "shot (template)"))
    );
}

#[test]
fn scripts_are_chosen_added_typed_and_left_out() {
    let folder = with_actor("");
    let mut rig = open(&folder);
    for (buttons, scripts) in [
        (&["Choose script", "chase (built in)"][..], r#""chase""#),
        (&["Add a script", "ai/", "bat.rhai"], r#"["chase", "ai/bat.rhai"]"#),
        (&["Add a script", "hazard (built in)"], r#"["chase", "ai/bat.rhai", "hazard"]"#),
        (&["Choose script 1", "patrol (built in)"], r#"["patrol", "ai/bat.rhai", "hazard"]"#),
        (&["Leave out script 2"], r#"["patrol", "hazard"]"#),
    ] {
        buttons.iter().for_each(|button| rig.press(button));
        assert_eq!(rig.value("room.0.actor.0.script"), scripts);
    }
    rig.type_in(Role::TextInput, "script 2", "lever");
    rig.key(Key::Enter);
    assert_eq!(rig.value("room.0.actor.0.script"), r#"["patrol", "lever"]"#);
    ["Level settings", "Choose script", "ai/", "bat.rhai"].iter().for_each(|it| rig.press(it));
    assert_eq!(rig.value("script"), r#""ai/bat.rhai""#);
    assert!(rig.shows("No errors or warnings"), "{}", rig.text());
}

#[test]
fn a_state_is_typed_whole_or_entry_by_entry() {
    for keys in ["state = { old = 1 }", "[room.actor.state]\nold = 1"] {
        let folder = with_actor(keys);
        let mut rig = open(&folder);
        for (field, text) in [("state", "{ hp = 3, stops = [[1, 2]] }"), ("hp", "'many'")] {
            rig.type_in(Role::TextInput, field, text);
            rig.key(Key::Enter);
        }
        assert_eq!(rig.value("room.0.actor.0.state"), r#"{ hp = "many", stops = [[1, 2]] }"#);
        rig.press("Leave out stops");
        assert_eq!(rig.value("room.0.actor.0.state"), r#"{ hp = "many" }"#);
    }
}

#[test]
fn the_keys_about_an_image_come_and_go_with_it_on_each_kind_of_body() {
    for (text, body) in [
        (format!("player.at = [2, 2]\n{ROOM}"), "player"),
        (format!("{ROOM}actor = [{{ at = [2, 2] }}]"), "room.0.actor.0"),
        (format!("{ROOM}ball = [{{ at = [2, 2] }}]"), "room.0.ball.0"),
        (format!("{ROOM}pickup = [{{ at = [2, 2] }}]"), "room.0.pickup.0"),
    ] {
        let folder = with_actor("");
        folder.write("level.toml", text);
        let mut rig = open(&folder);
        assert!(!rig.shows("frames"));
        rig.press("bat.png");
        rig.type_in(Role::TextInput, "frames", "[4, 2]");
        rig.key(Key::Enter);
        assert_eq!(rig.value(body), r#"{ at = [2, 2], image = "bat.png", frames = [4, 2] }"#);
        rig.press("Leave out image");
        assert_eq!(rig.value(body), "{ at = [2, 2] }");
    }
}

#[test]
fn save_as_keeps_the_paths_of_scripts_true_and_built_in_names_as_they_are() {
    let folder = with_actor("script = ['chase', 'ai/bat.rhai']\nimage = 'bat.png'");
    folder.write("level.toml", format!("script = 'ai/bat.rhai'\n{}", folder.text()));
    let (mut document, moved) = (folder.open(), folder.path("work/ai/moved.toml"));
    document.save_as(&moved).unwrap();
    let value = |path| document.now().tree.value(&super::at(path)).unwrap().to_string();
    assert_eq!(value("script"), r#""bat.rhai""#);
    assert_eq!(value("room.0.actor.0.script"), r#"["chase", "bat.rhai"]"#);
    World::load(moved).unwrap();
}

#[test]
fn the_problems_follow_a_script_as_it_is_saved_and_give_its_line() {
    let folder = with_actor("script = ['chase', 'ai/bat.rhai']");
    let mut rig = Rig::open(&folder);
    folder.write("ai/bat.rhai", "fn tick() {\n    let = 1;\n}");
    rig.wait_until(|rig| rig.shows("Line 6, in ai/bat.rhai:2:"));
    folder.write("ai/bat.rhai", "fn tick() {}");
    rig.wait_until(|rig| rig.shows("No errors or warnings"));
}

#[test]
fn no_script_runs_so_the_level_shows_as_it_is_written() {
    let folder = Folder::with(format!("script = 'start.rhai'\n{TWO_ROOMS}"));
    folder.write("start.rhai", "fn start() { spawn(player.place); loop {} }");
    let now = folder.open().now();
    assert!(now.game.script_fault().is_none() && now.game.actors().count() == 0);
    let played = crate::game::Game::new(now.world().clone());
    assert!(played.script_fault().is_some());
    assert_eq!(played.actors().count(), 1, "{:?}", played.script_fault());
}
