use super::*;
use crate::geometry::NONE;
use crate::property::{self, between, rewiring::Rewiring};
use crate::world::Part;

fn room(items: &str) -> World {
    World::parse(&format!("[[room]]\nname = 'a'\n{items}")).unwrap()
}

/// Straight down at the line `y = 0`, with a portal 2 wide. Gives the `x` of its ends.
fn fire(world: &World, x: f64) -> Option<[f64; 2]> {
    let (_, at, Stop::Blocked { segment, .. }) = shoot(world, (x, 1.0), (0.0, -2.0)) else {
        panic!("nothing is below {x}");
    };
    let ends = world.fit_portal(0, segment, at, DVec2::Y, 2.0, "own")?;
    assert_eq!(ends.map(|end| end.y), [0.0; 2]);
    Some(ends.map(|end| (end.x * 1e6).round() / 1e6))
}

#[test]
fn a_portal_slides_along_walls_in_line_to_clear_what_is_in_its_way() {
    let world = room(
        "wall = [
            { points = [[0, 2], [0, 0], [1, 0], [3, 0]] }, { points = [[30, 0], [3, 0]] },
            { points = [[4, 0], [4, -1]] }, { points = [[8, -1], [8, 0.5]] },
            { points = [[9.5, 0], [9.5, 0.5]], kind = 'glass' },
            { points = [[30, 0], [34, 0]], kind = 'glass' },
        ]
        door = [{ points = [[14, 0], [17, 0]], key = 'k' }]
        pickup = [{ at = [0, 0], key = 'k' }]
        portal = [
            { name = 'other', points = [[20, 0], [23, 0]] },
            { name = 'own', points = [[25, 0.001], [27, 0.001]] },
        ]",
    );
    for (x, start) in [
        (0.2, Some(0.0)),
        (3.5, Some(2.5)),
        (7.9, Some(6.0)),
        (8.5, None),
        (9.6, Some(9.5)),
        (13.5, Some(12.0)),
        (15.0, None),
        (19.9, Some(18.0)),
        (21.0, None),
        (24.5, Some(23.5)),
        (26.5, Some(25.5)),
        (29.5, Some(28.0)),
        (32.0, None),
    ] {
        assert_eq!(fire(&world, x), start.map(|start| [start, start + 2.0]), "at {x}");
    }
    let fit = |at, facing, width| world.fit_portal(0, NONE, at, facing, width, "a/own");
    assert_eq!(fit(dvec2(26.0, 0.001), -DVec2::Y, 1.0), Some(ends((26.5, 0.0), (25.5, 0.0))));
    assert_eq!(fit(dvec2(21.0, 0.0), DVec2::Y, 1.0), None);
    for width in [0.0, -1.0, 1e-20, f64::NAN, f64::INFINITY] {
        assert_eq!(fit(dvec2(26.0, 0.0), DVec2::Y, width), None);
    }
    for facing in [DVec2::ZERO, DVec2::X, DVec2::NAN] {
        assert_eq!(fit(dvec2(26.0, 0.0), facing, 1.0), None);
    }
}

#[test]
fn solids_side_by_side_are_one_wall_and_a_circle_is_none() {
    let world = room(
        "shape = [
            { solid = true, points = [[0, 0], [1.5, 0], [1.5, -1], [0, -1]] },
            { solid = true, points = [[1.5, 0], [1.5, -1], [3, -1], [3, 0]] },
            { solid = true, circle = { at = [2000, -1000], radius = 1000 } },
        ]
        portal = [{ name = 'own', points = [[5, 0], [9, 0]] }]",
    );
    assert_eq!([0.1, 2.9].map(|x| fire(&world, x)), [Some([0.0, 2.0]), Some([1.0, 3.0])]);
    assert_eq!([7.0, 2010.0].map(|x| fire(&world, x)), [None, None]);
}

#[test]
fn a_fitted_portal_opens_its_whole_width_toward_the_shooter() {
    let mut fitted = 0;
    property::run(100, |rng| {
        let mut world = Rewiring::new(rng).edited;
        let from = world.place(0, property::point(rng, 4.0), DMat2::IDENTITY);
        let by = property::direction(rng) * 20.0;
        let trip = world.follow(Ray::new(from, by, Purpose::Motion, &[], 0), |_| {});
        let segment = if let Stop::Blocked { segment, .. } = trip.stop { segment } else { NONE };
        let width = between(rng, 0.2, 2.0);
        let Some([a, b]) = world.fit_portal(0, segment, trip.pose.at, trip.normal, width, "a")
        else {
            return;
        };
        fitted += 1;
        assert!((a.distance(b) - width).abs() < 1e-9 && (b - a).perp_dot(from.at - a) > 0.0);
        world.put_portal(0, "a", [a, b], None).unwrap();
        world.link("r0/a.left", "r0/a.left", Glue { mirror: true, ..Glue::default() }).unwrap();
        for share in [0.01, 0.3, 0.7, 0.99] {
            let out = (b - a).perp() * 1e-4;
            let from = world.place(0, a.lerp(b, share) + out, DMat2::IDENTITY);
            let trip = world.follow(Ray::new(from, -2.0 * out, Purpose::Motion, &[], 9), |_| {});
            assert_eq!((trip.stop, trip.crossings), (Stop::Arrived, 1));
        }
        // A portal in the open would pass that too.
        world.remove_portal("r0/a").unwrap();
        let (middle, out) = (a.midpoint(b), (b - a).perp() * 1e-3);
        let (.., stop) = shoot(&world, (middle + out).into(), (-2.0 * out).into());
        let Stop::Blocked { segment, .. } = stop else { panic!("no wall is there") };
        let part = world.rooms[0].segments[segment as usize].part;
        assert!(matches!(part, Part::Wall(_) | Part::Solid(_)), "{part:?}");
    });
    assert!(fitted > 0);
}
