//! Keys and the mouse as a game's buttons.

use egui::pos2;
use glam::{DVec2, dvec2};

use super::*;

/// It names no button.
const ECHO: &str = "fn press(b) { counter(b, 1); } fn release(b) { counter(b, 0); }";
const SPOT: Pos2 = pos2(500.0, 250.0);

fn naming(buttons: &str) -> String {
    format!("{ECHO} const NAMED = [{buttons}];")
}

#[test]
fn each_key_is_its_button_by_its_place() {
    let (mut rig, _folder) = Rig::scripted(ECHO, "");
    for (letter, place, name) in [
        (Key::Space, Key::Space, "fire"),
        (Key::E, Key::E, "use"),
        (Key::Enter, Key::Enter, "use"),
        (Key::A, Key::Q, "alt"),
        (Key::Num1, Key::Num1, "1"),
        (Key::Num9, Key::Num9, "9"),
    ] {
        for is_down in [true, false] {
            rig.frame([key_at(letter, place, is_down)]);
            rig.settle();
            assert_eq!(rig.counter(name), Some(is_down.into()), "{name}");
        }
    }
}

#[test]
fn the_quickest_tap_is_held_for_one_tick() {
    let script = r#"fn start() { state.n = 0; }
        fn tick() { if held("fire") { state.n += 1; counter("held", state.n); } }"#;
    let (mut rig, _folder) = Rig::scripted(script, "");
    rig.frames_a_second = 144.0;
    (0..3).for_each(|_| rig.strike(Key::Space));
    assert_eq!(rig.counter("held"), Some(3.0));
}

#[test]
fn a_key_or_the_mouse_gives_up_its_job_only_to_a_game_that_names_it() {
    for is_named in [false, true] {
        let script = naming(if is_named { r#""click", "right-click", "6""# } else { "" });
        let (mut rig, _folder) = Rig::scripted(&script, "");
        rig.click(PointerButton::Primary, SPOT);
        rig.click(PointerButton::Secondary, SPOT);
        assert_eq!(rig.game().pointer().round(), dvec2(2.0, 1.0));
        // AZERTY has its minus there.
        rig.frame([true, false].map(|it| key_at(Key::Minus, Key::Num6, it)));
        rig.settle();
        let jobs = [rig.eye().at() != DVec2::ZERO, rig.says("1 of 3"), rig.scene().view != 12.0];
        assert_eq!(jobs, [!is_named; 3]);
        assert_eq!(
            ["click", "right-click", "6"].map(|it| rig.counter(it).is_some()),
            [is_named; 3]
        );
    }
}

#[test]
fn a_click_on_a_panel_is_not_the_games() {
    let (mut rig, _folder) = Rig::scripted(&naming(r#""click""#), "");
    rig.tap(Key::I);
    rig.click_on("Mirrored");
    assert_eq!(rig.counter("click"), None);
}

#[test]
fn space_leaves_a_playtest_unless_it_fires_and_f5_always_does() {
    for (buttons, leaves) in [("", Key::Space), (r#""fire""#, Key::F5)] {
        let (_, folder) = Rig::scripted(&naming(buttons), "");
        let mut rig = Rig::playtest(World::load(folder.path("level.toml")).unwrap());
        if leaves == Key::F5 {
            rig.tap(Key::Space);
            assert_eq!(rig.counter("fire"), Some(0.0));
        }
        rig.frame([key(leaves, true)]);
        assert!(rig.shell.is_closed());
    }
}

#[test]
fn losing_the_focus_or_being_covered_releases_every_button() {
    let (mut rig, _folder) = Rig::scripted(ECHO, "");
    for way in [None, Some(Key::H), Some(Key::F4)] {
        rig.frame([key(Key::Space, true), key(Key::Q, true)]);
        rig.settle();
        assert!(rig.game().is_held("fire") && rig.game().is_held("alt"));
        match way {
            None => rig.frame([Event::WindowFocused(false)]),
            Some(cover) => [cover, Key::Escape].into_iter().for_each(|it| rig.tap(it)),
        }
        rig.settle();
        assert_eq!([rig.counter("fire"), rig.counter("alt")], [Some(0.0); 2], "{way:?}");
        rig.frame([key(Key::Space, false), key(Key::Q, false)]);
    }
}

#[test]
fn the_greeting_and_the_help_list_the_buttons_that_are_named() {
    let (mut rig, _folder) = Rig::scripted(&naming(r#""fire", "click", "2""#), "");
    for _ in 0..2 {
        let has = |word: &str| rig.labels.iter().any(|it| it.0 == word);
        assert_eq!(
            ["Space", "fire", "click", "2", "use"].map(has),
            [true, true, true, true, false]
        );
        rig.tap(Key::H);
        assert!(!rig.says("Double-click"));
    }
}

#[test]
fn a_button_that_is_held_stays_so_through_a_restart() {
    let (mut rig, _folder) = Rig::scripted(ECHO, "");
    rig.frame([key_at(Key::Space, Key::Space, true)]);
    rig.strike(Key::R);
    rig.settle();
    assert_eq!(rig.counter("fire"), Some(1.0));
}
