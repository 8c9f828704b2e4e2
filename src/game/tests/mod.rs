mod actors;
mod balls;
mod behaviours;
mod crowds;
mod effects;
mod portals;
mod rules;
mod scripts;
#[cfg(feature = "app")]
mod steering;
mod wild;

use glam::DVec2;

use super::{Actor, Game};
use crate::assets::Location;
use crate::world::{Loaded, Pose, World};

/// Links between two portals of one length that shift, stretch, shear and mirror.
const LINKS: [&str; 5] = [
    "",
    "stretch = 0.5",
    "shear = 0.7",
    "mirror = true",
    "stretch = 2, shear = -0.4, mirror = true",
];

/// Room `a` lies west of a doorway from y = -2 to 2, and `b` east of one that is `scale` times as
/// wide. The player starts at [-4, 0].
fn two_rooms(in_a: &str, in_b: &str, scale: f64, link: &str) -> String {
    format!(
        "player.at = [-4, 0]
         link = [{{ from = 'a/p.left', to = 'b/p.right', {link} }}]
         [[room]]
         name = 'a'
         portal = [{{ name = 'p', points = [[0, -2], [0, 2]] }}]
         {in_a}
         [[room.wall]]
         points = [[0, -99], [0, 99]]
         [[room]]
         name = 'b'
         portal = [{{ name = 'p', points = [[0, {:?}], [0, {:?}]] }}]
         {in_b}
         [[room.wall]]
         points = [[0, -99], [0, 99]]",
        -2.0 * scale,
        2.0 * scale,
    )
}

fn one_room(items: &str) -> String {
    format!("[[room]]\nname = 'a'\n{items}")
}

fn play(level: &str) -> Game {
    Game::new(World::parse(level).unwrap())
}

/// With a script `s.rhai` beside the level.
fn scripted(level: &str, script: &str) -> Game {
    let files = [("level.toml", level), ("s.rhai", script), ("more/two.toml", "")];
    let files = files.map(|(name, text)| (name.to_owned(), Vec::from(text).into()));
    let level = Location::memory("here", files.into()).join("level.toml");
    Game::new(Loaded::open(&level).and_then(Loaded::sound).unwrap())
}

#[track_caller]
fn wait(game: &mut Game, ticks: u32) {
    for _ in 0..ticks {
        assert!(!game.tick(DVec2::ZERO).unwrap().cut_short);
    }
}

fn actor(game: &Game, name: &str) -> Actor {
    game.actor(game.find_actor(name).unwrap()).unwrap()
}

/// Makes a move in equal parts, and gives each event as `kind` or `kind name`.
fn go_in(parts: u32, game: &mut Game, by: impl Into<DVec2>) -> Vec<String> {
    let (by, mut events) = (by.into() / f64::from(parts), Vec::new());
    for _ in 0..parts {
        assert!(!game.step(by).unwrap().cut_short);
        events.extend(game.events().iter().map(|event| match &event.name {
            Some(name) => format!("{} {name}", event.kind.as_str()),
            None => event.kind.as_str().to_owned(),
        }));
    }
    events
}

fn go(game: &mut Game, by: impl Into<DVec2>) -> Vec<String> {
    go_in(1, game, by)
}

fn ball(game: &Game, number: usize) -> Pose {
    game.balls().nth(number).unwrap()
}

#[track_caller]
fn assert_at(pose: Pose, room: usize, at: impl Into<DVec2>, within: f64) {
    let at = at.into();
    assert!(
        pose.room == room && pose.at.distance(at) <= within,
        "{pose:?} is not at {at} in {room}"
    );
}
