//! When the game ticks, and that a saved walk has the same ticks.

use egui::pos2;

use super::*;
use crate::assets::{Source, moves};
use crate::shot::Replay;

const PUCK: &str = "actor = [{ at = [0, 3], velocity = [1, 0] }]";

fn ticks_in(rig: &mut Rig, seconds: f64) -> u64 {
    let before = rig.game().ticks();
    rig.run_for(seconds);
    rig.game().ticks() - before
}

#[test]
fn a_level_that_moves_ticks_sixty_times_a_second_and_falls_behind_in_a_stall() {
    let (mut rig, _folder) = Rig::scripted("", PUCK);
    for rate in [144.0, 60.0, 20.0] {
        rig.frames_a_second = rate;
        assert!(ticks_in(&mut rig, 0.5).abs_diff(30) <= 1 && rig.is_awake(), "{rate}");
    }
    rig.time += 100.0;
    assert!(ticks_in(&mut rig, 0.05).abs_diff(15) <= 1);
}

#[test]
fn a_level_that_comes_to_rest_sleeps_and_its_clock_goes_on() {
    let script = r#"fn start() { after(0.5, "t"); } fn timer(name) {} fn press(b) { counter("time", time()); }"#;
    let (mut rig, _folder) = Rig::scripted(script, "actor = [{ at = [0, 3] }]");
    assert!(rig.is_awake());
    rig.settle();
    rig.time += 100_000.0;
    let now = rig.time;
    rig.tap(Key::Space);
    assert!((rig.counter("time").unwrap() - now).abs() < 0.1);
    let walk = rig.written_walk().unwrap();
    assert!(walk.contains("wait 1000000\n") && walk.lines().count() < 15, "{walk}");
}

#[test]
fn the_help_the_whole_map_a_field_and_another_screen_pause_the_game() {
    let (mut rig, _folder) = Rig::scripted("", PUCK);
    type Act = fn(&mut Rig);
    let ways: [(Act, Key); 4] = [
        (|rig| rig.strike(Key::H), Key::H),
        (|rig| rig.strike(Key::F4), Key::Escape),
        (|rig| [Key::M; 2].into_iter().for_each(|it| rig.strike(it)), Key::M),
        (|rig| [Key::B, Key::Tab].into_iter().for_each(|it| rig.strike(it)), Key::Escape),
    ];
    for (cover, uncover) in ways {
        let before = rig.game().ticks();
        cover(&mut rig);
        rig.settle();
        rig.time += 100.0;
        rig.strike(uncover);
        assert!((4..22).contains(&(rig.game().ticks() - before)), "{uncover:?}");
        assert_eq!(ticks_in(&mut rig, 0.1), 6);
    }
}

#[test]
fn the_picture_is_sharp_for_a_player_who_only_watches() {
    let (mut rig, _folder) = Rig::scripted("", PUCK);
    rig.frames_a_second = 10.0;
    assert!(!rig.shell.screens[1].is_moving());
    rig.strike(Key::D);
    rig.run_for(1.0);
    assert!(rig.shell.screens[1].is_moving());
    rig.run_for(1.5);
    assert!(!rig.shell.screens[1].is_moving() && rig.is_awake());
}

#[test]
fn the_player_walks_at_the_speed_that_a_script_gives() {
    let (mut rig, _folder) = Rig::scripted("fn start() { player.speed = 9; }", "");
    rig.hold(Key::D, 0.5);
    assert!((rig.eye().at().x - 4.5).abs() < 1e-9, "{:?}", rig.eye());
}

/// It sleeps between shots, and its counter depends on every input and on the tick of each.
const TWITCHY: &str = r#"
fn start() { level.sum = random(); player.place = cast(player, vec(0.5, 0)).place; }
fn stir(by) {
    level.sum = (level.sum * 1.7 + by + time() + pointer().x + pointer().y * 3.0) % 10.0;
    counter("sum", level.sum);
}
fn press(button) {
    stir(random());
    if button == "alt" { restart(); }
    if button == "right-click" {
        let shot = spawn(cast(player, pointer().unit()).place);
        shot.velocity = pointer();
        shot.drag = 30;
    }
}
fn release(button) { stir(if held("use") { 1 } else { 2 }); }
fn touch(other) { stir(3); }
fn event(what) { stir(4); }
"#;

fn state(game: &Game) -> String {
    let bodies = game.actors().chain([game.player()]).map(|id| game.actor(id).unwrap());
    let bodies = bodies.map(|it| (it.pose.at(), it.pose.frame(), it.velocity, it.facing));
    let (counters, balls) = (game.counters(), game.balls().map(|it| it.at()));
    format!(
        "{} {:?}",
        game.ticks(),
        (Vec::from_iter(bodies), Vec::from_iter(counters), Vec::from_iter(balls))
    )
}

#[test]
fn a_saved_walk_gives_the_same_game_to_the_last_bit() {
    let yard = "wall = [{ points = [[2, -1], [2, 1]] }]
        ball = [{ at = [0.5, 0.6] }, { at = [1.1, 0] }]
        pickup = [{ at = [0, -1] }]";
    let (mut rig, folder) = Rig::scripted(TWITCHY, yard);
    let mut rng = fastrand::Rng::with_seed(3);
    for _ in 0..120 {
        rig.frames_a_second = rng.choice([144.0, 60.0, 23.0]).unwrap();
        let at = pos2(200.0 + 400.0 * rng.f32(), 150.0 + 250.0 * rng.f32());
        let keys = [Key::W, Key::A, Key::S, Key::D, Key::Space, Key::E, Key::Q, Key::Num3];
        let (which, clicks) = (rng.choice(keys).unwrap(), [true, false, true, false]);
        rig.frame([Event::PointerMoved(at)]);
        match rng.u8(..10) {
            0 => clicks
                .into_iter()
                .for_each(|it| rig.frame([button(PointerButton::Primary, at, it)])),
            1 => rig.frame([true, false].map(|it| button(PointerButton::Secondary, at, it))),
            2 => [Key::H; 2].into_iter().for_each(|it| rig.strike(it)),
            3 => rig.frame([Event::WindowFocused(false), Event::WindowFocused(true)]),
            4 | 5 => rig.time += 3.0 * rng.f64(),
            6 => rig.frame([key(which, true)]),
            _ => rig.frame([key(which, true), key(which, false)]),
        }
        rig.run_for(0.08);

        let text = rig.written_walk().unwrap();
        let mut replay = Replay::new(moves::read_moves(&Source::new("", &*text)).unwrap());
        let mut game = Game::new(World::load(folder.path("level.toml")).unwrap());
        while replay.advance(&mut game, |_| {}).unwrap() {}
        assert_eq!(state(&game), state(rig.game()), "{text}");
    }
    let text = rig.written_walk().unwrap();
    for words in ["press alt", "release right-click", "press 3", "\naim ", "\nwait "] {
        assert!(text.contains(words) && !text.contains("--at"), "{words}: {text}");
    }
}

#[test]
fn a_level_with_no_script_logs_no_button_or_aim() {
    let mut rig = Rig::still_torus();
    rig.frame([Event::PointerMoved(pos2(300.0, 200.0))]);
    [Key::E, Key::D].into_iter().for_each(|it| rig.tap(it));
    let text = rig.written_walk().unwrap();
    assert!(
        text.contains("\nwait ") && !text.contains("\npress") && !text.contains("\naim"),
        "{text}"
    );
}
