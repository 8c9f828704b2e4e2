//! The panel of a look's sliders and clock.

use super::reload::until;
use super::*;

const SETTINGS: &str = "\u{feff}interface = 2\r\n[params]\r\n\
    red.range = [0, 1]\r\ngreen = false\r\nred.value = 0.2 # mine\r\nstep = 1\r\n";
const SURFACE: &str = "fn surface(s: Surface) -> vec4f {
    var x = 0.0;
    while x < 1.0 { x += params.step; }
    return vec4f(params.red, f32(params.green), frame.time / 100.0, 1.0);
}";

fn with_panel() -> (Folder, Rig) {
    let folder = Folder::new();
    folder.save("mine/look.toml", SETTINGS);
    folder.save("mine/surface.wgsl", SURFACE);
    let level = folder.save("two.toml", &TWO_ROOMS.replace("flat", "still"));
    folder.save("still/look.toml", "");
    let mut rig = Rig::playing(&level);
    rig.frame([key(Key::K, true), key(Key::K, false)]);
    rig.run_for(0.1);
    rig.click_on("Pause");
    folder.save("two.toml", &TWO_ROOMS.replace("flat", "mine"));
    until(&mut rig, |rig| rig.says("green"));
    rig.settle();
    (folder, rig)
}

/// Of the floor, away from every panel.
fn floor(rig: &Rig) -> [u8; 4] {
    rig.picture().pixel(2, 40)
}

/// Clicks so far along the widget that is beside a label.
fn click_beside(rig: &mut Rig, label: &str, points: f32) {
    let all = |words| rig.labels.iter().filter(move |(text, _)| text == words).map(|it| it.1);
    let place = |words| all(words).min_by(|a, b| a.left().total_cmp(&b.left())).expect(words);
    let left = rig.labels.iter().map(|it| it.1).filter(|it| it.left() > place(label).right());
    let row = left.filter(|it| it.y_range().contains(place(label).center().y));
    let widget = row.min_by(|a, b| a.left().total_cmp(&b.left())).expect("a widget");
    rig.click(PointerButton::Primary, widget.left_center() + vec2(points, 0.0));
}

#[test]
fn sliders_change_the_picture_and_save_only_their_own_values() {
    let (folder, mut rig) = with_panel();
    assert_eq!(floor(&rig)[..2], [51, 0]);
    click_beside(&mut rig, "red", 99.0);
    click_beside(&mut rig, "green", 5.0);
    assert_eq!(floor(&rig)[..2], [255, 255]);
    assert_eq!(rig.eye().at(), glam::DVec2::ZERO, "a click on the panel is no step");

    // They outlast the panel, which Esc closes, and a round of the other looks.
    rig.tap(Key::Escape);
    assert!(!rig.says("green"));
    (0..=crate::render::Look::BUILT_IN.len()).for_each(|_| rig.tap(Key::L));
    rig.tap(Key::K);
    assert_eq!(floor(&rig)[..2], [255, 255]);

    // They outlast a saved shader too, and a line added to the settings meanwhile is kept.
    let edited = SETTINGS.replace("[params]", "# New.\r\n[params]");
    folder.save("mine/look.toml", &edited);
    folder.save("mine/surface.wgsl", &SURFACE.replace("frame.time / 100.0", "1.0"));
    until(&mut rig, |rig| floor(rig) == [255; 4]);
    rig.click_on("Save");
    let saved = edited.replace("0.2", "1").replace("false", "true");
    assert_eq!(fs::read_to_string(folder.path("mine/look.toml")).unwrap(), saved);

    folder.save("mine/look.toml", &saved.replace("value = 1", "value = 0.4"));
    until(&mut rig, |rig| floor(rig)[0] == 102);
    click_beside(&mut rig, "red", 1.0);
    assert_eq!(floor(&rig)[0], 0);
    rig.click_on("Revert");
    assert_eq!(floor(&rig)[0], 102);
}

#[test]
fn the_clock_can_be_stopped_and_set() {
    let (_folder, mut rig) = with_panel();
    let stopped = rig.scene().time;
    rig.run_for(0.5);
    assert_eq!(rig.scene().time, stopped);
    click_beside(&mut rig, "Play", 99.0);
    assert_eq!((rig.scene().time, floor(&rig)[2] / 2), (30.0, 38));
    let play = rig.labels.iter().find(|(text, _)| text == "Play").unwrap().1.center();
    rig.frame([Event::PointerMoved(play), button(PointerButton::Primary, play, true)]);
    rig.frame([button(PointerButton::Primary, play, false)]);
    rig.run_for(0.5);
    assert!((rig.scene().time - 30.5).abs() < 0.02);
}

#[test]
fn a_slider_that_makes_a_loop_endless_can_be_moved_back() {
    let (_folder, mut rig) = with_panel();
    click_beside(&mut rig, "step", 1.0);
    rig.assert_says("surface.wgsl:3:5");
    assert_eq!(floor(&rig)[..2], [51, 0], "the last good picture stays");
    click_beside(&mut rig, "step", 50.0);
    assert!(!rig.says("surface.wgsl"));
}

#[test]
fn a_loop_that_stops_ending_during_play_gives_way_to_the_default_look() {
    let (folder, mut rig) = with_panel();
    let timely = SURFACE.replace("params.step", "f32(frame.time < 20.0)");
    folder.save("mine/surface.wgsl", &timely.replace("params.red", "1.0"));
    until(&mut rig, |rig| floor(rig)[0] == 255);
    click_beside(&mut rig, "Play", 99.0);
    rig.assert_says("surface.wgsl:3:5");
    let [red, green, ..] = floor(&rig);
    assert!(red == green && red > 50, "the floor is grey");
}
