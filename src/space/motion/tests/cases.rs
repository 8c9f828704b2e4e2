//! Places that are known to be hard.

use glam::{DAffine2, DMat2, DVec2};

use super::Walker;
use crate::assets::limits;
use crate::property::{self, between, direction, magnitude, toml_matrix, toml_points};
use crate::space::motion::{MOVE_BUDGET, Move};

const TORUS: &str = "
    player = { at = [0.5, 0.5] }
    link = [{ from = 'east', to = 'west' }, { from = 'north', to = 'south' }]
    [[room]]
    name = 'cell'
    portal = [
        { name = 'east', points = [[1, 0], [1, 1]] }, { name = 'west', points = [[0, 0], [0, 1]] },
        { name = 'north', points = [[0, 1], [1, 1]] }, { name = 'south', points = [[0, 0], [1, 0]] },
    ]
";

/// Three rooms in a row, joined by links that scale, shear and mirror.
const CHAIN: &str = "
    player = { at = [-1, 0.1] }
    room = [
        { name = 'a', portal = [{ name = 'p', points = [[0, -2], [0, 2]] }] },
        { name = 'b', portal = [
            { name = 'p', points = [[0, -3], [0, 3]] }, { name = 'q', points = [[1, -3], [1, 3]] },
        ] },
        { name = 'c', portal = [{ name = 'q', points = [[7, 1], [3.3, 2.1]] }] },
    ]
    link = [
        { from = 'a/p', to = 'b/p', stretch = 1.7, shear = 0.3 },
        { from = 'b/q', to = 'c/q', stretch = 0.3, shear = -0.45, mirror = true },
    ]
";

fn walls(at: DVec2, walls: &[Vec<DVec2>]) -> String {
    let wall = |points: &Vec<_>| format!("[[room.wall]]\npoints = {}\n", toml_points(points));
    let walls: String = walls.iter().map(wall).collect();
    format!("player.at = {:?}\n[[room]]\nname = 'yard'\n{walls}", at.to_array())
}

#[test]
fn walls_in_line_do_not_snag_whether_they_touch_or_overlap() {
    property::run(60, |rng| {
        let along = if rng.bool() { DVec2::X } else { direction(rng) };
        let origin = direction(rng) * magnitude(rng, 1e-3, 1e5);
        let place = |x: f64, y: f64| origin + along * x + along.perp() * y;
        let (mut pieces, mut x) = (Vec::new(), -1.0);
        while x < 12.0 {
            let (length, overlap) = (magnitude(rng, 0.01, 3.0), magnitude(rng, 1e-12, 1.0));
            let start = if rng.bool() { x } else { x - overlap };
            x += length;
            pieces.push(vec![place(start, 0.0), place(x, 0.0)]);
        }
        let mut walker = Walker::new(&walls(place(0.0, 0.3), &pieces));
        let (parts, push) = (rng.u32(1..100), magnitude(rng, 1.0, 100.0));
        for _ in 0..parts {
            walker.go((along * 10.0 - along.perp() * push) / f64::from(parts));
        }
        walker.assert_at(place(10.0, 0.25), 1e-3);
    });
}

#[test]
fn a_wall_that_goes_on_beyond_a_portal_does_not_snag() {
    property::run(60, |rng| {
        let map =
            DAffine2::from_mat2_translation(property::matrix(rng), property::point(rng, 100.0));
        let far = |x, y| map.inverse().transform_point2(DVec2::new(x, y));
        let (overhang, foot) = ([0.0, 1e-9, 0.5][rng.usize(..3)], [0.0, -1.0][rng.usize(..2)]);
        let mut walker = Walker::new(&format!(
            "player.at = [-2, 0.3]
             link = [{{ from = 'p', room = 'far', matrix = {}, shift = {:?} }}]
             [[room]]
             name = 'near'
             wall = [{{ points = [[-9, 0], [{overhang:?}, 0]] }}]
             portal = [{{ name = 'p', points = [[0, {foot:?}], [0, 3]] }}]
             [[room]]
             name = 'far'
             wall = [{{ points = {} }}]",
            toml_matrix(map.matrix2),
            map.translation.to_array(),
            toml_points(&[far(-overhang, 0.0), far(9.0, 0.0)]),
        ));
        let (parts, push) = (rng.u32(1..50), magnitude(rng, 1.0, 100.0));
        for sign in [1.0, -1.0, 1.0] {
            for _ in 0..parts {
                walker.go(DVec2::new(4.0 * sign, -push) / f64::from(parts));
            }
        }
        walker.assert_at(far(2.0, 0.25), 1e-3);
    });
}

#[test]
fn a_body_passes_a_gap_of_just_its_width_and_no_narrower_one() {
    property::run(60, |rng| {
        let along = if rng.bool() { DVec2::Y } else { direction(rng) };
        let origin = property::point(rng, 100.0);
        let place = |x: f64, y: f64| origin + along * x + along.perp() * y;
        let (aside, push) = (between(rng, -0.2, 0.2), between(rng, -0.2, 0.2));
        for (half, passes) in [(0.25, true), (0.249, false)] {
            let jamb = |y: f64| vec![place(1.0, y * 9.0), place(1.0, y), place(3.0, y)];
            let mut walker = Walker::new(&walls(place(0.0, aside), &[jamb(half), jamb(-half)]));
            walker.go(along * 2.5);
            walker.go(along * 5.0 + along.perp() * push);
            let depth = (walker.pose.at - origin).dot(along);
            assert!(if passes { depth > 6.0 } else { depth < 1.0 }, "{half}: {depth}");
        }
    });
}

#[test]
fn a_body_pushed_into_a_corner_of_any_sharpness_lies_still() {
    property::run(60, |rng| {
        let (out, half) = (direction(rng), magnitude(rng, 0.002, 1.5));
        let arm = |turn: f64| DVec2::from_angle(turn).rotate(out);
        let depth = 0.25 / half.sin();
        let corner = vec![arm(half) * 900.0, DVec2::ZERO, arm(-half) * 900.0];
        let mut walker = Walker::new(&walls(out * (depth + 1.0), &[corner]));
        let wish = -arm(between(rng, -0.5, 0.5) * (std::f64::consts::FRAC_PI_2 - half));
        walker.go(wish * 100.0);
        walker.assert_at(out * depth, 1e-3);
        let rest = walker.pose;
        for _ in 0..100 {
            assert_eq!(walker.go(wish * magnitude(rng, 1e-9, 1e4)).pose, rest);
        }
        walker.go(out);
        walker.assert_at(rest.at + out, 1e-9);
    });
}

#[test]
fn a_wall_that_is_met_exactly_end_on_stops_the_body() {
    for along in [DVec2::X, DVec2::NEG_Y, DVec2::ONE, DVec2::new(-3.0, 4.0)] {
        for distance in [1.0, 1024.0] {
            let mut walker = Walker::new(&walls(along * -distance, &[vec![DVec2::ZERO, along]]));
            let (unit, length) = along.normalize_and_length();
            walker.go(unit * (distance * length + 1.0));
            walker.assert_at(unit * -0.25, 1e-6);
        }
    }
}

#[test]
fn a_very_long_wall_is_slid_along_in_few_strides() {
    for radius in [0.25, 1e-3, 1e-12] {
        let along = DVec2::new(0.8, 0.6);
        let mut walker = Walker::new(&walls(along.perp(), &[vec![along * -1e6, along * 1e6]]));
        walker.radius = radius;
        assert!(!walker.go(along * 9000.0 - along.perp() * 2000.0).cut_short);
        walker.assert_at(along * 9000.0 + along.perp() * radius, 1e-6);
        assert!(walker.legs.len() < 200, "{} legs at radius {radius}", walker.legs.len());
    }
}

#[test]
fn there_and_back_ten_thousand_times_gives_the_starting_frame() {
    let mut walker = Walker::new(CHAIN);
    for _ in 0..10_000 {
        assert_eq!(walker.go([3.0, 0.2]).crossings, 2);
        assert_eq!(walker.go([-3.0, -0.2]).crossings, 2);
    }
    assert!(walker.pose.frame.abs_diff_eq(DMat2::IDENTITY, 1e-10), "{}", walker.pose.frame);
    walker.assert_at([-1.0, 0.1], 1e-6);
}

#[test]
fn one_long_move_through_several_portals_equals_many_short_ones() {
    for (level, by) in [(CHAIN, DVec2::new(5.0, 0.3)), (TORUS, DVec2::new(70.3, -41.7))] {
        let mut walker = Walker::new(level);
        walker.go([0.3, 0.2]);
        let long = walker.trial(walker.pose, by);
        let crossings: u32 = (0..1000).map(|_| walker.go(by / 1000.0).crossings).sum();
        assert_eq!((crossings, walker.pose.room), (long.crossings, long.pose.room));
        assert!(crossings >= 2 && walker.pose.frame.abs_diff_eq(long.pose.frame, 1e-12));
        walker.assert_at(long.pose.at, 1e-9);
    }
}

#[test]
fn speed_in_the_view_is_the_same_on_both_sides_of_a_link_that_scales() {
    let (mut walker, by) = (Walker::new(CHAIN), DVec2::new(0.07, 0.003));
    for _ in 0..60 {
        walker.go(by);
        let seen: DVec2 = walker.legs.iter().map(|leg| leg.by()).sum();
        assert!(seen.distance(by) < 1e-12, "{seen}");
    }
    assert_eq!(walker.pose.room, 2);
}

#[test]
fn what_lies_behind_the_side_that_one_comes_out_of_is_not_met() {
    // The far portal's other side leads to a trap, and a wall runs just behind it.
    let mut walker = Walker::new(
        "player.at = [-1, 0]
         link = [{ from = 'in.left', to = 'out.right' }, { from = 'out.left', to = 'trap.right' }]
         room = [
             { name = 'near', portal = [{ name = 'in', points = [[0, -1], [0, 1]] }] },
             { name = 'far', wall = [{ points = [[4.99, -1], [4.99, 1]] }], portal = [{ name = 'out', points = [[5, -1], [5, 1]] }] },
             { name = 'trap', portal = [{ name = 'trap', points = [[0, -1], [0, 1]] }] },
         ]",
    );
    let start = walker.pose;
    for beyond in [0.0, 1e-15, 1e-9, 0.1] {
        walker.pose = start;
        let crossings = walker.go([1.0 + beyond, 0.3]).crossings + walker.go([1.0, 0.0]).crossings;
        assert_eq!((crossings, walker.pose.room), (1, 1));
        walker.assert_at([6.0 + beyond, 0.3], 1e-9);
    }
}

#[test]
fn a_move_ends_at_the_limit_on_crossings() {
    let mut walker = Walker::new(TORUS);
    walker.pose = walker.world.place(0, DVec2::splat(0.5), DMat2::IDENTITY * 0.01);
    let moved = walker.go([10_000.0, 0.0]);
    assert_eq!((moved.crossings, moved.cut_short), (limits::CROSSINGS_IN_A_MOVE, true));
    assert!(!walker.go([1.0, 0.0]).cut_short);
}

#[test]
fn the_longest_move_among_walls_and_portals_is_made_whole() {
    let mut walker = Walker::new(&format!("{TORUS}wall = [{{ points = [[0, 0.9], [1, 0.9]] }}]"));

    let moved = walker.go([9000.0, 4000.0]);
    assert_eq!((moved.crossings, moved.cut_short), (9000, false));
    walker.assert_at([0.5, 0.65], 1e-6);
}

#[test]
fn work_is_bounded_for_a_body_that_covers_countless_copies_of_its_room() {
    let level =
        format!("{TORUS}[[room]]\nname = 'other'\nwall = [{{ points = [[0, 0], [1, 0]] }}]");
    let Walker { world, mut scratch, .. } = Walker::new(&level);
    let from = world.place(0, DVec2::splat(0.5), DMat2::IDENTITY);
    for radius in [40.0, 1e6] {
        let mut walk = Move::new(&world, &mut scratch, from, radius, DVec2::new(9000.0, 1.0));
        // Most of the budget is taken as spent, to keep the test short.
        walk.work = MOVE_BUDGET - 100_000;
        let moved = walk.finish(&[], |_| {});
        assert!(moved.by.x > 0.0 && (moved.cut_short || moved.crossings == 9001), "{moved:?}");
    }
}
