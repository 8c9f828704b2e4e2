use std::f64::consts::{FRAC_PI_2, PI};

use glam::{DMat2, dvec2};

use super::*;
use crate::property::{self, tangle::Tangle};
use crate::space::{PathFinder, Vision};
use crate::world::World;

fn ways_in(world: &World, ear: Pose, (room, at): (usize, DVec2), range: f64) -> Vec<Way> {
    listen(world.into(), ear, &[Emitter { room, at, range }], &mut Sight::default()).ways.remove(0)
}

/// From the origin of a lone room.
fn ways(items: &str, at: [f64; 2]) -> Vec<Way> {
    let world = World::parse(&format!("[[room]]\nname = 'a'\n{items}")).unwrap();
    ways_in(&world, world.start(), (0, at.into()), 12.0)
}

#[track_caller]
fn assert_one(ways: &[Way], length: f64, toward: [f64; 2], bend: f64) {
    let [way] = ways else { panic!("{ways:?}") };
    assert!((way.length - length).abs() < 0.01 * length, "{way:?}");
    assert!(way.bearing.distance(DVec2::from(toward).normalize()) < 0.02, "{way:?}");
    assert!((way.bend - bend).abs() < 0.05, "{way:?}");
}

#[test]
fn it_goes_round_a_wall_by_the_nearer_end() {
    let wall = "wall = [{ points = [[2, -9], [2, 2]] }]";
    assert_one(&ways(wall, [4.0, 0.0]), 32_f64.sqrt(), [1.0, 1.0], FRAC_PI_2);
    let tiny = format!("{wall}\n[player]\nradius = 1e-7");
    assert_one(&ways(&tiny, [4.0, 0.0]), 32_f64.sqrt(), [1.0, 1.0], FRAC_PI_2);
    assert_one(&ways(wall, [1.0, -3.0]), 10_f64.sqrt(), [1.0, -3.0], 0.0);
    assert_eq!(ways(wall, [3.0, -8.0]).len(), 1, "within range by the far end");
    assert_eq!(ways(wall, [11.0, -4.0]), [], "in range only as the crow flies");
}

#[test]
fn it_follows_the_rim_of_a_round_solid() {
    let (tangent, arc) = (5_f64.sqrt(), PI - 2.0 * (2_f64 / 3.0).acos());
    let found =
        ways("shape = [{ circle = { at = [3, 0], radius = 2 }, solid = true }]", [6.0, 0.0]);
    let side = found[0].bearing.y.signum();
    assert_one(&found, 2.0 * tangent + 2.0 * arc, [tangent, 2.0 * side], arc);
}

#[test]
fn only_walls_and_solids_shut_it_in() {
    let square = "points = [[2, -1], [4, -1], [4, 1], [2, 1]]";
    for open in ["kind = 'glass'", "kind = 'curtain'"] {
        let pen = format!("wall = [{{ {square}, closed = true, {open} }}]");
        assert_one(&ways(&pen, [3.0, 0.0]), 3.0, [1.0, 0.0], 0.0);
    }
    let solid = format!("shape = [{{ {square}, solid = true }}]");
    assert_one(&ways(&solid, [3.0, 0.0]), 3.0, [1.0, 0.0], 0.0);
    let cell = format!("wall = [{{ {square}, closed = true }}]");
    assert_eq!(ways(&cell, [3.0, 0.0]), []);
    assert_one(&ways(&cell, [2.0, 0.0]), 2.0, [1.0, 0.0], 0.0);
    let hollow = "shape = [{ circle = { at = [5, 0], radius = 3 }, solid = true, \
        holes = [{ at = [5, 0], radius = 1 }] }]";
    assert_eq!(ways(hollow, [5.0, 0.0]), []);
}

#[test]
fn a_torus_gives_the_nearest_copies() {
    let torus = "portal = [{ name = 'e', points = [[2, -2], [2, 2]] }, \
        { name = 'n', points = [[2, 2], [-2, 2]] }]\n\
        [[link]]\nfrom = 'e.left'\nshift = [4, 0]\n[[link]]\nfrom = 'n.left'\nshift = [0, 4]";
    let copies = (-3..4).flat_map(|x| (-3..4).map(move |y| dvec2(x.into(), y.into())));
    let mut copies = Vec::from_iter(copies.map(|step| dvec2(1.5, 0.3) + 4.0 * step));
    copies.sort_by(|a, b| a.length().total_cmp(&b.length()));
    let found = ways(torus, [1.5, 0.3]);
    assert_eq!(found.len(), MOST_WAYS);
    for (way, copy) in found.iter().zip(copies) {
        assert!((way.bearing * way.length).distance(copy) < 1e-6 && way.bend == 0.0, "{way:?}");
    }
}

#[test]
fn it_goes_round_a_point_with_several_turns_about_it() {
    // Three planes, each cut from the origin outward, and joined in a ring.
    let room = |name| {
        format!("{{ name = '{name}', portal = [{{ name = 'p', points = [[0, 0], [99, 0]] }}] }}")
    };
    let link = |[from, to]: [char; 2]| format!("{{ from = '{from}/p.right', to = '{to}/p.left' }}");
    let rooms = ['a', 'b', 'c'].map(room).join(", ");
    let links = [['a', 'b'], ['b', 'c'], ['c', 'a']].map(link).join(", ");
    let world = World::parse(&format!("room = [{rooms}]\nlink = [{links}]")).unwrap();
    let ear = world.place(0, dvec2(-2.0, 0.0), DMat2::IDENTITY);
    for at in [[0.0, 3.0], [-3.0, 0.0], [0.0, -3.0], [3.0, -0.01]] {
        let way = ways_in(&world, ear, (1, at.into()), 12.0)[0];
        assert!((way.length - 5.0).abs() < 0.2 && way.bearing.x > 0.999, "{at:?}: {way:?}");
    }
}

/// Two poses in a tangle, neither of them within a solid.
fn pair(tangle: &Tangle, world: &World, rng: &mut fastrand::Rng) -> Option<[Pose; 2]> {
    let poses = [(); 2].map(|()| {
        let at = property::point(rng, 4.0);
        world.place(rng.usize(..tangle.rooms.len()), at, DMat2::IDENTITY)
    });
    let is_inside = |pose: &Pose| {
        world.scenery[pose.room].shapes.iter().any(|it| it.solid && it.holds(pose.at))
    };
    (!poses.iter().any(is_inside)).then_some(poses)
}

#[test]
fn its_shortest_way_is_the_shortest_path_in_random_levels() {
    const RANGE: f64 = 12.0;
    let (mut bent, mut longer) = (0, 0);
    property::run(400, |rng| {
        let (tangle, _) = Tangle::rigid(rng);
        let text = tangle.text.replace("glass", "plain").replace("curtain", "plain");
        // Sound, like sight, takes a portal that lies within a solid, and a walker cannot come to one.
        let text = match rng.u8(..4) {
            0 => text.split("[[link]]").next().unwrap().to_owned(),
            _ => text.replace("solid = true", "").replace("one_way = true", ""),
        };
        let Ok(world) = World::parse(&text) else { return };
        let Some([ear, source]) = pair(&tangle, &world, rng) else { return };
        let path = PathFinder::new().find(&world, ear, source, 0.0).unwrap();
        let shortest = path.map_or(f64::INFINITY, |path| path.length);
        let heard = ways_in(&world, ear, (source.room, source.at), RANGE);
        let length = heard.first().map_or(RANGE, |way| way.length);
        assert!(length >= shortest.min(RANGE) - 1e-6, "{length} beats {shortest} in\n{text}");
        longer += usize::from(length > shortest + 0.25);
        bent += usize::from(heard.first().is_some_and(|way| way.bend > 0.0));
    });
    // A path may run exactly along a portal, or wind round a point more often than sound does.
    assert!(100 * longer < bent, "{longer} of {bent}");
}

#[test]
fn what_is_seen_is_heard_from_there_whatever_the_links() {
    property::run(300, |rng| {
        let (tangle, world) = Tangle::random(rng);
        let Some([ear, source]) = pair(&tangle, &world, rng) else { return };
        let ear = Pose { frame: property::matrix(rng), ..ear };
        let mut vision = Vision::new();
        let seen = vision.look(&world, ear, DVec2::splat(6.0)).unwrap().find(source);
        let heard = ways_in(&world, ear, (source.room, source.at), 6.0);
        let reach = heard.get(MOST_WAYS - 1).map_or(6.0, |way| way.length);
        for point in seen.into_iter().filter(|point| point.length() < reach - 1e-6) {
            let is_from_there = |way: &Way| (way.bearing * way.length).distance(point) < 0.05;
            assert!(heard.iter().any(is_from_there), "{point} in {heard:?}\n{}", tangle.text);
        }
    });
}

/// Along a short walk from the start, each is heard all the way, and by a way that changes evenly.
#[track_caller]
fn assert_steady(world: &World, emitters: &[Emitter], most_work: usize) {
    let (start, mut before) = (world.start(), Vec::<f64>::new());
    for step in 0..60 {
        let at = start.at + DVec2::X * 0.01 * f64::from(step);
        let ear = world.place(start.room, at, start.frame);
        let heard = listen(world.into(), ear, emitters, &mut Sight::default());
        let now = Vec::from_iter(heard.ways.iter().map(|ways| ways[0].length));
        assert!(now.iter().zip(&before).all(|(a, b)| (a - b).abs() < 0.15), "{before:?} {now:?}");
        assert!(heard.work < most_work, "{}", heard.work);
        before = now;
    }
}

#[test]
fn laps_of_a_round_pillar_are_heard_steadily() {
    let world = World::load("pillar").unwrap();
    let emitter = |room| Emitter { room, at: world.start().at, range: 20.0 };
    assert_steady(&world, &Vec::from_iter((0..world.rooms.len()).map(emitter)), BUDGET / 2);
}

#[test]
fn a_wood_of_round_pillars_is_searched_only_toward_the_source() {
    let pillar = |number: i32| {
        let [x, y] = [number % 13, number / 13].map(|it| 2 * it - 13);
        format!("{{ circle = {{ at = [{x}, {y}], radius = 0.5 }}, solid = true }}")
    };
    let pillars = Vec::from_iter((0..169).map(pillar)).join(",");
    let world = World::parse(&format!("[[room]]\nname = 'a'\nshape = [{pillars}]")).unwrap();
    assert_steady(&world, &[Emitter { room: 0, at: dvec2(6.1, 6.0), range: 20.0 }], BUDGET / 2);

    // With no way to it, the search ends at its budget and says how far it came.
    let text = format!(
        "[[room]]\nname = 'a'\nshape = [{pillars}]
        wall = [{{ points = [[5.8, 5.8], [6.2, 5.8], [6, 6.2]], closed = true }}]"
    );
    let (world, shut_in) =
        (World::parse(&text).unwrap(), Emitter { room: 0, at: dvec2(6.0, 6.0), range: 99.0 });
    let heard = listen((&world).into(), world.start(), &[shut_in], &mut Sight::default());
    assert!(heard.ways[0].is_empty() && (8.5..99.0).contains(&heard.horizon), "{}", heard.horizon);
    assert!(heard.work < 2 * BUDGET);
}
