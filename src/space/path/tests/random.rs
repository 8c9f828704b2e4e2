//! Paths in random levels, against a search that only tries straight lines between many points.

use fastrand::Rng;
use glam::{DAffine2, DMat2, DVec2};

use super::super::cover::{Cover, Target};
use super::super::{corners::Corners, graph::Graph, landmarks::Landmarks, sweep::Terrain};
use super::{PathFinder, checked};
use crate::property;
use crate::property::tangle::{Face, Tangle, YARD};
use crate::space::{Obstacles, Space};
use crate::world::{Pose, World};

/// How far the points of the brute-force search are from the vertices that they go round.
const ASIDE: f64 = 1e-6;

/// Points in each angle at each end and crossing of a room's lines, and along one-way arrivals.
fn waypoints(tangle: &Tangle, room: usize) -> Vec<DVec2> {
    let (lines, mut vertices, mut points) = (&tangle.rooms[room], Vec::<DVec2>::new(), Vec::new());
    for line in lines {
        let [a, b] = line.ends;
        let crossings = lines.iter().filter_map(|other| other.crossed_by(line.ends));
        for vertex in [a, b].into_iter().chain(crossings.map(|share| a.lerp(b, share))) {
            if vertices.iter().all(|old| old.distance(vertex) > 1e-9)
                && vertex.abs().max_element() < YARD
            {
                vertices.push(vertex);
            }
        }
        for step in (1..8).filter(|_| line.faces == [Face::Open; 2]) {
            let aside = (b - a).perp() * ASIDE;
            points.extend([aside, -aside].map(|aside| a.lerp(b, f64::from(step) / 8.0) + aside));
        }
    }
    for vertex in vertices {
        let ends = lines.iter().filter(|line| line.holds(vertex)).flat_map(|line| line.ends);
        let arms = ends.filter(|end| end.distance(vertex) > 1e-9);
        let mut angles = Vec::from_iter(arms.map(|end| (end - vertex).to_angle()));
        angles.sort_by(f64::total_cmp);
        angles.push(angles[0] + std::f64::consts::TAU);
        for &[from, to] in angles.array_windows().filter(|[from, to]| to - from > 1e-9) {
            let count = ((to - from) / 1.6).ceil();
            let angle = |step: u32| from + (to - from) * (f64::from(step) + 0.5) / count;
            points.extend(
                (0..count as u32).map(|step| vertex + DVec2::from_angle(angle(step)) * ASIDE),
            );
        }
    }
    points
}

/// The copies of rooms behind up to `depth` links, whether they can be seen or not.
fn copies(tangle: &Tangle, room: usize, to_view: DAffine2, depth: u32) -> Vec<(usize, DAffine2)> {
    let (mut found, eye) = (vec![(room, to_view)], to_view.inverse().translation);
    for line in tangle.rooms[room].iter().filter(|_| depth > 0) {
        if let Face::Link { room, onward, .. } = line.face_toward(eye) {
            found.extend(copies(tangle, room, to_view * onward.inverse(), depth - 1));
        }
    }
    found
}

/// Dijkstra's search, in which a ray decides whether one point leads to another.
fn brute_force(tangle: &Tangle, world: &World, from: Pose, to: Pose) -> Option<f64> {
    let mut points = Vec::from_iter((0..tangle.rooms.len()).map(|room| waypoints(tangle, room)));
    points[to.room].push(to.at);
    let mut best = Vec::from_iter(points.iter().map(|all| vec![f64::INFINITY; all.len()]));
    let (mut waiting, goal) = (vec![(0.0, from, None)], (to.room, points[to.room].len() - 1));
    while let Some((distance, pose, point)) = waiting.pop() {
        match point {
            Some(point) if point == goal => return Some(distance),
            Some((room, number)) if best[room][number] < distance => continue,
            _ => {}
        }
        let to_view = DAffine2::from_mat2_translation(pose.frame, pose.frame * -pose.at);
        for (room, to_view) in copies(tangle, pose.room, to_view, 2) {
            for (number, &at) in points[room].iter().enumerate() {
                let by = to_view.transform_point2(at);
                if distance + by.length() < best[room][number].min(best[goal.0][goal.1]).min(1e4) {
                    let end = Space::from(world).cast(pose, by, Obstacles::Hard).unwrap().pose;
                    if end.room == room && end.at.distance(at) < ASIDE / 100.0 {
                        best[room][number] = distance + by.length();
                        waiting.push((best[room][number], end, Some((room, number))));
                    }
                }
            }
        }
        waiting.sort_by(|a, b| b.0.total_cmp(&a.0));
    }
    None
}

/// On a level's grid it is in line with many corners, but it is never on a line.
pub(super) fn random_pose(rng: &mut Rng, tangle: &Tangle, world: &World) -> Pose {
    let room = rng.usize(..tangle.rooms.len());
    let mut tries = std::iter::repeat_with(|| tangle.point(rng) * [1.0, 0.5][rng.usize(..2)]);
    let is_clear = |at: &DVec2| tangle.rooms[room].iter().all(|line| !line.holds(*at));
    world.place(room, tries.find(is_clear).unwrap(), DMat2::IDENTITY)
}

/// A path that can be walked and that no other beats is the shortest. Gives whether it was proved,
/// and whether the brute force found one as short.
fn compare(rng: &mut Rng, (tangle, world): &(Tangle, World)) -> Option<(bool, bool)> {
    let [from, to] = [(); 2].map(|()| random_pose(rng, tangle, world));
    let other = brute_force(tangle, world, from, to);
    let Some(path) = checked(&mut PathFinder::new(), world.into(), from, to) else {
        assert_eq!(other, None, "from {from:?} to {to:?} in\n{}", tangle.text);
        return None;
    };
    let excess = other.unwrap_or(f64::INFINITY) - path.length;
    assert!(
        !path.shortest || excess >= -1e-6 * path.length,
        "{other:?} beats {path:?} to {to:?} in\n{}",
        tangle.text
    );
    Some((path.shortest, excess < 1e-4))
}

#[test]
fn where_links_are_rigid_a_path_is_proved_and_brute_force_finds_none_shorter() {
    let (mut paths, mut matched) = (0, 0);
    property::run(300, |rng| {
        let level = Tangle::rigid(rng);
        if let Some((is_proved, is_matched)) = compare(rng, &level) {
            assert!(is_proved, "{}", level.0.text);
            (paths, matched) = (paths + 1, matched + usize::from(is_matched));
        }
    });
    // Brute force looks only two links deep, and turns back from a one-way link at only a few points.
    assert!(matched >= paths * 9 / 10, "{matched} of {paths}");
}

#[test]
fn where_links_scale_and_shear_a_path_is_real_and_beaten_only_if_not_proved() {
    property::run(100, |rng| {
        let level = Tangle::random(rng);
        compare(rng, &level);
    });
}

#[test]
fn a_finder_that_has_learnt_a_level_gives_the_lengths_of_a_new_one() {
    property::run(40, |rng| {
        let (tangle, world) =
            if rng.u8(..8) > 0 { Tangle::rigid(rng) } else { Tangle::random(rng) };
        let mut learnt = PathFinder::new();
        for _ in 0..40 {
            let [from, to] = [(); 2].map(|()| random_pose(rng, &tangle, &world));
            let [(old, was_proved), (new, is_proved)] =
                [&mut learnt, &mut PathFinder::new()].map(|finder| {
                    let path = checked(finder, (&world).into(), from, to);
                    path.map_or((-1.0, false), |path| (path.length, path.shortest))
                });
            let is_same = (old - new).abs() <= 1e-6 * new.abs() && was_proved == is_proved;
            assert!(is_same, "{old} and {new} in\n{}", tangle.text);
        }
    });
}

#[test]
fn the_graph_of_corners_gives_the_lengths_that_windows_do() {
    let (mut levels, mut answers) = (0, 0);
    property::run(60, |rng| {
        let ((tangle, world), mut graph) = (Tangle::rigid(rng), Graph::default());
        let (mut cover, mut corners, space) =
            (Cover::default(), Corners::default(), Space::from(&world));
        levels += 1;
        for _ in 0..10 {
            let poses @ [from, to] = [(); 2].map(|()| random_pose(rng, &tangle, &world));
            let places = poses.map(|pose| cover.place(space, pose).unwrap());
            let mut terrain = Terrain { space, cover: &mut cover, corners: &mut corners };
            let goal = Target::new(space, to);
            let route = graph.route(&mut terrain, places, goal, &Landmarks::default(), &mut 0);
            if let Some((_, length)) = route.filter(|_| cover.is_symmetric()) {
                let path = checked(&mut PathFinder::new(), space, from, to).unwrap();
                assert!((path.length - length).abs() <= 1e-6 * length + 1e-12, "{length} {path:?}");
                answers += 1;
            }
        }
    });
    assert!(answers >= levels, "{answers} in {levels} levels");
}
