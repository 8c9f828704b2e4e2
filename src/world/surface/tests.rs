use std::f64::consts::TAU;

use fastrand::Rng;
use glam::dvec2;

use super::*;
use crate::property::{self, toml_points};

fn surface(level: &str) -> Surface {
    Surface::of(&World::parse(level).unwrap())
}

/// The Euler characteristic, the genus, the borders and the endless rooms.
fn counts(surface: &Surface) -> [i64; 4] {
    let topology = surface.topology.unwrap();
    [topology.euler, topology.genus(), topology.borders as i64, topology.ends as i64]
}

fn angles(surface: &Surface) -> Vec<f64> {
    let mut angles = Vec::from_iter(surface.cone_points.iter().map(|point| point.degrees));
    angles.sort_by(f64::total_cmp);
    angles.into_iter().map(|angle| (angle * 1e6).round() / 1e6).collect()
}

#[track_caller]
fn assert_area(surface: &Surface, wanted: f64) {
    assert!((surface.area.unwrap() / wanted - 1.0).abs() < 1e-9, "{:?}", surface.area);
}

/// A torus from -4 to 4, with more keys in its room.
fn torus(more: &str) -> Surface {
    surface(&format!(
        "link = [{{ from = 'e.left', shift = [8, 0] }}, {{ from = 'n.left', shift = [0, 8] }}]
        [[room]]
        name = 'r'
        portal = [
          {{ name = 'e', points = [[4, -4], [4, 4]] }}, {{ name = 'n', points = [[4, 4], [-4, 4]] }},
        ]
        {more}"
    ))
}

/// Two walled squares of side 4 with a doorway between them, of width 2 in the first.
fn two_rooms(link: &str, far_door: &str) -> Surface {
    surface(&format!(
        "link = [{{ from = 'a/p.left', to = 'b/p.right', {link} }}]
        [[room]]
        name = 'a'
        wall = [{{ points = [[-2, -2], [2, -2], [2, 2], [-2, 2]], closed = true }}]
        portal = [{{ name = 'p', points = [[2, -1], [2, 1]] }}]
        [[room]]
        name = 'b'
        wall = [{{ points = [[-2, -2], [2, -2], [2, 2], [-2, 2]], closed = true }}]
        portal = [{{ name = 'p', points = {far_door} }}]"
    ))
}

const SAME_DOOR: &str = "[[-2, -1], [-2, 1]]";

#[test]
fn each_wall_or_solid_that_stands_apart_is_a_border() {
    let square = "{ points = [[1, 1], [2, 1], [2, 2], [1, 2]], solid = true }";
    let overlapping = "{ points = [[1.5, 1.5], [3, 1.5], [3, 3], [1.5, 3]], solid = true }";
    for (more, wanted, area) in [
        ("wall = [{ points = [[1, 1], [2, 2]] }]".into(), [-1, 1, 1, 0], 64.0),
        ("wall = [{ points = [[1, 1], [2, 2]], kind = 'glass' }]".into(), [-1, 1, 1, 0], 64.0),
        (
            "wall = [{ points = [[1, 1], [2, 2]] }, { points = [[2, 1], [1, 2]] }]".into(),
            [-1, 1, 1, 0],
            64.0,
        ),
        (
            "wall = [{ points = [[1, 1], [2, 2]] }, { points = [[1, 2], [2, 3]] }]".into(),
            [-2, 1, 2, 0],
            64.0,
        ),
        // All the way round, which cuts the torus into a tube; and up to a portal.
        ("wall = [{ points = [[-4, 1], [4, 1]] }]".into(), [0, 0, 2, 0], 64.0),
        ("wall = [{ points = [[2, 1], [5, 1]] }]".into(), [-1, 1, 1, 0], 64.0),
        ("wall = [{ points = [[4, 1], [4, 2]], kind = 'glass' }]".into(), [-1, 1, 1, 0], 64.0),
        (format!("shape = [{square}]"), [-1, 1, 1, 0], 63.0),
        (format!("shape = [{square}, {overlapping}]"), [-1, 1, 1, 0], 61.0),
    ] {
        let surface = torus(&more);
        assert_eq!(counts(&surface), wanted, "{more}");
        assert_area(&surface, area);
        assert!(!surface.is_closed() && surface.cone_points.is_empty(), "{more}");
    }
}

#[test]
fn doors_and_curtains_are_no_walls() {
    let surface = torus(
        "door = [{ points = [[1, -4], [1, 4]], key = 'k' }, { points = [[4, 0], [4, 1]], key = 'k' }]
        pickup = [{ at = [0, 1], key = 'k' }]
        wall = [{ points = [[-4, 2], [4, 3]], kind = 'curtain' }]",
    );
    assert!(surface.is_closed() && surface.cone_points.is_empty());
    assert_eq!(counts(&surface), [0, 1, 0, 0]);
    assert_area(&surface, 64.0);
}

#[test]
fn an_endless_room_has_a_topology_and_no_area() {
    let room = "[[room]]\nname = 'r'\n";
    let handle = format!(
        "link = [{{ from = 'p', to = 'q' }}]\n{room}portal = [
        {{ name = 'p', points = [[1, 0], [1, 1]] }}, {{ name = 'q', points = [[2, 0], [2, 1]] }}]"
    );
    for (level, wanted, cones) in [
        (room.into(), [1, 0, 0, 1], vec![]),
        (format!("{room}wall = [{{ points = [[1, 0], [1, 1]] }}]"), [0, 0, 1, 1], vec![]),
        (handle, [-1, 1, 0, 1], vec![720.0; 2]),
    ] {
        let surface = surface(&level);
        assert_eq!((counts(&surface), angles(&surface)), (wanted, cones));
        assert_eq!((surface.is_closed(), surface.area), (false, None));
    }
}

#[test]
fn the_area_is_as_the_start_sees_it_unless_a_loop_scales() {
    assert_area(&two_rooms("", SAME_DOOR), 32.0);
    assert_area(&two_rooms("", "[[-2, -0.5], [-2, 0.5]]"), 16.0 + 64.0);
    assert_area(&two_rooms("stretch = 3, shear = 1, mirror = true", SAME_DOOR), 16.0 + 48.0);
    assert_eq!(two_rooms("mirror = true", SAME_DOOR).is_orientable(), Some(true));

    let ring = Surface::of(&World::load("room-in-itself").unwrap());
    assert_eq!((ring.is_closed(), ring.area, counts(&ring)), (true, None, [0, 1, 0, 0]));
}

#[test]
fn a_way_that_cannot_be_gone_back_leaves_no_topology() {
    let one_way = two_rooms("one_way = true", SAME_DOOR);
    let from_a_solid = torus("shape = [{ circle = { at = [0, 0], radius = 1 }, solid = true }]");
    for (surface, area) in [(one_way, 32.0), (from_a_solid, 64.0)] {
        assert_eq!((surface.topology, surface.is_orientable()), (None, None));
        assert_area(&surface, area);
    }
}

#[test]
fn a_cone_point_on_one_way_links_is_listed_once() {
    let cone = surface(
        "player = { at = [1, 1] }
        link = [
          { from = 'x.left', to = 'y.left', one_way = true },
          { from = 'y.left', to = 'x.left', one_way = true },
        ]
        [[room]]
        name = 'r'
        wall = [{ points = [[5, 0], [0, 5]] }]
        portal = [{ name = 'x', points = [[0, 0], [5, 0]] }, { name = 'y', points = [[0, 5], [0, 0]] }]",
    );
    assert_eq!(angles(&cone), [90.0]);
}

#[test]
fn angles_do_not_depend_on_how_the_start_sees_them() {
    for (level, wanted) in [("cube", 270.0), ("five-squares", 450.0), ("cone", 72.0)] {
        let mut world = World::load(level).unwrap();
        world.player.frame = DMat2::from_cols(dvec2(3.0, 1.0), dvec2(0.5, -1.0));
        let surface = Surface::of(&world);
        assert_eq!(angles(&surface)[0], wanted);
        assert!(surface.cone_points.iter().all(|point| !point.shears));
    }
}

#[test]
fn a_point_round_which_the_world_shears_has_no_angle() {
    let surface = surface(
        "link = [{ from = 'p', to = 'p', shear = 1 }]
        [[room]]
        name = 'r'
        portal = [{ name = 'p', points = [[1, 0], [1, 1]] }]",
    );
    assert_eq!(Vec::from_iter(surface.cone_points.iter().map(|point| point.shears)), [true; 2]);
}

/// Regular polygons whose sides are glued at random, with what a count of their corners gives.
#[derive(Default)]
struct Glued {
    level: String,
    /// By corner, polygon after polygon: a number for its point, its angle, and the next corner.
    corners: Vec<(usize, f64, usize)>,
    /// By side, which has the number of its first corner.
    is_border: Vec<bool>,
    edges: usize,
    folds: usize,
    area: f64,
    flips: bool,
}

impl Glued {
    fn new(rng: &mut Rng, polygons: usize, has_borders: bool) -> Self {
        let (mut glued, mut free) = (Self::default(), Vec::new());
        let mut is_mirrored = vec![false];
        for room in 0..polygons {
            let sides = glued.add_polygon(rng, room);
            // Joining each to one before it keeps the surface in one piece.
            let earlier = (room > 0).then(|| free.swap_remove(rng.usize(..free.len())));
            free.extend(sides.map(|side| (room, side)));
            if let Some((other, side)) = earlier {
                let (own, mirror) = (free.pop().unwrap(), rng.bool());
                glued.glue((other, side), own, mirror);
                is_mirrored.push(is_mirrored[other] ^ mirror);
            }
        }
        rng.shuffle(&mut free);
        while let Some(side) = free.pop() {
            match (rng.u8(..8), free.last()) {
                (0, _) if has_borders => {
                    glued.is_border[side.1] = true;
                    glued.link(side, side, true);
                }
                (1, _) | (_, None) => {
                    glued.folds += 1;
                    glued.glue(side, side, false);
                }
                (kind, Some(&other)) => {
                    let flips = kind == 2;
                    glued.flips |= flips;
                    glued.glue(side, other, flips ^ is_mirrored[side.0] ^ is_mirrored[other.0]);
                    free.pop();
                }
            }
        }
        glued
    }

    /// Each has a size and a turn of its own, and curtains that cut its sides into pieces.
    fn add_polygon(&mut self, rng: &mut Rng, room: usize) -> std::ops::Range<usize> {
        let (count, first) = (rng.usize(3..8), self.corners.len());
        let half = TAU / 2.0 / count as f64;
        let side = if room == 0 { 1.0 } else { property::magnitude(rng, 0.1, 10.0) };
        let radius = property::direction(rng) * side / (2.0 * half.sin());
        let corner = |i: usize| DVec2::from_angle(2.0 * half * (i % count) as f64).rotate(radius);
        self.area += count as f64 / (4.0 * half.tan());
        self.level += &format!("[[room]]\nname = 'r{room}'\n");
        for i in 0..count {
            self.corners.push((first + i, 180.0 - 360.0 / count as f64, first + (i + 1) % count));
            self.is_border.push(false);
            let points = toml_points(&[corner(i), corner(i + 1)]);
            self.level += &format!("[[room.portal]]\nname = 's{}'\npoints = {points}\n", first + i);
        }
        for _ in 0..rng.usize(..3) {
            let points = toml_points(&[0, 1].map(|_| property::point(rng, 2.0 * side)));
            self.level += &format!("[[room.wall]]\nkind = 'curtain'\npoints = {points}\n");
        }
        first..first + count
    }

    fn link(&mut self, (_, a): (usize, usize), (_, b): (usize, usize), mirror: bool) {
        self.level +=
            &format!("[[link]]\nfrom = 's{a}.left'\nto = 's{b}.left'\nmirror = {mirror}\n");
        self.edges += 1;
    }

    fn glue(&mut self, from: (usize, usize), to: (usize, usize), mirror: bool) {
        self.link(from, to, mirror);
        let [own, mut other] = [from.1, to.1].map(|side| [side, self.corners[side].2]);
        other.rotate_left(usize::from(!mirror));
        for (a, b) in own.into_iter().zip(other) {
            let [a, b] = [a, b].map(|corner| self.corners[corner].0);
            self.corners.iter_mut().filter(|it| it.0 == b).for_each(|it| it.0 = a);
        }
    }

    /// The angle at each point, and whether it is on a border.
    fn points(&self) -> Vec<(f64, bool)> {
        let mut points = vec![(0.0, false); self.corners.len()];
        for (&(point, angle, next), &is_border) in self.corners.iter().zip(&self.is_border) {
            points[point].0 += angle;
            [point, self.corners[next].0].into_iter().for_each(|end| points[end].1 |= is_border);
        }
        points.retain(|point| point.0 > 0.0);
        points.extend(vec![(180.0, false); self.folds]);
        points
    }
}

#[test]
fn polygons_glued_at_random_agree_with_a_count_of_their_corners_and_with_gauss_bonnet() {
    property::run(300, |rng| {
        let (polygons, has_borders) = (rng.usize(1..7), rng.bool());
        let glued = Glued::new(rng, polygons, has_borders);
        let (surface, points) = (surface(&glued.level), glued.points());
        let topology = surface.topology.unwrap();
        assert!(surface.is_closed());
        assert_area(&surface, glued.area);
        assert_eq!(topology.euler, (points.len() + polygons) as i64 - glued.edges as i64);
        assert_eq!(topology.is_one_sided, glued.flips);
        assert_eq!(topology.borders > 0, glued.is_border.contains(&true));
        let lost = topology.genus() * if glued.flips { 1 } else { 2 } + topology.borders as i64;
        assert!(topology.euler == 2 - lost && topology.genus() >= i64::from(glued.flips));

        let deficit = |degrees: f64, is_border| if is_border { 180.0 } else { 360.0 } - degrees;
        let cones = points.iter().filter(|&&(degrees, it)| deficit(degrees, it).abs() > 1e-6);
        assert_eq!(surface.cone_points.len(), cones.count());
        let deficits = surface.cone_points.iter().map(|it| deficit(it.degrees, it.between_mirrors));
        assert!((deficits.sum::<f64>() - 360.0 * topology.euler as f64).abs() < 1e-6);
    });
}

#[test]
fn a_loop_may_change_areas_only_as_much_as_rounded_corners_do() {
    let square = |stretch: f64| {
        surface(&format!(
            "link = [{{ from = 's.left', to = 'n.left', stretch = {stretch} }}, {{ from = 'e.left', to = 'w.left' }}]
            [[room]]
            name = 'r'
            portal = [
              {{ name = 's', points = [[-2, -2], [2, -2]] }}, {{ name = 'e', points = [[2, -2], [2, 2]] }},
              {{ name = 'n', points = [[2, 2], [-2, 2]] }}, {{ name = 'w', points = [[-2, 2], [-2, -2]] }},
            ]"
        ))
    };
    assert_eq!([1.0, 1.0004, 0.9997].map(|it| square(it).area), [Some(16.0), None, None]);

    // Each face of this tetrahedron may be turned, so that its exact side meets rounded ones.
    let level = include_str!("../../../tests/lessons/tetra.toml");
    let sides = ["ab", "bc", "ca"];
    for turns in 0..81 {
        let mut level = level.to_owned();
        for (room, turn) in [("A", turns), ("B", turns / 3), ("C", turns / 9), ("D", turns / 27)] {
            for (number, side) in sides.iter().enumerate() {
                let turned = format!("{room}/#{}", sides[(number + turn) % 3]);
                level = level.replace(&format!("{room}/{side}"), &turned);
            }
        }
        let area = surface(&level.replace('#', "")).area;
        assert!(area.is_some_and(|area| (area - 12.0 * 5.196).abs() < 0.01), "{turns}: {area:?}");
    }
}
