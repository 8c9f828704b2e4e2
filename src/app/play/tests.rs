use super::auto_walk::AutoWalk;
use super::buttons::Switch;
use super::{controls::WALKING, keymap::bindings};
use crate::app::lesson::place_at;
use crate::game::Game;
use crate::property;
use crate::space::PathFinder;
use crate::world::World;

#[test]
fn a_walk_in_small_steps_arrives_round_walls_and_cone_points() {
    let levels = ["five-squares", "genus-two", "cube", "hut", "six-rooms", "scaling-tunnel"];
    for level in levels.into_iter().chain(["hall-of-mirrors", "mobius-strip"]) {
        let (mut game, mut finder) = (Game::new(World::load(level).unwrap()), PathFinder::new());
        let mut arrivals = 0;
        property::run(25, |rng| {
            let goal = place_at(&game.scene(), property::point(rng, 7.0)).unwrap();
            let Ok(mut auto_walk) = AutoWalk::new(&game, goal, &mut finder) else { return };
            while !auto_walk.is_done() {
                let by = auto_walk.step(4.0 / 60.0);
                let lost = by - game.tick(by).unwrap().by;
                assert!(auto_walk.keep_on_course(lost, &game, &mut finder).is_ok(), "{level}");
            }
            let left = finder.find(&game, game.pose(), goal, 0.0).unwrap().unwrap().length;
            assert!(left <= 1.05 * game.world().player.radius, "{level}: {left}");
            arrivals += 1;
        });
        assert!(arrivals >= 5, "{level}");
    }
}

#[test]
fn no_key_has_two_meanings() {
    let walking = WALKING.iter().map(|(key, _)| key);
    let mut keys: Vec<_> = bindings().flat_map(|binding| binding.1).chain(walking).collect();
    keys.sort();
    assert!(keys.windows(2).all(|pair| pair[0] != pair[1]), "{keys:?}");
}

#[test]
fn the_manual_names_every_key() {
    let manual = include_str!("../../../docs/commands.md");
    for key in bindings().flat_map(|binding| binding.1) {
        let name = key.symbol_or_name().replace('−', "-").replace("Escape", "Esc");
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
}

#[test]
fn every_key_that_a_game_file_takes_is_one_of_the_windows() {
    let mut seen = Vec::from_iter(WALKING.map(|(key, _)| Switch::Key(key)));
    for name in crate::level::KEYS.split(' ') {
        let switch = Switch::named(name).expect(name);
        assert!(!seen.contains(&switch), "{name}");
        seen.push(switch);
    }
}
