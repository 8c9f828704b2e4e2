//! Sight, motion and loading, with no GPU. Compare the rows of one run: they share a machine.

use divan::Bencher;
use unflat::{Mover, Vision, World, WorldBuilder, glam::DVec2};

const WALLS: [usize; 3] = [1_000, 10_000, 100_000];

fn main() {
    divan::main();
}

/// A square maze of unit walls. Its middle is the same whatever its size.
fn maze(walls: usize) -> WorldBuilder {
    let half = walls.isqrt() as i32 / 2;
    let mut maze = WorldBuilder::new();
    maze.player("maze", [0.5, 0.5]).room("maze");
    for (x, y) in (-half..half).flat_map(|x| (-half..half).map(move |y| (x, y))) {
        let level = fastrand::Rng::with_seed((i64::from(x) << 32 ^ i64::from(y)) as u64).bool();
        let from = DVec2::new(x.into(), y.into());
        maze.wall([from, from + if level { DVec2::X } else { DVec2::Y }]);
    }
    maze
}

/// A unit square with its opposite sides glued.
fn torus() -> World {
    let mut torus = WorldBuilder::new();
    torus.player("cell", [0.37, 0.581]).room("cell");
    torus.portal("w", [0.0, 0.0], [0.0, 1.0]).portal("e", [1.0, 0.0], [1.0, 1.0]);
    torus.portal("s", [0.0, 0.0], [1.0, 0.0]).portal("n", [0.0, 1.0], [1.0, 1.0]);
    torus.link("w.right", "e.left").link("s.left", "n.right").build().unwrap()
}

fn look(bencher: Bencher, world: &World, half_size: DVec2) {
    let (mut vision, eye) = (Vision::new(), world.start());
    bencher.bench_local(|| vision.look(world, eye, half_size).unwrap().regions().len());
}

/// Each move goes on from the last, a little further round a circle.
fn walk(bencher: Bencher, world: &World, stride: f64) {
    let (mut mover, mut pose, mut by) = (Mover::new(), world.start(), DVec2::X * stride);
    let turn = DVec2::from_angle(0.05);
    bencher.bench_local(|| {
        by = turn.rotate(by);
        pose = mover.slide(world, pose, 0.25, by).unwrap().pose;
        pose
    });
}

#[divan::bench(args = WALLS)]
fn sight_in_a_maze(bencher: Bencher, walls: usize) {
    look(bencher, &maze(walls).build().unwrap(), DVec2::new(10.0, 6.0));
}

#[divan::bench(args = [100, 1_000, 10_000])]
fn sight_through_copies_of_a_torus(bencher: Bencher, copies: u32) {
    look(bencher, &torus(), DVec2::splat(f64::from(copies).sqrt() / 2.0));
}

#[divan::bench(args = WALLS, sample_size = 126)]
fn step_in_a_maze(bencher: Bencher, walls: usize) {
    walk(bencher, &maze(walls).build().unwrap(), 4.0 / 60.0);
}

#[divan::bench(args = [0.1, 10.0, 1000.0])]
fn move_round_a_torus(bencher: Bencher, length: f64) {
    walk(bencher, &torus(), length);
}

#[divan::bench(args = WALLS, sample_count = 5)]
fn load_a_maze(bencher: Bencher, walls: usize) {
    let maze = maze(walls);
    bencher.bench_local(|| World::parse(maze.to_toml()).unwrap());
}
