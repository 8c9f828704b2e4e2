//! The known answers to the levels that ask a question.

use unflat::glam::{DMat2, DVec2};
use unflat::{Obstacles, Space, Stretch, World};

use super::walk::*;

/// Three straight ways to the fly. The last crosses five faces, and is 40 long.
pub fn spider_and_fly(level: Level<'_>) {
    for (way, crossings) in [([0.0, 42.0], 2), ([17.0, 37.0], 3), ([24.0, 32.0], 4)] {
        let [end] = &level.walk("west", [6.0, 11.0], &[way])[..] else { panic!() };
        assert_eq!((&*end.room, end.crossings), ("east", crossings));
        assert!(DVec2::from(end.at).abs_diff_eq(DVec2::new(6.0, 1.0), 1e-9), "{end:?}");
    }
}

/// The start lies on a line from the corner at the origin of `home`, and faces along it.
pub fn dodecahedron(level: Level<'_>) {
    const LENGTH: f64 = 8.119297;
    let world = World::load(level.0).unwrap();
    let (start, space) = (world.start(), Space::from(&world));
    let behind = start.frame() * start.at();
    assert!(world.room_name(start.room()) == "home" && behind.y.abs() < 1e-11);

    let turn = DVec2::from_angle(72_f64.to_radians());
    let sides = std::iter::successors(Some(DVec2::X), |side| Some(side.rotate(turn)));
    let corners =
        sides.take(5).scan(DVec2::ZERO, |at, side| Some(std::mem::replace(at, *at + side)));
    let corners = Vec::from_iter(corners);
    // It stops a little short of the end, to show that it has kept clear of every corner until then.
    let (short, mut faces) = (0.25, 0);
    let keep_clear = |stretch: Stretch| {
        faces += 1;
        assert!(corners.iter().all(|&corner| closest(stretch, corner).0 > 0.05), "{stretch:?}");
    };
    let near =
        space.trace(start, DVec2::X * (LENGTH - behind.x - short), Obstacles::Hard, keep_clear);
    let near = near.unwrap().pose;
    assert_eq!(faces, 7);
    let end = near.at() + near.frame().inverse() * DVec2::X * short;
    assert!(corners.iter().any(|corner| corner.distance(end) < 1e-6), "{end}");

    // That corner is the one that it left: a short way round it is the start of the line.
    let by_tree = |degrees: f64| {
        let to = DVec2::X * short + DVec2::from_angle(degrees.to_radians()) * 0.01;
        let pose = space.cast(near, to, Obstacles::Hard).unwrap().pose;
        pose.room() == start.room() && pose.at().length() < 0.011
    };
    assert!([20.0, 80.0, -20.0, -80.0].into_iter().any(by_tree));
}

/// Mirrors along these walls keep the grid of whole points, so a ray can reach such a point only
/// along a slope of whole numbers. A ray ends at a corner.
pub fn tokarsky(level: Level<'_>) {
    const CORNERS: &str =
        "02 13 14 24 23 33 32 52 53 63 64 73 83 82 72 71 60 61 51 40 41 31 20 21 11 12";
    let point = |it: &str| DVec2::from([0, 1].map(|at| f64::from(it.as_bytes()[at] - b'0')));
    let corners = Vec::from_iter(CORNERS.split(' ').map(point));
    let world = World::load(level.0).unwrap();
    let (start, space) = (world.start(), Space::from(&world));
    assert_eq!((start.at(), start.frame()), (DVec2::splat(2.0), DMat2::IDENTITY));

    let rays_to = |goal: DVec2| {
        let slopes =
            (-20..=20).flat_map(|x| (-20..=20).map(move |y| DVec2::new(x.into(), y.into())));
        let reaches = |slope: &DVec2| {
            let mut first = None;
            let meet = |stretch: Stretch| {
                let met = corners.iter().chain([&goal]).map(|&it| (closest(stretch, it), it));
                let met = met.filter(|((distance, _), _)| *distance < 1e-9);
                first = first.or(met.min_by(|a, b| a.0.1.total_cmp(&b.0.1)).map(|it| it.1));
            };
            space.trace(start, *slope * 2.5, Obstacles::Opaque, meet).unwrap();
            first == Some(goal)
        };
        slopes.filter(reaches).count()
    };
    assert_eq!(rays_to(DVec2::new(6.0, 2.0)), 0);
    for lit in [[6.0, 1.5], [6.5, 2.0], [5.5, 2.5], [2.0, 2.5]] {
        assert!(rays_to(lit.into()) > 0, "{lit:?}");
    }
}

/// How near a stretch comes to a point of its room, and at what share of its length.
fn closest(Stretch { from, by, .. }: Stretch, point: DVec2) -> (f64, f64) {
    let (by, to) = (from.frame().inverse() * by, point - from.at());
    let share = (to.dot(by) / by.length_squared().max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
    (to.distance(by * share), share)
}
