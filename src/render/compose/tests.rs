use std::sync::Arc;

use glam::{DVec2, UVec2};

use super::{Composer, Needs};
use crate::assets::moves::Input;
use crate::assets::{Location, moves};
use crate::game::Game;
use crate::property::memory::ALLOCATIONS;
use crate::render::Look;
use crate::world::{Loaded, World};

/// The allocations of one walk from the start, with a draw list after each move, and its crossings.
fn walk(game: &mut Game, composer: &mut Composer, moves: &[Input]) -> (usize, u64) {
    let look = Look::load("default").unwrap().program.habits;
    let needs = Needs { size: UVec2::new(640, 360), samples: 1, look };
    // Scripts allocate as they start.
    game.restart();
    let before = ALLOCATIONS.get();
    for input in moves {
        let &Input::Move { by, .. } = input else { continue };
        game.step(by).unwrap();
        let scene = game.scene();
        composer.unfold(&scene, needs);
        composer.compose(&scene, needs);
    }
    (ALLOCATIONS.get() - before, game.crossings())
}

#[test]
fn a_second_run_of_a_walk_allocates_nothing() {
    let mut crossings = 0;
    let places = Location::built_in_levels().into_iter().map(|(_, place)| place);
    for file in places.flat_map(|place| crate::level::Target::at(place).levels().unwrap()) {
        let solution = file.parent().join(&file.name().replace(".toml", ".moves"));
        let moves = match solution.source() {
            Ok(source) => moves::read_moves(&source).unwrap(),
            Err(_) => {
                let by = |step| DVec2::from_angle(f64::from(step / 12) * 1.3) * 0.4;
                (0..60).map(by).map(Input::step).collect()
            }
        };
        let world: World = Loaded::open(&file).unwrap().sound().unwrap();
        let (mut game, mut composer) = (Game::new(Arc::new(world)), Composer::default());
        assert!(walk(&mut game, &mut composer, &moves).0 > 0, "the allocator does not count");
        let (allocations, crossed) = walk(&mut game, &mut composer, &moves);
        assert_eq!(allocations, 0, "{file}");
        crossings += crossed;
    }
    assert!(crossings > 10, "the walks hardly cross a portal");
}
