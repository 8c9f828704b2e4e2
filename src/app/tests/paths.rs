//! The ruler, and walking by a double click. A view unit is 50 points in these levels.

use egui::pos2;
use glam::{DVec2, dvec2};

use super::*;

/// A wall across the way east, with more keys for its room.
fn yard(more: &str) -> (Rig, Folder) {
    let folder = Folder::new();
    let level = format!(
        "look = 'flat'\n[[room]]\nname = 'yard'\nwall = [{{ points = [[3, -4], [3, 4]] }}]\n{more}"
    );
    let mut rig = Rig::playing(&folder.save("yard.toml", &level));
    rig.frames_a_second = 20.0;
    (rig, folder)
}

/// A pen round (-4, 0), with a door on its near side.
const PEN: &str = "
[[room.door]]
points = [[-3, -1], [-3, 1]]
key = 'brass'
[[room.shape]]
points = [[-3, 1], [-5, 1], [-5, -1], [-3, -1], [-3, -2], [-6, -2], [-6, 2], [-3, 2]]
solid = true
[[room.pickup]]
at = [0, 2]
key = 'brass'
";

fn spot(view: DVec2) -> Pos2 {
    pos2(400.0 + 50.0 * view.x as f32, 300.0 - 50.0 * view.y as f32)
}

/// Each press lasts a frame, in which it walks as any press does.
fn double_click(rig: &mut Rig, view: DVec2) {
    rig.frame([Event::PointerMoved(spot(view))]);
    for pressed in [true, false, true, false] {
        rig.frame([button(PointerButton::Primary, spot(view), pressed)]);
    }
}

#[track_caller]
fn assert_at(rig: &mut Rig, wanted: DVec2) {
    assert!(rig.eye().at().abs_diff_eq(wanted, 0.01), "{:?}", rig.eye());
}

fn point_at(rig: &mut Rig, view: DVec2) {
    rig.frame([Event::PointerMoved(spot(view))]);
    rig.settle();
}

#[test]
fn a_double_click_in_shadow_walks_round_the_wall_at_the_players_speed_and_by_the_rules() {
    let (mut rig, _folder) = yard("pickup = [{ at = [3, 4.3] }]");
    double_click(&mut rig, dvec2(6.0, 0.5));
    let mut frames = 0;
    while rig.shell.screens[1].is_moving() {
        let before = rig.eye().at();
        rig.frame([]);
        frames += 1;
        assert!(rig.eye().at().distance(before) < 4.0 / 20.0 + 1e-9 && frames < 56);
    }
    assert_at(&mut rig, dvec2(6.0, 0.5));
    rig.assert_says("Found 1 of 1");
}

#[test]
fn a_double_click_means_the_place_that_is_drawn_there() {
    let folder = Folder::new();
    let mut rig = Rig::playing(&folder.save("two.toml", TWO_ROOMS));
    double_click(&mut rig, dvec2(5.0, 2.0));
    rig.settle();
    assert_eq!(rig.room(), "far");
    assert_at(&mut rig, dvec2(2.0, 1.0));
}

#[test]
fn a_walking_key_a_press_or_a_restart_ends_the_walk() {
    let press = |down| button(PointerButton::Primary, pos2(400.0, 100.0), down);
    let taps = [Key::W, Key::R].map(|it| [key(it, true), key(it, false)]);
    for events in taps.into_iter().chain([[press(true), press(false)]]) {
        let (mut rig, _folder) = yard("");
        double_click(&mut rig, dvec2(-7.0, 0.0));
        rig.run_for(0.25);
        rig.frame(events);
        rig.settle();
        assert!(rig.eye().at().length() < 2.0, "{:?}", rig.eye());
    }
}

#[test]
fn slow_clicks_and_a_click_and_hold_only_walk_toward_the_pointer() {
    for (pause, held) in [(1.0, 0.0), (0.0, 0.6)] {
        let (mut rig, _folder) = yard("");
        let at = spot(dvec2(-7.0, 0.0));
        rig.frame([Event::PointerMoved(at)]);
        for (pressed, seconds) in [(true, 0.0), (false, pause), (true, held), (false, 0.0)] {
            rig.frame([button(PointerButton::Primary, at, pressed)]);
            rig.run_for(seconds);
        }
        rig.settle();
        assert!((4.0 * held..4.0 * held + 0.5).contains(&-rig.eye().at().x), "{:?}", rig.eye());
    }
}

#[test]
fn a_shut_door_leaves_no_way_until_it_opens() {
    let (mut rig, _folder) = yard(PEN);
    rig.tap(Key::U);
    point_at(&mut rig, dvec2(-4.0, 0.0));
    rig.assert_says("No way leads");
    double_click(&mut rig, dvec2(-4.0, 0.0));
    rig.run_for(0.2);
    rig.assert_says("There is no way there");
    for goal in [dvec2(0.0, 2.0), dvec2(-2.8, 0.0), dvec2(-4.0, 0.0)] {
        let from = rig.eye().at();
        rig.run_for(0.5);
        double_click(&mut rig, goal - from);
        rig.settle();
    }
    assert_at(&mut rig, dvec2(-4.0, 0.0));
}

#[test]
fn a_ball_that_will_not_move_ends_the_walk_with_a_notice() {
    let passage = "
        shape = [
          { points = [[-1, 0.4], [-1, 9], [-4, 9], [-4, 0.4]], solid = true },
          { points = [[-1, -0.4], [-1, -9], [-4, -9], [-4, -0.4]], solid = true },
          { points = [[-4, 1], [-4, -1], [-5, -1], [-5, 1]], solid = true },
        ]
        ball = [{ at = [-2, 0], radius = 0.39 }]";
    let (mut rig, _folder) = yard(passage);
    double_click(&mut rig, dvec2(-3.7, 0.0));
    rig.settle();
    rig.assert_says("Something is in the way");
}

#[test]
fn the_ruler_measures_the_shortest_way_and_keeps_it_over_the_map() {
    let (mut rig, _folder) = yard("");
    rig.tap(Key::U);
    point_at(&mut rig, dvec2(-1.5, 2.0));
    rig.assert_says("2.5");
    point_at(&mut rig, dvec2(6.0, 0.0));
    let is_ten = |rig: &Rig| rig.says("Shortest way") && rig.labels.iter().any(|it| it.0 == "10");
    assert!(is_ten(&rig) && !rig.scene().drawables.is_empty());
    rig.tap(Key::M);
    rig.tap(Key::M);
    point_at(&mut rig, dvec2(1.0, 1.0));
    assert!(is_ten(&rig));
    rig.tap(Key::U);
    assert!(!is_ten(&rig) && rig.scene().drawables.is_empty());
}

#[test]
fn the_ruler_goes_to_the_nearest_copy_and_says_when_that_is_not_proved() {
    let mut rig = Rig::still_torus();
    rig.tap(Key::U);
    // At 40 points to the unit, this is 0.75 beyond the next copy of the player.
    rig.frame([Event::PointerMoved(pos2(670.0, 300.0))]);
    rig.settle();
    rig.assert_says("0.75");
    let (mut rig, _folder) = yard(
        "portal = [{ name = 'p', points = [[1, -1], [1, 1]] }]
        [[link]]
        from = 'p'
        matrix = [[1.0001, 0], [0, 1]]
        shift = [2, 0]",
    );
    rig.tap(Key::U);
    point_at(&mut rig, dvec2(0.0, 5.0));
    rig.assert_says("not proved");
}

#[test]
fn the_ruler_snaps_within_a_few_points_and_shows_that_it_has() {
    let (mut rig, _folder) = yard("pickup = [{ at = [0, 2] }]");
    rig.tap(Key::U);
    point_at(&mut rig, dvec2(0.0, 2.2));
    assert!(rig.says("2.2") && !rig.says("to its middle"));
    let marks = rig.scene().drawables.len();
    point_at(&mut rig, dvec2(0.1, 2.1));
    assert!(rig.labels.iter().any(|it| it.0 == "2") && rig.says("to its middle"));
    assert!(rig.scene().drawables.len() > marks);
    point_at(&mut rig, dvec2(2.9, 4.1));
    rig.assert_says("to the corner");
}
