//! Actors, scripts and changing portals, with no GPU. It prints the table of docs/performance.md.

use std::time::Instant;

use fastrand::Rng;
use unflat::glam::{DVec2, IVec2, dvec2};
use unflat::{Game, Glue, WorldBuilder};

const ROUNDS: usize = 5;
const TICK_MS: f64 = 1e3 * Game::TICK;

/// Discs that cover a fifth of a square torus, at 3 units a second.
fn gas(count: usize) -> Game {
    let (columns, mut rng, mut level) = (count.isqrt() + 1, Rng::with_seed(1), WorldBuilder::new());
    let side = columns as f64;
    level.player("torus", [side - 0.5, side - 0.5]).room("torus");
    level.portal("w", [0.0, 0.0], [0.0, side]).portal("e", [side, 0.0], [side, side]);
    level.portal("s", [0.0, 0.0], [side, 0.0]).portal("n", [0.0, side], [side, side]);
    for number in 0..count {
        let at = dvec2((number % columns) as f64, (number / columns) as f64) + 0.5;
        let velocity = DVec2::from_angle(7.0 * rng.f64()) * 3.0;
        level.item("actor").with("at", at).with("velocity", velocity).with("bounce", 1);
    }
    Game::new(level.link("w.right", "e.left").link("s.left", "n.right").build().unwrap())
}

/// Unit cells, each open to the north or the east, with a solid chaser in some and a few more gaps.
fn maze(side: i32, chasers: usize) -> WorldBuilder {
    let (mut rng, mut level) = (Rng::with_seed(2), WorldBuilder::new());
    let mut cells = Vec::from_iter((0..side * side).map(|it| IVec2::new(it % side, it / side)));
    let (end, middle) = (f64::from(side), IVec2::splat(side / 2));
    level.player("maze", middle.as_dvec2() + 0.5).room("maze");
    level.wall([[0.0, 0.0], [end, 0.0], [end, end], [0.0, end]]).with("closed", true);
    for cell in cells.iter().filter(|cell| cell.max_element() < side - 1) {
        let (corner, along) = (cell.as_dvec2() + 1.0, if rng.bool() { DVec2::X } else { DVec2::Y });
        if rng.u8(..20) > 0 {
            level.wall([corner, corner - along]);
        }
    }
    rng.shuffle(&mut cells);
    for cell in cells.into_iter().filter(|&cell| cell != middle).take(chasers) {
        level.item("actor").with("at", cell.as_dvec2() + 0.5).with("script", "chase");
    }
    level
}

/// The mean of the first five seconds, in which the player keeps moving.
fn ticks(mut game: Game) -> f64 {
    mean_ms(300, |tick| {
        let by = DVec2::from_angle(f64::from(tick) / 40.0) * 4.0 * Game::TICK;
        assert!(!game.tick(by).unwrap().cut_short);
    })
}

fn chase(side: i32, chasers: usize) -> f64 {
    ticks(Game::new(maze(side, chasers).build().unwrap()))
}

/// In a maze of about so many walls, with three portals on its south wall.
fn with_portals(walls: i32) -> Game {
    let mut game = Game::new(maze((walls * 21 / 20).isqrt() + 2, 0).build().unwrap());
    for (name, x) in [("a", 1.1), ("b", 2.1), ("c", 3.1)] {
        game.put_portal(game.pose().room(), name, [dvec2(x, 0.0), dvec2(x + 0.8, 0.0)], None)
            .unwrap();
    }
    game
}

fn relink(game: &mut Game) -> f64 {
    mean_ms(10_000, |count| {
        game.link("a.left", ["b.left", "c.left"][count as usize % 2], Glue::default()).unwrap();
    })
}

fn place(game: &mut Game) -> f64 {
    mean_ms(50, |count| {
        let x = 5.1 + f64::from(count % 20);
        game.put_portal(game.pose().room(), "a", [dvec2(x, 0.0), dvec2(x + 0.8, 0.0)], None)
            .unwrap();
    })
}

fn mean_ms(count: u32, work: impl FnMut(u32)) -> f64 {
    let start = Instant::now();
    (0..count).for_each(work);
    1e3 * start.elapsed().as_secs_f64() / f64::from(count)
}

/// Prints the round whose ratio is the median, unless an argument names other rows.
fn row(name: &str, goal: &str, mut measure: impl FnMut() -> [f64; 2]) {
    if std::env::args().skip(1).any(|word| !word.starts_with('-') && !name.contains(&word)) {
        return;
    }
    let ratio = |[work, against]: [f64; 2]| work / against;
    let mut rounds: [_; ROUNDS] = std::array::from_fn(|_| measure());
    rounds.sort_by(|a, b| ratio(*a).total_cmp(&ratio(*b)));
    let [least, median, most] = [0, ROUNDS / 2, ROUNDS - 1].map(|round| ratio(rounds[round]));
    let [work, against] = rounds[ROUNDS / 2];
    println!(
        "| {name} | {work:.4} : {against:.4} ms | {median:.2} | {least:.2} to {most:.2} | at most {goal} |"
    );
}

fn main() {
    row("1,000 colliding actors on a torus : a tick", "0.25", || [ticks(gas(1_000)), TICK_MS]);
    row("1,000 : 100, as densely", "12", || [1_000, 100].map(|count| ticks(gas(count))));
    row("10,000 : 1,000", "12", || [10_000, 1_000].map(|count| ticks(gas(count))));
    row("100 chasers in a maze of 40×40 : a tick", "0.25", || [chase(40, 100), TICK_MS]);
    row("1,000 : 100, in that maze", "12", || [chase(40, 1_000), chase(40, 100)]);
    row("1,000 : 100, as densely", "12", || [chase(126, 1_000), chase(40, 100)]);
    let (mut small, mut large) = (with_portals(1_000), with_portals(100_000));
    row("relinking among 100,000 walls : 1,000", "1.5", || {
        [relink(&mut large), relink(&mut small)]
    });
    row("placing a portal among 1,000 walls : its goal", "1", || [place(&mut small), 4.0]);
}
