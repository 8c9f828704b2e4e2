//! A flat yard, against the sliding rule taken word for word and against itself cut into strips.

use std::fmt::Write;

use fastrand::Rng;
use glam::{DAffine2, DMat2, DVec2};

use super::Walker;
use crate::geometry::nearest;
use crate::property::{self, between, direction, magnitude, toml_matrix, toml_points};
use crate::world::Pose;

const RADIUS: f64 = 0.25;
type Wall = [DVec2; 2];

fn random_walls(rng: &mut Rng) -> Vec<Wall> {
    let fence = [(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)].map(DVec2::from);
    let mut walls: Vec<_> = crate::geometry::edges(&fence).collect();
    for _ in 0..rng.usize(2..7) {
        let (a, step) = (property::point(rng, 3.0), direction(rng) * between(rng, 0.1, 3.0));
        walls.push([a, a + step]);
        match rng.u8(..4) {
            0 => walls.push([a + step, a + step.perp() * magnitude(rng, 0.1, 1.0)]),
            1 => walls.push([a + step, a + step * 1.5]),
            _ => {}
        }
    }
    walls
}

fn room(name: &str, walls: impl IntoIterator<Item = Wall>) -> String {
    let wall = |ends: Wall| format!("[[room.wall]]\npoints = {}\n", toml_points(&ends));
    format!("[[room]]\nname = '{name}'\n{}", walls.into_iter().map(wall).collect::<String>())
}

fn clearance(walls: &[Wall], at: DVec2) -> f64 {
    walls.iter().map(|&wall| nearest(wall, at).distance(at)).fold(f64::INFINITY, f64::min)
}

/// A start that is clear of the walls, and a move from it toward the end of one.
fn random_start(rng: &mut Rng, walls: &[Wall]) -> (DVec2, DVec2) {
    let mut starts = std::iter::repeat_with(|| property::point(rng, 3.5));
    let at = starts.find(|&at| clearance(walls, at) > RADIUS * 1.1).unwrap();
    let aim = rng.choice(walls).unwrap()[rng.usize(..2)] + property::point(rng, 0.5);
    (at, (aim - at) * between(rng, 0.8, 2.0))
}

/// Tiny equal steps, each of which is pushed back out along the normals of what it went into.
fn in_tiny_steps(walls: &[Wall], mut at: DVec2, by: DVec2) -> DVec2 {
    let steps = (by.length() / RADIUS * 100.0).ceil();
    for _ in 0..steps as usize {
        let mut next = at + by / steps;
        for _ in 0..500 {
            let points = walls.iter().map(|&wall| nearest(wall, next));
            let point =
                points.min_by(|a, b| a.distance(next).total_cmp(&b.distance(next))).unwrap();
            if point.distance(next) > RADIUS - 1e-6 {
                break;
            }
            next = point + (next - point).normalize() * RADIUS;
        }
        if next.distance(at) < 1e-7 {
            break;
        }
        at = next;
    }
    at
}

/// Whether a small change of start changes the end a lot, as when a corner is met head on.
fn is_on_a_knife_edge(at: DVec2, by: DVec2, mut end_from: impl FnMut(DVec2) -> DVec2) -> bool {
    let aside = by.perp().normalize() * RADIUS / 50.0;
    end_from(at + aside).distance(end_from(at - aside)) > RADIUS / 5.0
}

#[test]
fn a_move_ends_as_if_made_in_tiny_steps() {
    let (mut moves, mut unsure) = (0, 0);
    property::run(20, |rng| {
        let walls = random_walls(rng);
        let mut walker = Walker::new(&room("yard", walls.iter().copied()));
        for _ in 0..10 {
            let (at, by) = random_start(rng, &walls);
            let start = walker.world.place(0, at, DMat2::IDENTITY);
            let expected = in_tiny_steps(&walls, at, by);
            for parts in [1, rng.u32(2..200)] {
                walker.pose = start;
                for _ in 0..parts {
                    walker.go(by / f64::from(parts));
                    assert!(clearance(&walls, walker.pose.at) > RADIUS * (1.0 - 1e-6));
                }
                moves += 1;
                if walker.pose.at.distance(expected) > RADIUS / 5.0 {
                    let knife_edge = is_on_a_knife_edge(at, by, |at| in_tiny_steps(&walls, at, by));
                    assert!(knife_edge, "{at} by {by}: {}, not {expected}", walker.pose.at);
                    unsure += 1;
                }
            }
        }
    });
    println!("{moves} moves, {unsure} on a knife edge");
    assert!(unsure <= 2 + moves / 200);
}

/// The part of a wall from `x = least` to `x = most`.
fn clip([a, b]: Wall, least: f64, most: f64) -> Option<Wall> {
    let [a, b] = if a.x <= b.x { [a, b] } else { [b, a] };
    let at = |x: f64| a.lerp(b, (x - a.x) / (b.x - a.x)).with_x(x);
    let ends = [if a.x < least { at(least) } else { a }, if b.x > most { at(most) } else { b }];
    (a.x < most && b.x > least).then_some(ends)
}

/// Strip `i` runs from `cuts[i]` to `cuts[i + 1]`, and `maps[i]` takes the yard into it.
fn strips(rng: &mut Rng, walls: &[Wall], cuts: &[f64], maps: &[DAffine2]) -> String {
    let (mut text, mut links) = (String::new(), String::new());
    for (i, (&[least, most], map)) in cuts.array_windows().zip(maps).enumerate() {
        let overhang = if rng.bool() { 0.0 } else { magnitude(rng, 1e-6, 2.0) };
        let mut own: Vec<_> = walls
            .iter()
            .filter_map(|&wall| clip(wall, least - overhang, most + overhang))
            .collect();
        for _ in 0..3 {
            let junk = [property::point(rng, 6.0), property::point(rng, 6.0)];
            own.extend(
                [clip(junk, -9.0, least - 0.01), clip(junk, most + 0.01, 9.0)]
                    .into_iter()
                    .flatten(),
            );
        }
        let placed = |ends: Wall| ends.map(|end| map.transform_point2(end));
        text += &room(&format!("s{i}"), own.into_iter().map(placed));
        if let Some(next) = maps.get(i + 1) {
            let reach = if rng.bool() { 4.0 } else { 7.0 };
            let points = toml_points(&placed([-reach, reach].map(|y| DVec2::new(most, y))));
            writeln!(text, "[[room.portal]]\nname = 'p{i}'\npoints = {points}").unwrap();
            let link = *map * next.inverse();
            let (matrix, shift) = (toml_matrix(link.matrix2), link.translation.to_array());
            writeln!(links, "[[link]]\nfrom = 'p{i}'\nroom = 's{}'", i + 1).unwrap();
            writeln!(links, "matrix = {matrix}\nshift = {shift:?}").unwrap();
        }
    }
    text + &links
}

#[test]
fn a_yard_cut_into_skewed_and_mirrored_strips_walks_as_the_uncut_yard() {
    let mut crossings = 0;
    property::run(40, |rng| {
        let mut walls = random_walls(rng);
        let mut cuts: Vec<_> = (0..rng.usize(1..8)).map(|_| between(rng, -3.8, 3.8)).collect();
        cuts.extend([-8.0, 8.0]);
        cuts.sort_by(f64::total_cmp);
        // A wall that lay along a cut would be opened by it.
        walls.retain(|&[a, b]| {
            cuts.iter().all(|x| (a.x - x).abs().max((b.x - x).abs()) > 0.1)
                || (a.x - b.x).abs() > 0.3 * (a.y - b.y).abs()
        });
        let random_map =
            |_| DAffine2::from_mat2_translation(property::matrix(rng), property::point(rng, 50.0));
        let maps: Vec<_> = (1..cuts.len()).map(random_map).collect();
        let mut cut = Walker::new(&strips(rng, &walls, &cuts, &maps));
        let mut whole = Walker::new(&room("yard", walls.iter().copied()));
        let in_yard = |pose: Pose| maps[pose.room].inverse().transform_point2(pose.at);
        let mut end_from = |at, by| whole.trial(whole.world.place(0, at, DMat2::IDENTITY), by);
        for _ in 0..20 {
            let (at, mut by) = random_start(rng, &walls);
            let strip = cuts.partition_point(|&x| x < at.x) - 1;
            let map = maps[strip];
            cut.pose = cut.world.place(strip, map.transform_point2(at), map.matrix2.inverse());
            for _ in 0..3 {
                let at = in_yard(cut.pose);
                let expected = end_from(at, by);
                crossings += cut.go(by).crossings;
                let (end, free) = (in_yard(cut.pose), expected.by.distance(by) < 1e-12);
                let view = cut.pose.frame * maps[cut.pose.room].matrix2;
                assert!(view.abs_diff_eq(DMat2::IDENTITY, 1e-9));
                assert!(clearance(&walls, end) > RADIUS * (1.0 - 1e-6), "{at} by {by}: {end}");
                assert!(
                    end.distance(expected.pose.at) < if free { 1e-9 } else { RADIUS / 5.0 }
                        || is_on_a_knife_edge(at, by, |at| end_from(at, by).pose.at),
                    "{at} by {by}: {end}, not {}",
                    expected.pose.at
                );
                by = direction(rng) * magnitude(rng, 0.1, 10.0);
            }
        }
    });
    assert!(crossings > 0);
}
