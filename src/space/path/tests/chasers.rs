//! Chasers, moved tick by tick as actors are.

use std::fmt::Write;

use fastrand::Rng;
use glam::{DMat2, DVec2, dvec2};

use super::super::body::follow;
use super::super::{Bearing, Pursuit, plan::Way};
use super::random::random_pose;
use super::{PathFinder, pose};
use crate::property::tangle::Tangle;
use crate::property::{self, between};
use crate::space::{Mover, Space};
use crate::world::{Pose, World};

/// A tick's move at the default speed.
const STEP: f64 = 2.0 / 60.0;

struct Chaser {
    pose: Pose,
    radius: f64,
    goal: Pose,
    key: u64,
    bearing: Bearing,
    way: Option<Way>,
}

impl Chaser {
    fn new(pose: Pose, radius: f64, goal: Pose) -> Self {
        Self { pose, radius, goal, key: 0, bearing: Bearing::default(), way: None }
    }

    fn is_there(&self) -> bool {
        let is_near = |way: Way| way.distance == way.straight && way.distance <= 1.05 * self.radius;
        self.way.is_some_and(is_near)
    }
}

#[derive(Default)]
struct Hunt {
    pursuit: Pursuit,
    mover: Mover,
    tick: u64,
}

impl Hunt {
    /// Gives the tick's work.
    fn tick(&mut self, space: Space<'_>, chasers: &mut [Chaser], step: f64) -> usize {
        self.tick += 1;
        let mut work = 0;
        for Chaser { pose, radius, goal, key, bearing, way } in chasers {
            *way = self.pursuit.toward(space, bearing, *pose, *radius, *goal, *key, self.tick);
            work += self.pursuit.work();
            if let Some(way) = way {
                *pose = self
                    .mover
                    .slide(space, *pose, *radius, way.direction * step.min(way.straight))
                    .unwrap()
                    .pose;
            }
        }
        work
    }

    /// How far a chaser asks to go before it arrives, unless that is over `most` or it has no way.
    fn length(&mut self, space: Space<'_>, chaser: Chaser, step: f64, most: f64) -> Option<f64> {
        let (mut chasers, mut length) = ([chaser], 0.0);
        for _ in 0..(most / step) as usize + 2_000 {
            let from = chasers[0].pose;
            self.tick(space, &mut chasers, step);
            let [chaser] = &chasers;
            match chaser.way {
                Some(way) if chaser.is_there() => {
                    let end = follow(space, from, &[way.direction * way.distance], |_| {});
                    let miss = (end.frame * (end.at - chaser.goal.at)).length();
                    assert!(end.room == chaser.goal.room && miss < 0.03 * chaser.radius, "{miss}");
                    return Some(length);
                }
                Some(_) if length <= most => length += step,
                None if chaser.bearing.is_searching() => {}
                _ => break,
            }
        }
        None
    }
}

fn yard(items: &str) -> World {
    World::parse(&format!("[[room]]\nname = 'a'\n{items}")).unwrap()
}

/// How far a chaser may go where a finder's path has this length.
fn allowed(length: f64, radius: f64, step: f64) -> f64 {
    1.03 * length + 2.0 * radius + 4.0 * step
}

/// Whether a chaser arrives by about as short a way as a finder's, if that has one.
fn keeps_up(world: &World, from: Pose, to: Pose, radius: f64, step: f64) -> Option<bool> {
    let path = PathFinder::new().find(world, from, to, radius).unwrap()?;
    let most = allowed(path.length, radius, step);
    Some(Hunt::default().length(world.into(), Chaser::new(from, radius, to), step, most).is_some())
}

#[track_caller]
fn assert_keeps_up(items: &str, from: [f64; 2], to: [f64; 2], radius: f64) {
    let world = yard(items);
    let [from, to] = [from, to].map(|at| pose(&world, "a", at));
    for step in [STEP / 4.0, STEP, 4.0 * STEP] {
        assert_eq!(keeps_up(&world, from, to, radius, step), Some(true), "by {step} from {from:?}");
    }
}

/// Square cells of side 1 from the origin, with one way between any two.
fn maze(size: usize) -> World {
    let (mut rng, mut walls) = (Rng::with_seed(1), vec![[true; 2]; size * size]);
    let (mut is_seen, mut trail) = (vec![false; size * size], vec![0]);
    while let Some(&cell) = trail.last() {
        is_seen[cell] = true;
        let (x, y) = (cell % size, cell / size);
        let sides = [
            (x > 0, -1),
            (x + 1 < size, 1),
            (y > 0, -(size as isize)),
            (y + 1 < size, size as isize),
        ];
        let next = sides.into_iter().filter(|it| it.0).map(|it| cell.wrapping_add_signed(it.1));
        match rng.choice(Vec::from_iter(next.filter(|&next| !is_seen[next]))) {
            Some(next) => {
                walls[cell.min(next)][usize::from(cell.abs_diff(next) > 1)] = false;
                trail.push(next);
            }
            None => drop(trail.pop()),
        }
    }
    let mut text = format!("wall = [{{ points = [[0, {size}], [0, 0], [{size}, 0]] }},\n");
    for (cell, [east, north]) in walls.into_iter().enumerate() {
        let (x, y) = (cell % size + 1, cell / size + 1);
        for (_, [a, b]) in [(east, [x, y - 1]), (north, [x - 1, y])].into_iter().filter(|it| it.0) {
            writeln!(text, "{{ points = [[{a}, {b}], [{x}, {y}]] }},").unwrap();
        }
    }
    yard(&format!("{text}]"))
}

fn cell_of(world: &World, size: usize, rng: &mut Rng) -> Pose {
    pose(world, "a", [(); 2].map(|()| rng.usize(..size) as f64 + 0.5))
}

#[test]
fn a_chaser_rounds_wall_ends_corners_and_pillars() {
    let wall = "wall = [{ points = [[0, -99], [0, 4]] }]";
    let block = "shape = [{ solid = true, points = [[0, -9], [2, -9], [2, 4], [0, 4]] }]";
    let pillar = "shape = [{ solid = true, circle = { at = [0, 0], radius = 1 } }]";
    for items in [wall, block, pillar] {
        for radius in [0.05, 0.25, 0.9] {
            assert_keeps_up(items, [-3.0, 0.0], [3.0, 0.0], radius);
        }
    }
    for (from, to) in [(-0.5, 0.1), (-0.1, 0.5), (-0.3, 0.3)] {
        assert_keeps_up(wall, [from, 0.0], [to, 0.0], 0.5);
    }
}

#[test]
fn a_chaser_finds_its_way_through_a_maze() {
    let world = maze(10);
    property::run(6, |rng| {
        let [from, to] = [(); 2].map(|()| cell_of(&world, 10, rng));
        let radius = [0.1, 0.25, 0.45, 0.5][rng.usize(..4)];
        assert_eq!(keeps_up(&world, from, to, radius, STEP), Some(true), "{radius}");
    });
}

#[test]
fn a_chaser_of_any_frame_goes_through_the_portals_of_the_gallery() {
    let levels = "torus klein-bottle mobius-strip projective-plane genus-two cube cone five-squares \
                  pillar hut long-tunnel short-tunnel scaling-tunnel shear-corridor six-rooms";
    for level in levels.split_whitespace() {
        let (world, mut rng) = (World::load(level).unwrap(), Rng::with_seed(0));
        for frame in [DMat2::IDENTITY, DMat2::from_cols(dvec2(0.3, 1.2), dvec2(1.5, 0.0))] {
            let from = Pose { frame, ..world.start() };
            let to = (0..12).fold(from, |pose, _| {
                let by = property::direction(&mut rng) * 3.0;
                Mover::new().slide(&world, pose, 0.25, by).unwrap().pose
            });
            assert_eq!(keeps_up(&world, from, to, 0.2, STEP), Some(true), "{level} {frame}");
        }
    }
}

#[test]
fn a_chaser_takes_a_one_way_link_only_forward() {
    let world = World::parse(
        "link = [{ from = 'p.left', to = 'q.right', one_way = true }]
         [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[0, -1], [0, 1]] }]
         [[room]]\nname = 'b'\nportal = [{ name = 'q', points = [[0, -1], [0, 1]] }]",
    )
    .unwrap();
    let [a, b] = ["a", "b"].map(|room| pose(&world, room, [-2.0, 3.0]));
    assert_eq!(keeps_up(&world, a, b, 0.25, STEP), Some(true));
    assert_eq!(Hunt::default().length((&world).into(), Chaser::new(b, 0.25, a), STEP, 99.0), None);
}

#[test]
fn a_chaser_shrinks_through_a_loop_to_fit_a_hole() {
    let world = yard(
        "portal = [{ name = 'small', points = [[4, -1], [4, 1]] }, { name = 'large', points = [[-4, -2], [-4, 2]] }]
         wall = [{ points = [[0.1, 4], [4, 4], [4, -4], [-4, -4], [-4, 4], [-0.1, 4]] }]
         [[link]]\nfrom = 'small.left'\nto = 'large.right'",
    );
    assert_eq!(
        keeps_up(&world, world.start(), pose(&world, "a", [0.0, 6.0]), 0.3, STEP),
        Some(true)
    );
}

#[test]
fn each_chaser_of_one_goal_takes_the_gap_only_if_it_fits() {
    // The gap is 0.5 wide, and in line with no point of a ring.
    let world =
        yard("wall = [{ points = [[3, 0.2], [3, 4]] }, { points = [[3.3, -9], [3.3, -0.2]] }]");
    let [from, to] = [[0.0, 0.0], [6.0, 0.0]].map(|at| pose(&world, "a", at));
    let mut hunt = Hunt::default();
    for (radius, fits) in [(0.251, false), (0.249, true), (0.1, true), (0.6, false)] {
        let length = hunt.length((&world).into(), Chaser::new(from, radius, to), STEP, 12.0);
        assert_eq!(length.map(|it| it < 7.0), Some(fits), "{radius}");
    }
}

#[test]
fn a_chaser_slides_out_of_a_corridor_that_is_too_narrow_for_it() {
    let world =
        yard("wall = [{ points = [[0, 0.2], [5, 0.2]] }, { points = [[0, -0.2], [5, -0.2]] }]");
    let chaser = Chaser::new(pose(&world, "a", [2.0, 0.0]), 0.25, pose(&world, "a", [8.0, 3.0]));
    assert!(Hunt::default().length((&world).into(), chaser, STEP, 15.0).is_some());
}

#[test]
fn glass_and_a_shut_door_turn_a_chaser_at_once_and_a_curtain_does_not() {
    let gap = |kind: &str, keys: &str| {
        yard(&format!(
            "pickup = [{{ key = 'k', at = [9, 9] }}]
             [[room.wall]]\npoints = [[3, 1], [3, 4]]\n[[room.wall]]\npoints = [[3, -1], [3, -9]]
             [[room.{kind}]]\npoints = [[3, -1], [3, 1]]\n{keys}"
        ))
    };
    let (mut pursuit, mut bearing) = (Pursuit::default(), Bearing::default());
    let mut is_straight = |world: &World, doors: &[bool]| {
        let [from, to] = [[0.0, 0.0], [6.0, 0.0]].map(|at| pose(world, "a", at));
        let way = pursuit.toward(Space { world, doors }, &mut bearing, from, 0.25, to, 0, 1);
        way.unwrap().direction.distance(DVec2::X) < 1e-9
    };
    assert!(
        !is_straight(&gap("wall", "kind = 'glass'"), &[])
            && is_straight(&gap("wall", "kind = 'curtain'"), &[])
    );
    let world = gap("door", "key = 'k'");
    for is_open in [false, true, false, true] {
        assert_eq!(is_straight(&world, &[is_open]), is_open);
    }
}

#[test]
fn a_chaser_heads_for_where_a_goal_in_sight_now_is() {
    let (world, mut hunt) = (World::load("torus").unwrap(), Hunt::default());
    let space = Space::from(&world);
    let goal = hunt.mover.slide(space, world.start(), 0.25, dvec2(1.0, 0.0)).unwrap().pose;
    let (mut chasers, mut ahead) = ([Chaser::new(world.start(), 0.25, goal)], dvec2(1.0, 0.0));
    for _ in 0..600 {
        hunt.tick(space, &mut chasers, STEP);
        let [chaser] = &mut chasers;
        assert!(chaser.way.unwrap().direction.distance(ahead.normalize()) < 1e-9);
        let moved = hunt.mover.slide(space, chaser.goal, 0.25, dvec2(0.6, 0.8) * STEP).unwrap();
        (chaser.goal, ahead) = (moved.pose, ahead + moved.by - ahead.normalize() * STEP);
    }
}

#[test]
fn a_chaser_turns_back_when_its_goal_jumps_behind_it() {
    let world =
        yard("wall = [{ points = [[20, -9], [20, 1]] }, { points = [[-20, -9], [-20, 1]] }]");
    let [from, east, west] = [0.0, 30.0, -40.0].map(|x| pose(&world, "a", [x, 0.0]));
    let (mut hunt, mut chasers) = (Hunt::default(), [Chaser::new(from, 0.25, east)]);
    for (goal, ticks, sign) in [(east, 1, 1.0), (west, 15, -1.0)] {
        chasers[0].goal = goal;
        (0..ticks).for_each(|_| _ = hunt.tick((&world).into(), &mut chasers, STEP));
        assert!(chasers[0].way.unwrap().direction.x * sign > 0.9);
    }
}

#[test]
fn a_call_is_bounded_for_a_body_of_any_size() {
    for level in ["room-in-itself", "hall-of-mirrors", "genus-two"] {
        let world = World::load(level).unwrap();
        let goal = Mover::new().slide(&world, world.start(), 0.25, dvec2(2.0, 3.0)).unwrap().pose;
        for radius in [1e-12, 2.0, 1e6] {
            let (mut pursuit, mut bearing) = (Pursuit::default(), Bearing::default());
            pursuit.toward((&world).into(), &mut bearing, world.start(), radius, goal, 0, 0);
            assert!(pursuit.work() < 300_000, "{} for {radius} in {level}", pursuit.work());
        }
    }
}

#[test]
fn having_no_way_costs_little_tick_after_tick() {
    let (world, mut hunt) = (maze(10), Hunt::default());
    let mut chasers =
        [Chaser::new(pose(&world, "a", [5.5, 5.5]), 0.25, pose(&world, "a", [-3.0, 0.0]))];
    let work = Vec::from_iter((0..200).map(|_| {
        chasers[0].goal.at.y += 0.01;
        let work = hunt.tick((&world).into(), &mut chasers, STEP);
        assert_eq!(chasers[0].way, None);
        work
    }));
    assert!(work[100..].iter().sum::<usize>() < 100 * 100, "{work:?}");
    assert!(!chasers[0].bearing.is_searching());
}

/// The chasers' poses and the work of each tick, as their goal runs to and fro in a maze.
fn crowd(world: &World, size: usize, count: usize, ticks: usize) -> (Vec<Pose>, Vec<usize>) {
    let (mut rng, mut hunt) = (Rng::with_seed(2), Hunt::default());
    let mut goal = cell_of(world, size, &mut rng);
    let mut chasers =
        Vec::from_iter((0..count).map(|_| Chaser::new(cell_of(world, size, &mut rng), 0.25, goal)));
    let work = Vec::from_iter((0..ticks).map(|tick| {
        let by = DVec2::from_angle((tick / 20) as f64 * 2.4) * 2.0 * STEP;
        goal = hunt.mover.slide(world, goal, 0.25, by).unwrap().pose;
        chasers.iter_mut().for_each(|chaser| chaser.goal = goal);
        hunt.tick(world.into(), &mut chasers, STEP)
    }));
    assert!(chasers.iter().all(|chaser| chaser.way.is_some()));
    (chasers.iter().map(|chaser| chaser.pose).collect(), work)
}

#[test]
fn a_crowd_shares_its_search_spreads_it_over_ticks_and_does_the_same_again() {
    let world = maze(30);
    let (poses, work) = crowd(&world, 30, 100, 120);
    assert!(work.iter().all(|&work| work < 120_000), "{work:?}");
    assert!(work[60..].iter().sum::<usize>() < 60 * 20_000, "{work:?}");
    assert_eq!((poses, work), crowd(&world, 30, 100, 120));
}

#[test]
fn chasers_of_many_fixed_goals_all_arrive_and_search_only_once() {
    let (world, mut rng, mut hunt) = (maze(8), Rng::with_seed(3), Hunt::default());
    let mut chasers = Vec::from_iter((0..100).map(|key| {
        let [from, to] = [(); 2].map(|()| cell_of(&world, 8, &mut rng));
        Chaser { key, ..Chaser::new(from, 0.25, to) }
    }));
    let work =
        Vec::from_iter((0..500).map(|_| hunt.tick((&world).into(), &mut chasers, 3.0 * STEP)));
    assert!(chasers.iter().all(Chaser::is_there));
    assert!(work[30..].iter().all(|&work| work < 20_000), "{work:?}");
}

#[test]
fn a_near_chaser_costs_no_more_in_a_large_maze() {
    let (world, mut hunt) = (maze(60), Hunt::default());
    let near = |at| pose(&world, "a", at);
    let mut places = (0..9).map(|step| [30.5 + f64::from(step % 3), 30.5 + f64::from(step / 3)]);
    let from = near(places.next().unwrap());
    let length = |to| PathFinder::new().find(&world, from, to, 0.0).unwrap().unwrap().length;
    let to = places.map(near).find(|&to| (2.1..6.0).contains(&length(to))).unwrap();
    let mut chasers = [Chaser::new(from, 0.25, to)];
    let work = (0..240).map(|_| hunt.tick((&world).into(), &mut chasers, STEP)).sum::<usize>();
    assert!(chasers[0].is_there() && work < 60_000, "{work}");
}

/// In a random level: a start at which a body overlaps nothing, a goal, and that body's radius.
fn random_chase(rng: &mut Rng, (tangle, world): &(Tangle, World)) -> (Pose, Pose, f64) {
    loop {
        let [from, to] = [(); 2].map(|()| random_pose(rng, tangle, world));
        let radius = between(rng, 0.05, 0.5);
        if tangle.rooms[from.room].iter().all(|it| it.nearest(from.at).distance(from.at) > radius) {
            return (from, to, radius);
        }
    }
}

/// How many times a finder had a way, a chaser did not arrive, and one went far round.
fn survey(trials: u64, level: fn(&mut Rng) -> (Tangle, World)) -> [usize; 3] {
    let [mut ways, mut lost, mut slow] = [0; 3];
    property::run(trials, |rng| {
        let level @ (tangle, world) = &level(rng);
        let (from, to, radius) = random_chase(rng, level);
        let found = PathFinder::new().find_within(world.into(), from, to, radius, 3_000_000).0;
        let Ok(Some(path)) = found else { return };
        let (chaser, most) = (Chaser::new(from, radius, to), 3.0 * path.length + 30.0);
        match Hunt::default().length(world.into(), chaser, STEP, most) {
            Some(length) => slow += usize::from(length > allowed(path.length, radius, STEP)),
            None => {
                eprintln!("lost: {radius} {from:?} {to:?}\n{}", tangle.text);
                lost += 1;
            }
        }
        ways += 1;
    });
    [ways, lost, slow]
}

// The two searches try different moves, and either can miss a tight way by a cone point.

#[test]
fn where_links_are_rigid_a_chaser_keeps_up_with_a_finder() {
    let counts @ [ways, lost, slow] = survey(60, Tangle::rigid);
    assert!(lost <= ways / 500 && slow <= 1 + ways / 30, "{counts:?}");
}

#[test]
fn where_links_scale_and_shear_a_chaser_gets_to_what_a_finder_can() {
    let counts @ [ways, lost, _] = survey(10, Tangle::random);
    assert!(lost <= ways / 100, "{counts:?}");
}

#[test]
fn a_finder_keeps_to_a_limit_on_work_and_is_none_the_worse() {
    let (world, mut finder) = (maze(20), PathFinder::new());
    let [from, to] = [[0.5, 0.5], [19.5, 19.5]].map(|at| pose(&world, "a", at));
    for radius in [0.0, 0.25] {
        let (path, needed) =
            PathFinder::new().find_within((&world).into(), from, to, radius, usize::MAX);
        for limit in [0, needed / 100, needed / 10] {
            let (refused, work) = finder.find_within((&world).into(), from, to, radius, limit);
            assert!(refused.is_err() && work < limit + 1_000, "{work} for {limit}");
        }
        let again = finder.find_within((&world).into(), from, to, radius, 2 * needed).0;
        assert!((again.unwrap().unwrap().length - path.unwrap().unwrap().length).abs() < 1e-6);
    }
}
