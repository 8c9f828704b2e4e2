mod beam;
mod lines;
mod map;
mod snap;
mod triangle;

use std::sync::Arc;

use glam::dvec2;

use super::*;
use crate::game::{BodyId, Game};
use crate::world::World;

/// A square from -2 to 2.
const TORUS: &str = r#"
link = [{ from = "east.left", shift = [4, 0] }, { from = "north.left", shift = [0, 4] }]
[[room]]
name = "torus"
portal = [
  { name = "east", points = [[2, -2], [2, 2]] },
  { name = "north", points = [[2, 2], [-2, 2]] },
]
"#;

/// Two rooms that meet at x = 1 of the first, with a wall at x = 3 of the second.
fn two_rooms(matrix: &str) -> String {
    format!(
        r#"
        link = [{{ from = "way", room = "far", matrix = {matrix}, shift = [1, 0] }}]
        [[room]]
        name = "near"
        portal = [{{ name = "way", points = [[1, -50], [1, 50]] }}]
        [[room]]
        name = "far"
        wall = [{{ points = [[3, -1], [3, 1]] }}]
        "#
    )
}

/// A player with the tools.
struct Pupil {
    game: Game,
    lesson: Lesson,
}

impl Pupil {
    fn new(level: &str) -> Self {
        Self::in_world(World::parse(level).unwrap())
    }

    fn in_world(world: World) -> Self {
        Self { lesson: Lesson::new(world.start()), game: Game::new(Arc::new(world)) }
    }

    fn walk(&mut self, by: DVec2) {
        self.game.step(by).unwrap();
        self.lesson.follow(&self.game.bodies[BodyId::PLAYER].legs);
    }

    fn put_corner(&mut self, at: DVec2) -> Result<(), BadCorner> {
        self.lesson.put_corner(&self.game.scene(), at)
    }
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-6, "{got} is not {wanted}");
}
