//! What scripts show and change in the window, and saving them while it plays.

use egui::pos2;

use super::reload::until;
use super::*;

fn counting(by: &str) -> String {
    format!(
        "fn start() {{ state.n = 0; }}\nfn press(b) {{ state.n += {by}; counter(\"n\", state.n); }}"
    )
}

/// Saves, and waits until that has been taken up.
fn save(rig: &mut Rig, folder: &Folder, script: &str) {
    rig.shell.host.notices.clear();
    rig.frame([]);
    folder.save("main.rhai", script);
    until(rig, |rig| rig.says("reloaded"));
}

#[test]
fn counters_and_what_is_said_show_even_with_the_greeting() {
    let script = r#"fn start() { counter("Lives", 3); counter("Time", 1.257); say("Run!", 1); }"#;
    let (mut rig, _folder) = Rig::scripted(script, "");
    for words in ["Lives 3", "Time 1.26", "Run!", "walk"] {
        assert!(rig.labels.iter().any(|it| it.0 == words), "{words}");
    }
    rig.settle();
    assert!(!rig.says("Run!"));
}

#[test]
fn a_saved_script_goes_on_with_its_state_and_a_restart_has_the_newest() {
    let (mut rig, folder) = Rig::scripted(&counting("1"), "");
    rig.tap(Key::E);
    for (by, sum) in [("10", 11.0), ("1", 12.0), ("100", 112.0)] {
        save(&mut rig, &folder, &counting(by));
        rig.tap(Key::E);
        assert_eq!(rig.counter("n"), Some(sum));
    }
    assert!(rig.written_walk().is_err());

    folder.save("main.rhai", &counting("+ )"));
    until(&mut rig, |rig| rig.says("main.rhai:2"));
    [Key::R, Key::E].into_iter().for_each(|it| rig.tap(it));
    assert!(rig.counter("n") == Some(100.0) && rig.written_walk().is_ok());
}

#[test]
fn a_script_that_fails_shows_its_line_and_the_last_good_version_goes_on() {
    let (mut rig, folder) = Rig::scripted(&counting("1"), "");
    save(&mut rig, &folder, &counting("missing()"));
    rig.tap(Key::E);
    rig.assert_says("main.rhai:2");
    rig.tap(Key::E);
    rig.hold(Key::D, 0.5);
    assert!(rig.counter("n") == Some(1.0) && (rig.eye().at().x - 2.0).abs() < 1e-9);
    save(&mut rig, &folder, &counting("2"));
    assert!(!rig.says("main.rhai"));
}

#[test]
fn a_fault_at_the_start_shows_before_any_tick() {
    let (rig, _folder) = Rig::scripted("fn start() { throw \"oh no\"; }", "");
    rig.assert_says("oh no");
}

#[test]
fn a_playtest_reloads_its_scripts() {
    let (_, folder) = Rig::scripted(&counting("1"), "");
    let mut rig = Rig::playtest(World::load(folder.path("level.toml")).unwrap());
    rig.tap(Key::E);
    save(&mut rig, &folder, &counting("10"));
    for (which, sum) in [(Key::X, 11.0), (Key::R, 10.0)] {
        [which, Key::E].into_iter().for_each(|it| rig.tap(it));
        assert_eq!(rig.counter("n"), Some(sum));
    }
}

#[test]
fn the_image_of_any_body_reloads() {
    let folder = Folder::new();
    let paint = |name: &str, red| {
        let image = Image::from_rgba(1, 1, vec![red, 0, 0, 255]).unwrap();
        image.save(folder.path(&format!("{name}.png"))).unwrap();
    };
    let kinds = ["player", "actor", "ball", "pickup"];
    kinds.into_iter().for_each(|it| paint(it, 0));
    let item = |(x, kind)| format!("{kind} = [{{ at = [{x}, 2], image = '{kind}.png' }}]\n");
    let items = String::from_iter(kinds.into_iter().enumerate().skip(1).map(item));
    let level = format!("player.image = 'player.png'\n[[room]]\nname = 'r'\n{items}");
    let mut rig = Rig::playing(&folder.save("level.toml", &level));
    for kind in kinds {
        let before = rig.game().world().id;
        paint(kind, 255);
        until(&mut rig, |rig| rig.game().world().id != before);
    }
}

#[test]
fn a_scripts_restart_clears_the_trail_and_the_goal_and_does_not_greet_again() {
    let script = r#"fn press(b) { if b == "use" { win() } else { restart() } }"#;
    let (mut rig, _folder) = Rig::scripted(script, "");
    rig.hold(Key::D, 2.1);
    [Key::T, Key::E].into_iter().for_each(|it| rig.tap(it));
    assert!(rig.says("Goal reached") && !rig.scene().drawables.is_empty());
    rig.tap(Key::Q);
    assert!(!rig.says("Goal reached") && !rig.says("walk") && rig.scene().drawables.is_empty());
    assert!(rig.written_walk().unwrap().contains("press use"));
}

#[test]
fn a_script_leads_to_another_level() {
    let (mut rig, folder) = Rig::scripted(r#"fn press(b) { go_to("next.toml") }"#, "");
    folder.save("next.toml", "[[room]]\nname = 'next'");
    rig.tap(Key::E);
    rig.run_for(1.5);
    assert_eq!(rig.room(), "next");
}

/// A wall with a gap of two portals, which `use` links and `alt` takes away.
fn rewired() -> (Rig, Folder) {
    let script = r#"fn press(b) {
        if b == "use" { link("a", "b") } else { remove_portal("a"); remove_portal("b") }
    }"#;
    let portals = "wall = [{ points = [[3, -4], [3, 4]] }]
        portal = [{ name = 'a', points = [[1, -1], [1, 1]] }, { name = 'b', points = [[5, -1], [5, 1]] }]";
    Rig::scripted(script, portals)
}

#[test]
fn the_tools_follow_portals_that_change_and_a_restart_brings_the_old_ones_back() {
    let (mut rig, _folder) = rewired();
    [Key::U, Key::B, Key::M].into_iter().for_each(|it| rig.tap(it));
    rig.frame([Event::PointerMoved(pos2(400.0 + 50.0 * 1.5, 300.0))]);
    rig.settle();
    let texts = |rig: &Rig| {
        Vec::from_iter(
            rig.labels.iter().map(|it| it.0.clone()).filter(|it| it.contains("The beam")),
        )
    };
    let is_straight = |rig: &Rig| rig.labels.iter().any(|it| it.0 == "1.5");
    let unlinked = texts(&rig);
    assert!(!is_straight(&rig) && !unlinked.is_empty());
    for which in [Key::E, Key::Q] {
        rig.tap(which);
        assert!(is_straight(&rig) && texts(&rig) != unlinked, "{which:?}");
    }
    rig.tap(Key::R);
    assert!(!is_straight(&rig) && texts(&rig) == unlinked);
}

#[test]
fn a_walk_to_a_place_finds_its_way_again_when_portals_change() {
    let (mut rig, _folder) = rewired();
    rig.frames_a_second = 20.0;
    rig.tap(Key::E);
    let at = pos2(400.0 + 50.0 * 3.0, 300.0);
    rig.frame([Event::PointerMoved(at)]);
    for pressed in [true, false, true, false] {
        rig.frame([button(PointerButton::Primary, at, pressed)]);
    }
    rig.tap(Key::Q);
    assert!(rig.eye().at().abs_diff_eq([7.0, 0.0].into(), 0.01), "{:?}", rig.eye());
}
