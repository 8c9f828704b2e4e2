use glam::{DMat2, DVec2};

use super::{Mover, Obstacles, Space, Vision};
use crate::game::Game;
use crate::geometry::area;
use crate::property::{self, between};
use crate::world::World;

/// A doorway into a room that shows at half its size, with glass, a curtain and a block in it.
const ROOMS: &str = "
    player.at = [-2, 0]
    link = [{ from = 'a/p.left', to = 'b/p.right' }]
    [[room]]
    name = 'a'
    wall = [{ points = [[0, -9], [0, 9]] }]
    portal = [{ name = 'p', points = [[0, -1], [0, 1]] }]
    door = [{ points = [[-4, -1], [-4, 1]], key = 'k' }]
    pickup = [{ at = [-2, 3], key = 'k' }]
    [[room]]
    name = 'b'
    portal = [{ name = 'p', points = [[10, -2], [10, 2]] }]
    wall = [{ points = [[14, -9], [14, 9]], kind = 'glass' }, { points = [[18, 0.5], [18, 9]], kind = 'curtain' }]
    shape = [{ points = [[20, -9], [22, -9], [22, 9], [20, 9]], solid = true }]
";

#[test]
fn a_ray_is_stopped_by_what_it_asks_for() {
    let world = World::parse(ROOMS).unwrap();
    let cast = |by: [f64; 2], obstacles| {
        Space::from(&world).cast(world.start(), by.into(), obstacles).unwrap()
    };
    for (by, obstacles, x) in [
        ([99.0, 0.0], Obstacles::Hard, 14.0),
        ([99.0, 0.0], Obstacles::Opaque, 20.0),
        ([99.0, 9.0], Obstacles::Opaque, 18.0),
    ] {
        let cast = cast(by, obstacles);
        assert_eq!((world.room_name(cast.pose.room()), cast.crossings), ("b", 1));
        assert!((cast.pose.at().x - x).abs() < 1e-9 && (cast.pose.size() - 2.0).abs() < 1e-12);
        assert!((cast.distance * DVec2::from(by).normalize().x - (x / 2.0 - 3.0)).abs() < 1e-9);
        assert_eq!((cast.hit, cast.cut_short), (Some(DVec2::NEG_X), false));
    }
    let free = cast([3.0, 0.0], Obstacles::Hard);
    assert_eq!((free.hit, free.distance, free.cut_short), (None, 3.0, false));

    let mut stretches = Vec::new();
    let space = Space::from(&world);
    space.trace(world.start(), DVec2::X * 3.0, Obstacles::Hard, |s| stretches.push(s)).unwrap();
    let parts = stretches.iter().map(|s| (world.room_name(s.from.room()), s.by.x.round()));
    assert_eq!(parts.collect::<Vec<_>>(), [("a", 2.0), ("b", 1.0)]);
}

#[test]
fn a_game_lends_its_doors() {
    let mut game = Game::new(World::parse(ROOMS).unwrap());
    let (start, west) = (game.pose(), DVec2::new(-5.0, 0.0));
    let answers = |space: Space<'_>| {
        let cast = space.cast(start, west, Obstacles::Hard).unwrap();
        let moved = Mover::new().slide(space, start, 0.5, west).unwrap();
        let is_seen =
            Vision::new().look(space, start, DVec2::splat(9.0)).unwrap().at(west).is_some();
        (cast.hit.is_none(), (moved.by.x * 10.0).round() / 10.0, is_seen)
    };
    assert_eq!(answers((&game).into()), (false, -1.5, false));
    game.step(DVec2::Y * 3.0).unwrap();
    assert_eq!(answers((&game).into()), (true, -5.0, true));
    assert_eq!(answers(game.world().into()), (false, -1.5, false));
}

#[test]
fn what_is_seen_at_a_point_is_found_at_that_point() {
    let (world, mut vision) = (World::parse(ROOMS).unwrap(), Vision::new());
    let seen = vision.look(&world, world.start(), DVec2::new(6.0, 4.0)).unwrap();
    property::run(200, |rng| {
        let point = DVec2::new(between(rng, -1.9, 5.9), between(rng, -3.9, 3.9));
        let shows = point.x < 2.0 || point.y.abs() < point.x / 2.0;
        assert_eq!(seen.at(point).is_some(), shows, "{point}");
        if let Some(pose) = seen.at(point) {
            assert!(matches!(seen.find(pose)[..], [found] if found.distance(point) < 1e-9));
        }
    });
    assert_eq!((seen.at(DVec2::new(0.0, 4.1)), seen.at(DVec2::NAN)), (None, None));
    assert_eq!(seen.at(DVec2::ZERO), Some(world.start()));
    let beyond = seen.regions().filter(|region| world.room_name(region.room) == "b");
    assert!((beyond.map(|region| area(&region.corners)).sum::<f64>() - 16.0).abs() < 1e-9);
}

#[test]
fn each_copy_on_a_torus_is_found_once() {
    let world = World::load("torus").unwrap();
    let mut vision = Vision::new();
    let eye = world.pose(world.start().room(), DVec2::ZERO, DMat2::IDENTITY).unwrap();
    let found = vision.look(&world, eye, DVec2::splat(7.0)).unwrap().find(eye);
    assert_eq!((found.len(), found[0]), (9, DVec2::ZERO), "{found:?}");
}

#[test]
fn bad_numbers_and_foreign_poses_are_errors() {
    let [twin, small] = [(); 2].map(|()| World::parse("[[room]]\nname = 'a'").unwrap());
    let foreign = twin.start();
    let (mut mover, mut vision, own) = (Mover::new(), Vision::new(), small.start());
    for (pose, size) in [(foreign, 1.0), (own, f64::NAN), (own, f64::INFINITY), (own, 1e7)] {
        assert!(Space::from(&small).cast(pose, DVec2::splat(size), Obstacles::Hard).is_err());
        assert!(mover.slide(&small, pose, size, DVec2::X).is_err());
        assert!(mover.slide(&small, pose, 1.0, DVec2::splat(size)).is_err());
        assert!(vision.look(&small, pose, DVec2::new(1.0, size)).is_err());
    }
    assert!(mover.slide(&small, own, 0.0, DVec2::X).is_err());
    assert!(vision.look(&small, own, DVec2::ZERO).is_err());
    assert!(Game::new(small).teleport(foreign).is_err());
}

#[test]
fn a_tiny_ray_and_a_grazing_one_cross_a_portal_without_drift() {
    let world = World::parse(
        "link = [{ from = 'a/p', to = 'b/p' }]
         [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[-3.1, -1.3], [2.9, 1.7]] }]
         [[room]]\nname = 'b'\nlike = 'a'",
    )
    .unwrap();
    let (on, along) = (DVec2::new(0.3, 0.4), DVec2::new(2.0, 1.0));
    for by in [along * 1e-9 + along.perp() * 1e-9, along * 0.7 + along.perp() * 1e-10] {
        let from = world.place(0, on - by * 0.37, DMat2::IDENTITY);
        let cast = Space::from(&world).cast(from, by, Obstacles::Hard).unwrap();
        assert!(cast.crossings == 1 && cast.pose.at.distance(from.at + by) < 1e-13, "{cast:?}");
    }
}

#[test]
fn a_ray_does_not_slip_past_a_wall_where_that_meets_a_mirror() {
    let world = World::parse(
        "link = [{ from = 'p.left', to = 'p.left', mirror = true }]
         [[room]]\nname = 'a'\nportal = [{ name = 'p', points = [[4, 3], [-4, 3]] }]
         wall = [{ points = [[0, -9], [0, 3]] }]",
    )
    .unwrap();
    for x in [-1.0, 1.0] {
        let from = world.place(0, DVec2::new(x, 2.0), DMat2::IDENTITY);
        let cast =
            Space::from(&world).cast(from, DVec2::new(-2.0 * x, 2.0), Obstacles::Hard).unwrap();
        assert!(cast.pose.at.x * x > 0.0, "{cast:?}");
    }
}
