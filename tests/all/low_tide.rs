//! Low Tide, the built-in game with scripts: each level can be won, and only by its idea.

use std::fs;

use unflat::{
    EventKind, Game, World,
    glam::{DVec2, dvec2},
};

use crate::support::{Scratch, assert_cases_pass, assert_has_case, project_file};

const LEVELS: [&str; 10] = [
    "1-the-moat",
    "2-the-lookout",
    "3-four-bells",
    "4-the-lobster-pot",
    "5-the-windmill",
    "6-the-lighthouse",
    "7-curve-ball",
    "8-cannonball",
    "9-cut-down-to-size",
    "10-the-king",
];
const BUTTONS: [&str; 3] = ["blue", "orange", "throw"];
/// How far the keys take the player in a tick.
const STRIDE: f64 = 4.0 / 60.0;

fn read(file: &str) -> String {
    fs::read_to_string(project_file(&format!("levels/low-tide/{file}"))).unwrap()
}

fn load(level: &str) -> World {
    World::load(project_file(&format!("levels/low-tide/{level}.toml"))).unwrap()
}

fn vector(x: &str, y: &str) -> DVec2 {
    dvec2(x.parse().unwrap(), y.parse().unwrap())
}

/// A level in play, at no more than walking speed.
struct Play {
    game: Game,
    said: Vec<String>,
    doors_opened: usize,
}

impl Play {
    fn new(level: &str) -> Self {
        Self::of(load(level))
    }

    fn of(world: World) -> Self {
        Self { game: Game::new(world), said: Vec::new(), doors_opened: 0 }
    }

    fn tick(&mut self, by: DVec2) {
        assert!(by.length() <= STRIDE + 1e-9, "{by} is faster than a walk");
        self.game.tick(by).unwrap();
        assert!(self.game.script_fault().is_none(), "{:?}", self.game.script_fault());
        for event in self.game.events() {
            self.said.extend(event.text.iter().map(ToString::to_string));
            self.doors_opened += usize::from(event.kind == EventKind::DoorOpened);
        }
    }

    fn hold(&mut self, way: DVec2, ticks: u32) -> &mut Self {
        (0..ticks).for_each(|_| self.tick(way.normalize_or_zero() * STRIDE));
        self
    }

    /// A point of the room, in the player's view.
    fn seen(&self, x: f64, y: f64) -> DVec2 {
        self.game.pose().frame() * (dvec2(x, y) - self.game.pose().at())
    }

    /// Walks straight at a point, for as long as it would take with nothing in the way.
    fn walk(&mut self, x: f64, y: f64) -> &mut Self {
        let way = self.seen(x, y);
        self.hold(way, (way.length() / STRIDE) as u32)
    }

    /// Taps a button with the pointer on a point, and waits for a ball to land.
    fn tap(&mut self, button: &str, x: f64, y: f64) -> &mut Self {
        self.game.aim(self.seen(x, y)).unwrap();
        self.game.press(button);
        self.tick(DVec2::ZERO);
        self.game.release(button);
        self.hold(DVec2::ZERO, if button == "throw" { 160 } else { 1 })
    }

    fn has_said(&self, words: &str) -> bool {
        self.said.iter().any(|text| text.contains(words))
    }
}

/// Replays a level's saved run without one button, and with each aim off by some degrees.
fn wins(level: &str, without: Option<&str>, degrees_off: f64) -> bool {
    let mut play = Play::new(level);
    let error = DVec2::from_angle(degrees_off.to_radians());
    for line in read(&format!("{level}.moves")).lines().filter(|line| !line.starts_with('#')) {
        match line.split(' ').collect::<Vec<_>>()[..] {
            ["press", button] if without == Some(button) => {}
            ["press", button] => play.game.press(button),
            ["release", button] => play.game.release(button),
            ["aim", x, y] => play.game.aim(error.rotate(vector(x, y))).unwrap(),
            ["wait", ticks] => _ = play.hold(DVec2::ZERO, ticks.parse().unwrap()),
            [x, y] => play.tick(vector(x, y)),
            _ => panic!("{level}: {line}"),
        }
    }
    play.game.goal_reached()
}

#[test]
fn the_game_has_these_levels_and_no_warning() {
    let file = read("game.toml");
    let listed = file.lines().filter_map(|it| it.strip_prefix("  \"")?.strip_suffix(".toml\","));
    assert_eq!(listed.collect::<Vec<_>>(), LEVELS);
    Scratch::new().run(&["check", "--strict", "low-tide"]).succeeds();
}

#[test]
fn each_saved_run_wins_even_with_its_aim_a_little_off() {
    for level in LEVELS {
        for degrees in [0.0, -1.0, 1.0] {
            assert!(wins(level, None, degrees), "{level}, {degrees}° off");
        }
    }
}

#[test]
fn each_saved_run_needs_every_button_that_it_presses() {
    for level in LEVELS {
        let run = read(&format!("{level}.moves"));
        let used = BUTTONS.map(|button| run.contains(&format!("press {button}")).then_some(button));
        assert_ne!(used, [None; 3], "{level}");
        for button in used.into_iter().flatten() {
            assert!(!wins(level, Some(button), 0.0), "{level} without {button}");
        }
    }
}

#[test]
fn no_level_is_won_by_holding_a_key() {
    for level in LEVELS {
        let world = load(level);
        for eighth in 0..8 {
            let way = DVec2::from_angle(f64::from(eighth * 45).to_radians());
            for button in [None].into_iter().chain(BUTTONS.map(Some)) {
                let mut play = Play::of(world.clone());
                play.game.aim(way).unwrap();
                button.into_iter().for_each(|button| play.game.press(button));
                // Until it is stopped, or for long enough to cross the widest level.
                for _ in 0..30 {
                    let before = play.game.pose().at();
                    if play.hold(way, 10).game.pose().at().distance(before) < 0.01 {
                        break;
                    }
                }
                // What was thrown, or what chases, may yet win it or clear the way.
                play.hold(way, 3 * 60);
                assert!(!play.game.goal_reached(), "{level}: {way} {button:?}");
            }
        }
    }
}

#[test]
fn every_level_has_three_hints_and_offers_them() {
    for level in LEVELS {
        let mut play = Play::new(level);
        (0..3).for_each(|_| _ = play.tap("hint", 0.0, 0.0));
        play.said.dedup();
        let source = read(&format!("{level}.toml"));
        assert_eq!(play.said.iter().filter(|&hint| source.contains(hint)).count(), 3, "{level}");
    }
    assert!(Play::new("1-the-moat").hold(DVec2::ZERO, 41 * 60).has_said("Stuck?"));
}

#[test]
fn the_crab_slides_along_the_moat_and_stays_out_of_it() {
    let at =
        Play::new("1-the-moat").hold(dvec2(1.0, 0.0), 90).hold(DVec2::ONE, 30).game.pose().at();
    assert!((at.x + 1.5).abs() < 0.1 && at.y > 0.2, "{at}");
}

#[test]
fn the_far_wall_cannot_be_dug_from_the_end_of_the_glass() {
    let mut play = Play::new("2-the-lookout");
    play.walk(-2.0, 1.9).tap("blue", -6.5, 0.0);
    assert!(play.said.is_empty());
    assert!(play.tap("orange", 7.1, -4.0).has_said("needs a stretch of sand"));
}

#[test]
fn the_nearest_bell_cannot_be_rung() {
    let mut play = Play::new("3-four-bells");
    play.walk(1.9, -5.4).walk(0.0, -5.0).tap("throw", 0.0, -2.2);
    assert!(play.has_said("throws") && play.doors_opened == 0);
}

#[test]
fn the_gate_shuts_when_the_crab_leaves_the_pot_empty() {
    let mut play = Play::new("4-the-lobster-pot");
    play.walk(-2.0, 2.0).walk(1.6, 2.0).walk(-1.0, 2.0).walk(-4.0, -3.0).walk(-4.0, -7.0);
    assert!(play.doors_opened == 1 && !play.game.goal_reached());
    assert!(play.game.pose().at().y < -4.4, "it has come to the gate");
}

#[test]
fn throwing_at_the_windmill_again_and_again_is_not_enough() {
    let mut play = Play::new("5-the-windmill");
    play.walk(-1.0, -2.8).tap("throw", 1.0, 1.2);
    for _ in 0..600 {
        play.game.press("throw");
        play.tick(DVec2::ZERO);
        play.game.release("throw");
        play.tick(DVec2::ZERO);
    }
    assert!(play.has_said("It turns") && play.doors_opened == 0);
}

#[test]
fn the_ghosts_catch_a_crab_on_the_dark_pier() {
    let mut play = Play::new("6-the-lighthouse");
    play.walk(1.5, -3.4).walk(1.5, 0.0).walk(4.0, 0.0);
    assert!(play.game.pose().at().x > 3.5);
    assert!(play.walk(12.3, 0.0).game.pose().at().x < 3.0, "the level has begun again");
}

#[test]
fn no_throw_rings_the_left_bell_before_the_twist() {
    let mut play = Play::new("7-curve-ball");
    play.walk(0.0, -0.6);
    for degrees in (0..360).step_by(10) {
        let way = DVec2::from_angle(f64::from(degrees).to_radians());
        play.tap("throw", way.x, way.y - 0.6);
    }
    assert!(play.has_said("throws") && play.doors_opened == 0);
}

#[test]
fn one_doubling_only_cracks_the_barrel() {
    let mut play = Play::new("8-cannonball");
    play.tap("orange", 0.0, 3.5).walk(-2.5, 0.5).tap("blue", -6.0, 0.5).tap("throw", -6.0, 0.5);
    assert!(play.has_said("It cracks"));
    assert!(!play.walk(0.0, 0.0).walk(0.0, -7.0).game.goal_reached());
}

#[test]
fn the_shore_gives_no_way_round_the_barrel() {
    let mut play = Play::new("8-cannonball");
    play.walk(0.3, -2.6).hold(DVec2::NEG_Y, 400).hold(dvec2(1.0, -1.0), 200);
    assert!(play.game.pose().at().y > -4.0, "{}", play.game.pose().at());
}

#[test]
fn the_bully_beats_a_crab_that_has_only_grown() {
    let mut play = Play::new("9-cut-down-to-size");
    play.tap("blue", -8.0, 0.0).tap("orange", 8.0, 2.5).walk(-8.3, 0.0);
    assert!(play.game.pose().frame().determinant() < 0.3);
    play.hold(DVec2::ZERO, 240);
    assert_eq!((play.game.pose().at(), play.doors_opened), (dvec2(-4.0, 0.0), 0));
}

#[test]
fn the_king_stops_a_throw_from_the_front() {
    let mut play = Play::new("10-the-king");
    play.walk(0.0, -0.7).tap("throw", 0.0, 3.0);
    assert!(play.has_said("Clang") && !play.has_said("Ow!"));
}

#[test]
fn each_level_looks_as_it_should() {
    LEVELS.iter().for_each(|level| assert_has_case("low-tide", level));
    assert_cases_pass("low-tide", None);
}
