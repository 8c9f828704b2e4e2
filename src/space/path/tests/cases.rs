//! Paths for a point whose lengths are known.

use std::fmt::Write;

use glam::{DMat2, DVec2, dvec2};

use super::{PathFinder, assert_shortest, checked, pose};
use crate::game::Game;
use crate::property::{self, toml_points};
use crate::world::World;

fn yard(items: &str) -> World {
    World::parse(&format!("[[room]]\nname = 'a'\n{items}")).unwrap()
}

#[track_caller]
fn assert_in_yard(items: &str, from: [f64; 2], to: [f64; 2], length: f64) -> Vec<DVec2> {
    let world = yard(items);
    assert_shortest(&world, pose(&world, "a", from), pose(&world, "a", to), length).moves
}

fn has_a_way(world: &World, from: [f64; 2], to: [f64; 2]) -> bool {
    let [from, to] = [from, to].map(|at| pose(world, "a", at));
    checked(&mut PathFinder::new(), world.into(), from, to).is_some()
}

#[test]
fn the_spider_walks_40_to_the_fly_in_one_straight_line() {
    let world = World::load("spider-and-fly").unwrap();
    let path = assert_shortest(&world, world.start(), pose(&world, "east", [6.0, 1.0]), 40.0);
    let [by] = path.moves[..] else { panic!("{path:?}") };
    assert!((by.abs().min_element() - 24.0).abs() < 1e-9, "{by}");
}

#[test]
fn a_torus_is_crossed_the_short_way_even_through_its_corner() {
    let world = yard(
        "portal = [{ name = 's', points = [[0, 0], [4, 0]] }, { name = 'n', points = [[0, 4], [4, 4]] },
                   { name = 'w', points = [[0, 0], [0, 4]] }, { name = 'e', points = [[4, 0], [4, 4]] }]
         [[link]]\nfrom = 's.left'\nto = 'n.right'\n[[link]]\nfrom = 'w.right'\nto = 'e.left'",
    );
    let [from, to] = [[0.5, 0.5], [3.5, 3.5]].map(|at| pose(&world, "a", at));
    let path = assert_shortest(&world, from, to, 2f64.sqrt());
    assert!(matches!(path.moves[..], [by] if by.distance(dvec2(-1.0, -1.0)) < 1e-9), "{path:?}");
}

#[test]
fn a_path_bends_once_at_each_corner() {
    let wall = "wall = [{ points = [[0, -9], [0, 4]] }]";
    assert_eq!(assert_in_yard(wall, [-3.0, 0.0], [3.0, 0.0], 10.0).len(), 2);
    let block = "shape = [{ solid = true, points = [[0, -9], [2, -9], [2, 4], [1, 4], [0, 4]] }]";
    assert_eq!(assert_in_yard(block, [-3.0, 0.0], [5.0, 0.0], 12.0).len(), 3);
    assert_eq!(assert_in_yard("", [1.0, 1.0], [4.0, 5.0], 5.0), [dvec2(3.0, 4.0)]);
    assert!(assert_in_yard(wall, [1.0, 1.0], [1.0, 1.0], 0.0).is_empty());
}

#[test]
fn a_line_threads_corners_that_touch_it_from_both_sides() {
    let walls = "wall = [{ points = [[1, 0], [1, 9]] }, { points = [[2, 0], [2, -9]] },
                         { points = [[3, 9], [3, 0], [4, 0]] }]";
    assert_in_yard(walls, [0.0, 0.0], [5.0, 0.0], 5.0);
}

#[test]
fn a_corner_is_found_behind_walls_that_are_all_but_in_line() {
    for bulge in [1e-13, 1e-12, 1e-11, 1e-10, 1e-9, 1e-7] {
        let walls = format!(
            "wall = [{{ points = [[0, -99], [0, 0], [3, {bulge:?}], [9, 0], [9, -99]] }},
                     {{ points = [[-5, 1], [20, 1]] }}]"
        );
        assert_in_yard(&walls, [-3.0, -4.0], [12.0, -4.0], 19.0);
    }
}

#[test]
fn a_path_never_passes_between_walls_that_meet() {
    let meeting = "wall = [{ points = [[0, 0], [0, 4]] }, { points = [[0, 0], [0, -9]] }]";
    assert_in_yard(meeting, [-3.0, 0.0], [3.0, 0.0], 10.0);
    let squares = "shape = [{ solid = true, points = [[0, 0], [2, 0], [2, 2], [0, 2]] },
                            { solid = true, points = [[0, 0], [-3, 0], [-3, -3], [0, -3]] }]";
    assert_in_yard(squares, [-1.0, 1.0], [1.0, -1.0], 4.0 + 2.0 * 2f64.sqrt());
}

#[test]
fn what_stops_movement_stops_a_path() {
    let square = "points = [[-1, -1], [1, -1], [1, 1], [-1, 1]]";
    for (kind, is_open) in [("glass", false), ("curtain", true)] {
        let world = yard(&format!("wall = [{{ kind = '{kind}', closed = true, {square} }}]"));
        assert_eq!(has_a_way(&world, [0.0, 0.0], [5.0, 0.0]), is_open, "{kind}");
    }
    let solid = yard(&format!("shape = [{{ solid = true, {square} }}]"));
    assert!(has_a_way(&solid, [0.0, 0.0], [5.0, 0.0]));
    assert!(!has_a_way(&solid, [5.0, 0.0], [0.0, 0.0]));
}

#[test]
fn one_finder_follows_a_door_that_opens_and_another_world() {
    let mut game = Game::new(yard(
        "wall = [{ points = [[3, 1], [3, 4]] }, { points = [[3, -1], [3, -9]] }]
         door = [{ points = [[3, -1], [3, 1]], key = 'key' }]
         pickup = [{ key = 'key', at = [1, 0] }]",
    ));
    let mut finder = PathFinder::new();
    let [from, to] = [[0.0, 0.0], [6.0, 0.0]].map(|at| pose(game.world(), "a", at));
    let mut length = |game: &Game| checked(&mut finder, game.into(), from, to).unwrap().length;
    assert!((length(&game) - 10.0).abs() < 1e-6);
    game.step(dvec2(3.0, 0.0)).unwrap();
    assert!((length(&game) - 6.0).abs() < 1e-6);

    let other = yard("wall = [{ points = [[3, -8], [3, 8]] }]");
    assert!(finder.find(&other, from, to, 0.0).unwrap_err().to_string().contains("another world"));
    let [from, to] = [[-3.0, 0.0], [9.0, 0.0]].map(|at| pose(&other, "a", at));
    assert!((checked(&mut finder, (&other).into(), from, to).unwrap().length - 20.0).abs() < 1e-6);
}

#[test]
fn a_path_turns_straight_back_beyond_a_one_way_link() {
    let world = World::parse(
        "link = [{ from = 'in.left', to = 'out.right', one_way = true }]
         [[room]]\nname = 'a'\nportal = [{ name = 'in', points = [[0, -9], [0, 9]] }]
         [[room]]\nname = 'b'\nportal = [{ name = 'out', points = [[0, -9], [0, 9]] }]",
    )
    .unwrap();
    let (from, to) = (pose(&world, "a", [-1.0, 0.0]), pose(&world, "b", [-2.0, 4.0]));
    assert_eq!(assert_shortest(&world, from, to, 5.0).moves.len(), 2);
    assert_eq!(PathFinder::new().find(&world, to, from, 0.0).unwrap(), None);
}

#[test]
fn a_path_runs_along_a_one_way_portal_to_pass_a_wall_beyond_it() {
    let world = World::parse(
        "link = [{ from = 'in.left', to = 'out.right', one_way = true }]
         [[room]]\nname = 'a'\nportal = [{ name = 'in', points = [[0, 0], [0, 9]] }]
         [[room]]\nname = 'b'\nportal = [{ name = 'out', points = [[0, 0], [0, 9]] }]
         wall = [{ points = [[-99, 2], [99, 2]] }]",
    )
    .unwrap();
    assert_shortest(&world, pose(&world, "a", [1.0, 0.0]), pose(&world, "b", [3.0, 6.0]), 8.0);
}

#[test]
fn lengths_are_those_of_the_walkers_view_and_moves_are_within_their_limit() {
    let world = yard("wall = [{ points = [[0, -9], [0, 1]] }]");
    let frame = DMat2::from_diagonal(dvec2(-3e4, 4e4));
    let from = world.pose(world.start().room(), dvec2(-1.0, 0.0), frame).unwrap();
    let path = assert_shortest(&world, from, pose(&world, "a", [1.0, 0.0]), 1e5);
    assert!(path.moves.len() >= 10 && path.moves[0].x < 0.0, "{path:?}");

    let from = world.pose(from.room(), dvec2(-1e5, 0.0), DMat2::IDENTITY * 1e6).unwrap();
    let refusal = PathFinder::new().find(&world, from, world.start(), 0.0).unwrap_err();
    assert!(refusal.to_string().contains("limit"), "{refusal}");
    for radius in [-1.0, f64::NAN, 1e7] {
        assert!(PathFinder::new().find(&world, from, from, radius).is_err());
    }
}

#[test]
fn a_distant_wall_does_not_blur_a_tiny_path() {
    let walls = "wall = [{ points = [[0, -3e-2], [0, 3e-2]] }, { points = [[1e6, 0], [1e6, 1]] }]";
    assert_in_yard(walls, [-4e-2, 0.0], [4e-2, 0.0], 0.1);
}

#[test]
fn a_link_that_barely_scales_is_proved_from_either_end_by_one_finder() {
    let world = World::parse(
        "link = [{ from = 'p', to = 'q' }]
         [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[0, -1], [0, 1]] }]
         [[room]]\nname = 'b'\nportal = [{ name = 'q', points = [[0, -1.0005], [0, 1.0005]] }]",
    )
    .unwrap();
    let (a, b) = (pose(&world, "a", [-1.0, 0.0]), pose(&world, "b", [1.0, 0.0]));
    let mut finder = PathFinder::new();
    for (from, to, length) in
        [(a, b, 1.0 + 1.0 / 1.0005), (b, a, 2.0005), (a, b, 1.0 + 1.0 / 1.0005)]
    {
        let path = checked(&mut finder, (&world).into(), from, to).unwrap();
        assert!(path.shortest && (path.length - length).abs() < 1e-9, "{path:?}");
    }
}

#[test]
fn a_loop_that_scales_gives_a_real_path_and_a_level_typed_roughly_is_not_proved() {
    let world = World::load("room-in-itself").unwrap();
    let to = world.place(0, -world.start().at, DMat2::IDENTITY);
    let path = checked(&mut PathFinder::new(), (&world).into(), world.start(), to).unwrap();
    assert!(path.length > 0.0);

    let rough = yard(
        "portal = [{ name = 'w', points = [[0, 0], [0, 4]] }, { name = 'e', points = [[4, 0], [4, 4.0001]] }]
         wall = [{ points = [[0, 0], [4, 0]] }, { points = [[0, 4], [4, 4.0001]] }]
         [[link]]\nfrom = 'w.right'\nto = 'e.left'",
    );
    let [from, to] = [[0.5, 2.0], [3.5, 2.0]].map(|at| pose(&rough, "a", at));
    let path = checked(&mut PathFinder::new(), (&rough).into(), from, to).unwrap();
    assert!(!path.shortest && (path.length - 1.0).abs() < 1e-3, "{path:?}");
}

/// Each strip has coordinates of its own, and walls run on from one to the next.
#[test]
fn a_yard_cut_into_skewed_strips_has_the_lengths_of_the_uncut_yard() {
    property::run(12, |rng| {
        let mut walls =
            vec![[dvec2(0.0, 0.0), dvec2(12.0, 0.0)], [dvec2(0.0, 8.0), dvec2(12.0, 8.0)]];
        let point = |rng: &mut _| dvec2(6.0, 4.0) + property::point(rng, 1.0) * dvec2(5.9, 3.9);
        for _ in 0..8 {
            let (from, to) = (point(rng), point(rng));
            walls.push([from, from.midpoint(to)]);
        }
        let list = |walls: &mut dyn Iterator<Item = [DVec2; 2]>| {
            let items = walls.map(|ends| format!("{{ points = {} }},", toml_points(&ends)));
            format!("wall = [{}]\n", String::from_iter(items))
        };
        let cut = |x: f64| [dvec2(x, 0.0), dvec2(x, 8.0)];
        let whole = yard(&list(&mut walls.iter().copied().chain([cut(0.0), cut(12.0)])));

        let maps = [(); 6].map(|()| property::matrix(rng));
        let mut text = String::new();
        for (number, map) in maps.into_iter().enumerate() {
            // A wall runs on past the strip's sides, where nobody meets it.
            let own = list(&mut walls.iter().map(|ends| ends.map(|end| map * end)));
            let [west, east] = [number, number + 1]
                .map(|it| toml_points(&cut(2.0 * it as f64).map(|end| map * end)));
            let portals =
                format!("{{ name = 'w', points = {west} }}, {{ name = 'e', points = {east} }}");
            writeln!(text, "[[room]]\nname = 's{number}'\n{own}portal = [{portals}]").unwrap();
        }
        for (number, &[near, far]) in maps.array_windows().enumerate() {
            let sides = |map: DMat2| {
                if map.determinant() > 0.0 { ["left", "right"] } else { ["right", "left"] }
            };
            let (d, n) = (near * DVec2::Y, near * far.inverse() * (far * DVec2::Y).perp());
            let n = n * far.determinant().signum() * -1.0 / d.length_squared();
            let (stretch, shear) = (n.dot(d.perp()).abs(), -n.dot(d) * near.determinant().signum());
            let mirror = near.determinant() * far.determinant() < 0.0;
            writeln!(
                text,
                "[[link]]\nfrom = 's{number}/e.{}'\nto = 's{}/w.{}'\nmirror = {mirror}\n\
                 stretch = {stretch:?}\nshear = {shear:?}",
                sides(near)[0],
                number + 1,
                sides(far)[1],
            )
            .unwrap();
        }
        let strips = World::parse(&text).unwrap();
        let (mut uncut, mut finder) = (PathFinder::new(), PathFinder::new());
        for _ in 0..30 {
            let points = [point(rng), point(rng)];
            let [from, to] = points.map(|at| pose(&whole, "a", at));
            let expected = checked(&mut uncut, (&whole).into(), from, to);
            let [from, to] = points.map(|at| {
                let room = (at.x / 2.0) as usize;
                strips.place(room, maps[room] * at, maps[room].inverse())
            });
            match (expected, checked(&mut finder, (&strips).into(), from, to)) {
                (Some(expected), Some(path)) => {
                    assert!(
                        path.shortest && (path.length - expected.length).abs() < 1e-7,
                        "{path:?}"
                    );
                }
                (expected, path) => assert_eq!(expected, path),
            }
        }
    });
}
