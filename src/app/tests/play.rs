use egui::pos2;
use glam::DVec2;

use super::*;

fn two_rooms() -> (Rig, Folder) {
    let folder = Folder::new();
    (Rig::playing(&folder.save("two.toml", TWO_ROOMS)), folder)
}

/// How far the eye has come along x, in view units.
fn way_east(rig: &mut Rig) -> f64 {
    if rig.room() == "near" { rig.eye().at().x } else { 1.0 + 2.0 * rig.eye().at().x }
}

#[test]
fn frames_at_any_rate_move_evenly_through_a_portal() {
    let (mut rig, _folder) = two_rooms();
    for rate in [144.0, 60.0, 59.94, 25.0, 7.0] {
        rig.tap(Key::R);
        rig.frames_a_second = rate;
        rig.frame([key(Key::D, true)]);
        let mut before = way_east(&mut rig);
        while before < 2.0 {
            rig.frame([]);
            let now = way_east(&mut rig);
            assert!((now - before - 4.0 / rate).abs() < 1e-9, "{before} to {now} at {rate} Hz");
            before = now;
        }
        assert_eq!(rig.room(), "far");
        rig.frame([key(Key::D, false)]);
    }
}

#[test]
fn time_at_rest_or_in_a_stall_is_not_walked() {
    let (mut rig, _folder) = two_rooms();
    rig.time += 100.0;
    rig.frame([key(Key::W, true)]);
    assert!((rig.eye().at().y - 4.0 / 60.0).abs() < 1e-9);
    rig.time += 100.0;
    rig.frame([]);
    assert!((rig.eye().at().y - 4.0 / 60.0 - 1.0).abs() < 1e-9);
}

#[test]
fn walking_goes_by_a_keys_place_and_commands_by_its_letter() {
    let (mut rig, _folder) = two_rooms();
    // AZERTY's Z and Q, its W, and Colemak's R, which is in the place of S.
    for (letter, place, way) in [
        (Key::Z, Key::W, DVec2::Y),
        (Key::Q, Key::A, DVec2::NEG_X),
        (Key::W, Key::Z, DVec2::ZERO),
        (Key::R, Key::S, DVec2::NEG_Y),
        (Key::ArrowRight, Key::ArrowRight, DVec2::X),
    ] {
        let before = rig.eye().at();
        rig.frame([key_at(letter, place, true), key_at(letter, place, false)]);
        rig.settle();
        assert!((rig.eye().at() - before).abs_diff_eq(way * 4.0 / 60.0, 1e-9), "{letter:?}");
    }
    rig.frame([key_at(Key::H, Key::J, true)]);
    rig.settle();
    rig.assert_says("This help");
}

#[test]
fn a_diagonal_is_no_faster_and_shift_is_twice_as_fast() {
    let (mut rig, _folder) = two_rooms();
    rig.frame([key(Key::A, true), key(Key::W, true), key(Key::ArrowUp, true)]);
    let step = DVec2::new(-1.0, 1.0).normalize() * 4.0 / 60.0;
    assert!(rig.eye().at().abs_diff_eq(step, 1e-9));
    rig.frame([Event::ModifiersChanged(Modifiers::SHIFT)]);
    assert!(rig.eye().at().abs_diff_eq(3.0 * step, 1e-9));
}

#[test]
fn losing_the_focus_stops_the_player() {
    let (mut rig, _folder) = two_rooms();
    let pointer = pos2(400.0, 100.0);
    rig.frame([Event::PointerMoved(pointer)]);
    for press in [key(Key::W, true), button(PointerButton::Primary, pointer, true)] {
        let start = rig.eye();
        rig.frame([press]);
        rig.run_for(0.1);
        rig.frame([Event::WindowFocused(false)]);
        rig.settle();
        let stopped = rig.eye();
        rig.frame([Event::WindowFocused(true)]);
        rig.run_for(0.1);
        assert!(stopped != start && rig.eye() == stopped);
    }
}

#[test]
fn the_held_button_walks_toward_the_pointer() {
    let (mut rig, _folder) = two_rooms();
    let pointer = pos2(400.0 - 120.0, 300.0 - 160.0);
    rig.frame([Event::PointerMoved(pointer)]);
    rig.frame([button(PointerButton::Primary, pointer, true)]);
    rig.run_for(0.5 - 1.0 / 60.0);
    rig.frame([button(PointerButton::Primary, pointer, false)]);
    rig.settle();
    assert!(rig.eye().at().abs_diff_eq(DVec2::new(-1.2, 1.6), 1e-6), "{:?}", rig.eye());
}

#[test]
fn the_wheel_and_the_keys_zoom_within_limits_until_a_restart() {
    let (mut rig, _folder) = two_rooms();
    let wheel = |points| Event::MouseWheel {
        unit: egui::MouseWheelUnit::Point,
        delta: vec2(0.0, points),
        phase: egui::TouchPhase::Move,
        source: egui::MouseWheelSource::Trackpad,
        modifiers: Modifiers::NONE,
    };
    rig.tap(Key::Minus);
    assert_eq!(rig.scene().view, 15.0);
    rig.frame([Event::PointerMoved(pos2(400.0, 100.0))]);
    for (points, view) in [(1e4, 12.0 / 16.0), (-1e4, 12.0 * 16.0)] {
        rig.frame([wheel(points)]);
        rig.settle();
        assert_eq!(rig.scene().view, view);
    }
    rig.tap(Key::R);
    assert_eq!(rig.scene().view, 12.0);
}

#[test]
fn at_rest_no_frame_is_asked_for_whatever_is_shown() {
    let (mut rig, _folder) = two_rooms();
    rig.hold(Key::D, 0.5);
    for tool in [Key::T, Key::B, Key::U, Key::C, Key::I, Key::M, Key::O, Key::F3, Key::H] {
        rig.tap(tool);
    }
    rig.time += 60.0;
    rig.settle();
    // A software driver has one more frame to draw after a pause.
    rig.time += 1.0;
    rig.frame([]);
    assert!(!rig.shell.host.context.has_requested_repaint());
}

#[test]
fn a_look_that_reads_the_clock_keeps_the_frames_coming() {
    let folder = Folder::new();
    let look = "fn surface(s: Surface) -> vec4f { return vec4f(sin(frame.time)); }";
    let mut rig = Rig::playing(&folder.save("game/a.toml", TWO_ROOMS));
    folder.save("game/pulse/surface.wgsl", look);
    let level = folder.save("game/b.toml", &TWO_ROOMS.replace("flat", "pulse"));
    rig.shell.screens =
        crate::app::playing(&level, &Default::default(), Default::default()).unwrap();
    rig.time += 60.0;
    rig.run_for(0.5);
    assert!(rig.shell.host.context.requested_repaint_last_pass());
    assert!((rig.scene().time - 29.0 / 60.0).abs() < 1e-9);
}

#[test]
fn portals_are_outlined_only_when_asked() {
    let (mut rig, _folder) = two_rooms();
    for expected in [false, true, false] {
        assert_eq!(rig.scene().highlight_portals, expected);
        rig.tap(Key::O);
    }
}

#[test]
fn the_look_key_goes_round_the_looks() {
    let (mut rig, _folder) = two_rooms();
    for look in
        crate::render::Look::BUILT_IN.into_iter().filter(|&look| look != "flat").chain(["flat"])
    {
        rig.frame([key(Key::L, true), key(Key::L, false)]);
        rig.run_for(0.05);
        rig.assert_says(&format!("Look: {look}"));
    }
}

#[test]
fn the_statistics_give_the_renderers_figures() {
    let (mut rig, _folder) = two_rooms();
    rig.shell.host.frame_ms = 12.34;
    rig.tap(Key::F3);
    let draws = rig.shell.host.renderer.last_stats().draw_calls;
    rig.assert_says(&format!("frame    12.3 ms\nviews       2\ndraws {draws:7}"));
}

#[test]
fn either_key_asks_for_the_full_screen() {
    let (mut rig, _folder) = two_rooms();
    rig.commands.clear();
    rig.tap(Key::F);
    rig.tap(Key::F11);
    assert_eq!(rig.commands, vec![ViewportCommand::Fullscreen(true); 2]);
}

#[test]
fn a_line_of_the_help_does_what_it_says_and_escape_only_closes_it() {
    let (mut rig, _folder) = two_rooms();
    rig.tap(Key::F1);
    rig.click_on("Outline the portals");
    rig.tap(Key::Escape);
    assert!(!rig.says("This help"));
    assert!(rig.scene().highlight_portals);
    assert_eq!(rig.eye().at(), DVec2::ZERO);
}

#[test]
fn the_readout_and_the_triangle_are_written_out() {
    let (mut rig, _folder) = two_rooms();
    rig.hold(Key::D, 0.5);
    rig.tap(Key::I);
    rig.assert_says("× 2");
    rig.tap(Key::R);
    rig.tap(Key::C);
    rig.click(PointerButton::Secondary, pos2(300.0, 300.0));
    rig.assert_says("2 of 3");
    rig.click(PointerButton::Secondary, pos2(400.0, 200.0));
    for words in ["90.0°", "45.0°", "= 180.0°"] {
        rig.assert_says(words);
    }
    rig.tap(Key::X);
    assert!(!rig.says("180.0°") && rig.scene().drawables.is_empty());
}

#[test]
fn clicks_that_come_in_one_frame_each_put_their_own_corner() {
    let (mut rig, _folder) = two_rooms();
    let click = |at| [true, false].map(|pressed| button(PointerButton::Secondary, at, pressed));
    rig.frame([Event::PointerMoved(pos2(300.0, 300.0))]);
    rig.frame([pos2(300.0, 300.0), pos2(300.0, 180.0), pos2(390.0, 300.0)].map(click).concat());
    rig.settle();
    ["90.0°", "36.9°", "53.1°"].iter().for_each(|words| rig.assert_says(words));
}

#[test]
fn next_and_previous_go_round_a_game_and_past_a_faulty_level() {
    let folder = Folder::new();
    for name in ["a", "c"] {
        folder.save(&format!("game/{name}.toml"), &format!("[[room]]\nname = '{name}'"));
    }
    folder.save("game/b.toml", "nonsense");
    let mut rig = Rig::playing(&folder.path("game"));
    for (key, room, is_faulty) in
        [(Key::P, "c", false), (Key::N, "a", false), (Key::N, "a", true), (Key::N, "c", false)]
    {
        rig.tap(key);
        assert_eq!((rig.room().as_str(), rig.says("b.toml:1")), (room, is_faulty));
    }
}

#[test]
fn a_held_key_pushes_a_ball_its_own_way_from_off_centre() {
    let level = World::parse("[[room]]\nname = 'r'\nball = [{ at = [2, 0.25] }]");
    let mut rig = Rig::playtest(level.unwrap());
    rig.hold(Key::D, 2.0);
    let ball = rig.game().balls().next().unwrap().at();
    assert!(ball.x > 8.0 && (ball.y - 0.25).abs() < 1e-3, "{ball}");
}
