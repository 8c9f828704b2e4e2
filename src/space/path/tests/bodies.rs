//! Paths for a body with a radius.

use std::collections::HashSet;
use std::f64::consts::TAU;

use glam::{DMat2, DVec2};

use super::random::random_pose;
use super::{Path, PathFinder, pose};
use crate::property::tangle::Tangle;
use crate::property::{self, between};
use crate::space::sight::{Query, Sight};
use crate::space::{Mover, Obstacles, Space};
use crate::world::{Pose, Purpose, World};

/// The path, once a body is seen to slide along it to within its radius of the goal.
#[track_caller]
fn walked(world: &World, from: Pose, to: Pose, radius: f64) -> Option<Path> {
    let path = PathFinder::new().find(world, from, to, radius).unwrap()?;
    let mut mover = Mover::new();
    let end =
        path.moves.iter().fold(from, |it, &by| mover.slide(world, it, radius, by).unwrap().pose);
    let (mut sight, range) = (Sight::default(), DVec2::splat(2.0 * radius));
    let query = Query { eye: end, range, purpose: Purpose::Motion, doors: &[], budget: 10_000 };
    sight.unfold(world, query);
    let copies = sight.views.iter().filter(|view| view.room == to.room).map(|it| it.to_view(to.at));
    let mut casts = copies
        .filter(|by| by.length() <= radius * (1.0 + 1e-9))
        .map(|by| Space::from(world).cast(end, by, Obstacles::Hard).unwrap().pose);
    let is_there = |it: Pose| it.room == to.room && it.at.distance(to.at) < 1e-6;
    assert!(casts.any(is_there), "{path:?} ends at {end:?}, not {to:?}");
    Some(path)
}

fn length(items: &str, from: [f64; 2], to: [f64; 2], radius: f64) -> Option<f64> {
    let world = World::parse(&format!("[[room]]\nname = 'a'\n{items}")).unwrap();
    Some(walked(&world, pose(&world, "a", from), pose(&world, "a", to), radius)?.length)
}

#[test]
fn a_body_goes_round_a_corner_by_two_tangents_and_an_arc() {
    for radius in [0.01, 0.5, 2.0_f64] {
        let arc = TAU - 2.0 * (0.8_f64.acos() + (radius / 5.0).acos());
        let exact = 2.0 * (25.0 - radius * radius).sqrt() + radius * arc;
        let wall = "wall = [{ points = [[0, -99], [0, 4]] }]";
        let excess = length(wall, [-3.0, 0.0], [3.0, 0.0], radius).unwrap() - exact;
        assert!((0.0..0.02 * radius).contains(&excess), "{excess} at {radius}");
    }
}

#[test]
fn a_body_goes_round_a_round_pillar_of_any_size() {
    property::run(12, |rng| {
        let [pillar, radius] = [(); 2].map(|()| property::magnitude(rng, 0.03, 1.0));
        let (reach, from) = (pillar + radius, property::direction(rng) * 3.0);
        let exact = 2.0 * (9.0 - reach * reach).sqrt() + 2.0 * reach * (reach / 3.0).asin();
        let shape =
            format!("shape = [{{ solid = true, circle = {{ at = [0, 0], radius = {pillar} }} }}]");
        let excess = length(&shape, from.into(), (-from).into(), radius).unwrap() - exact;
        assert!(excess.abs() < 0.02 * reach, "{excess} for {pillar} and {radius}");
    });
}

#[test]
fn a_body_takes_a_gap_that_it_just_fits_and_no_narrower() {
    let pen = "wall = [{ points = [[3, 1], [3, 4], [-4, 4], [-4, -4], [3, -4], [3, 0]] }]";
    let corridor = "wall = [{ points = [[5, 1], [3, 1], [3, 4], [-4, 4], [-4, -4], [3, -4], [3, 0], [5, 0]] }]";
    for walls in [pen, corridor] {
        assert!(length(walls, [0.0, -3.0], [7.0, 3.0], 0.5).is_some_and(|it| it < 11.0), "{walls}");
        assert_eq!(length(walls, [0.0, -3.0], [7.0, 3.0], 0.501), None);
    }
    let open = "wall = [{ points = [[3, 1], [3, 4]] }, { points = [[3, -9], [3, 0]] }]";
    assert!(length(open, [0.0, 0.0], [6.0, 0.0], 0.6).is_some_and(|it| (11.0..11.5).contains(&it)));
}

#[test]
fn a_body_starts_against_a_wall_and_stops_with_a_goal_by_a_wall_under_it() {
    let wall = "wall = [{ points = [[0, -99], [0, 4]] }]";
    for (from, to) in [(-0.5, 0.1), (-0.1, 0.5), (-0.01, 0.01), (-3.0, 0.2)] {
        for y in [0.0, 3.9, 4.1] {
            assert!(length(wall, [from, y], [to, y], 0.5).is_some(), "{from} {to} {y}");
        }
    }
    let corner = "wall = [{ points = [[0, 9], [0, 0], [9, 0]] }]";
    assert!(length(corner, [5.0, 5.0], [0.2, 0.2], 0.5).is_some());
    assert_eq!(length(corner, [5.0, 5.0], [0.1, 0.1], 0.5), None);
}

#[test]
fn a_body_comes_round_a_corner_to_a_goal_on_a_wall() {
    let block = "shape = [{ solid = true, points = [[0, 0], [2, 0], [2, 2], [0, 2]] }]";
    for radius in [0.1, 0.25, 0.3, 0.7] {
        assert!(length(block, [5.0, 1.0], [-1e-14, 1.0], radius).is_some(), "{radius}");
    }
}

#[test]
fn a_body_slides_out_of_a_corridor_that_is_too_narrow_for_it() {
    let corridor =
        "wall = [{ points = [[0, 0.2], [5, 0.2]] }, { points = [[0, -0.2], [5, -0.2]] }]";
    assert!(length(corridor, [2.0, 0.0], [8.0, 3.0], 0.25).is_some_and(|it| it < 7.5));
}

#[test]
fn a_body_turns_back_beyond_a_one_way_link_where_there_is_room() {
    let world = World::parse(
        "link = [{ from = 'p.left', to = 'q.right', one_way = true }]
         [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[0, -10], [0, 10]] }]
         [[room]]\nname = 'b'\nportal = [{ name = 'q', points = [[0, -10], [0, 10]] }]
         wall = [{ points = [[0.1, -11], [0.1, 1.5], [2, 1.5], [2, 2.5], [0.1, 2.5], [0.1, 11]] }]",
    )
    .unwrap();
    let [from, to] = ["a", "b"].map(|room| pose(&world, room, [-1.0, -5.0]));
    assert!(walked(&world, from, to, 0.25).is_some_and(|path| path.length < 14.5));
}

#[test]
fn a_loop_that_makes_a_body_too_large_does_not_hide_the_plain_way() {
    let pen = "portal = [{ name = 'p', points = [[-2, -1.1], [-2, 1.1]] }, { name = 'q', points = [[-3, -1], [-3, 1]] }]
         wall = [{ closed = true, points = [[-5, -3], [0, -3], [0, -0.3], [20, -0.3], [20, 5], [19.4, 5], [19.4, 0.3], [0, 0.3], [0, 3], [-5, 3]] }]
         [[link]]\nfrom = 'p.left'\nto = 'q.right'";
    assert!(length(pen, [-1.0, 0.0], [19.7, 4.0], 0.25).is_some_and(|it| it < 24.5));
}

#[test]
fn a_body_shrinks_through_a_loop_to_fit_a_hole() {
    let world = World::parse(
        "link = [{ from = 'small.left', to = 'large.right' }]
         [[room]]
         name = 'a'
         portal = [{ name = 'small', points = [[4, -1], [4, 1]] }, { name = 'large', points = [[-4, -2], [-4, 2]] }]
         wall = [{ points = [[0.1, 4], [4, 4], [4, -4], [-4, -4], [-4, 4], [-0.1, 4]] }]",
    )
    .unwrap();

    let path = walked(&world, world.start(), pose(&world, "a", [0.0, 6.0]), 0.3).unwrap();
    let end = path
        .moves
        .iter()
        .fold(world.start(), |it, &by| Mover::new().slide(&world, it, 0.3, by).unwrap().pose);
    assert!((end.size() - 0.25).abs() < 1e-9 && !path.shortest, "{path:?}");
}

#[test]
fn with_no_wall_in_the_way_a_body_has_the_shortest_path_of_a_point() {
    for level in ["cube", "five-squares"] {
        let world = World::load(level).unwrap();
        let to = world.place(world.rooms.len() - 1, DVec2::new(0.4, 0.7), DMat2::IDENTITY);
        let [point, body] =
            [1e-9, 0.5].map(|radius| walked(&world, world.start(), to, radius).unwrap());
        assert!(body.shortest && (body.length - point.length).abs() < 1e-6 * point.length);
    }
}

/// Poses that a slightly larger body comes to by steps in eight directions, none of them hindered.
fn wander(world: &World, from: Pose, radius: f64) -> Vec<Pose> {
    let (mut found, mut mover, mut squares) = (vec![from], Mover::new(), HashSet::new());
    let mut next = 0;
    while let Some(&pose) = found.get(next).filter(|_| next < 300) {
        for by in (0..8).map(|it| DVec2::from_angle(0.1 + TAU * f64::from(it) / 8.0) * 0.9) {
            let moved = mover.slide(world, pose, radius * 1.05, by).unwrap();
            let square = (moved.pose.room, moved.pose.at.floor().as_ivec2());
            if moved.by.distance(by) < 1e-9 && squares.insert(square) {
                found.push(moved.pose);
            }
        }
        next += 1;
    }
    found
}

#[test]
fn a_body_finds_a_way_to_wherever_one_can_wander() {
    property::run(60, |rng| {
        let (tangle, world) = Tangle::rigid(rng);
        let (from, radius) = (random_pose(rng, &tangle, &world), between(rng, 0.05, 0.5));
        let is_clear = |it: &Pose| {
            tangle.rooms[it.room].iter().all(|line| line.nearest(it.at).distance(it.at) > radius)
        };
        if is_clear(&from) {
            let to = wander(&world, from, radius).into_iter().rfind(is_clear).unwrap();
            let path = walked(&world, from, to, radius);
            let path = path.unwrap_or_else(|| panic!("{radius} {from:?} {to:?}\n{}", tangle.text));
            let point = PathFinder::new().find(&world, from, to, 0.0).unwrap().unwrap();
            assert!(path.length >= point.length - 1e-6);
        }
    });
}

#[test]
fn a_path_for_a_body_can_be_walked_through_any_link() {
    let (mut trials, mut paths) = (0, 0);
    property::run(20, |rng| {
        let (tangle, world) = Tangle::random(rng);
        let [from, to] = [(); 2].map(|()| random_pose(rng, &tangle, &world));
        let path = walked(&world, from, to, between(rng, 0.05, 0.5));
        (trials, paths) = (trials + 1, paths + usize::from(path.is_some()));
    });
    assert!(paths >= trials / 3, "{paths} of {trials}");
}
