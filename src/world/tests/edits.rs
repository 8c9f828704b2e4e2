use super::*;
use crate::assets::Error;
use crate::level::ItemKind;
use crate::world::{Changed, Item, Part};

const WEST: [DVec2; 2] = [dvec2(0.0, 1.0), dvec2(0.0, 3.0)];
const EAST: [DVec2; 2] = [dvec2(4.0, 1.0), dvec2(4.0, 3.0)];

fn two_rooms(links: &str) -> World {
    let rooms = "
        [[room]]
        name = 'hall'
        wall = [{ points = [[0, 0], [4, 0], [4, 4], [0, 4]], closed = true }]
        portal = [
            { name = 'west', points = [[0, 1], [0, 3]], tag = 7 },
            { name = 'east', points = [[4, 1], [4, 3]] },
        ]
        [[room]]
        name = 'yard'
        wall = [{ points = [[0, 0], [4, 0], [4, 4], [0, 4]], closed = true }]
        portal = [
            { name = 'west', points = [[0, 1], [0, 3]] },
            { name = 'gate', points = [[4, 1], [4, 3]] },
        ]
    ";
    World::parse(&format!("{rooms}\n{links}")).unwrap()
}

fn eastward(world: &World) -> (usize, DVec2) {
    let (room, at, _) = shoot(world, (3.0, 2.0), (2.0, 0.0));
    (room, at)
}

fn shares_rooms(a: &World, b: &World) -> Vec<bool> {
    a.rooms.iter().zip(&b.rooms).map(|(a, b)| std::ptr::eq(&a.mesh, &b.mesh)).collect()
}

#[test]
fn a_relink_builds_no_room_and_tells_of_old_and_new_partners() {
    let older = two_rooms("[[link]]\nfrom = 'east'\nto = 'hall/west'");
    let mut world = older.clone();
    let changed = world.link("east.left", "yard/west.right", Glue::default()).unwrap();
    assert_eq!(changed, [(0, WEST), (0, EAST), (1, WEST)]);
    assert_eq!([eastward(&older), eastward(&world)], [(0, dvec2(1.0, 2.0)), (1, dvec2(1.0, 2.0))]);
    assert_eq!(shares_rooms(&older, &world), [true, true]);
    assert!(world.id == older.id && world.revision != older.revision);
    // The other half of the level's link is left.
    assert_eq!(shoot(&world, (5.0, 2.0), (-2.0, 0.0)).1, dvec2(-1.0, 2.0));
}

#[test]
fn a_portal_that_moves_builds_only_its_room_and_keeps_its_link() {
    let older = two_rooms("[[link]]\nfrom = 'east.left'\nto = 'yard/west.right'");
    let (mut world, south) = (older.clone(), ends((3.0, 0.0), (2.0, 0.0)));
    let changed = world.put_portal(1, "west", south, None).unwrap();
    assert_eq!(changed, [(0, EAST), (1, WEST), (1, south)]);
    assert_eq!(eastward(&world), (1, dvec2(2.5, 0.5)));
    assert_eq!(shares_rooms(&older, &world), [true, false]);
}

#[test]
fn an_edit_that_asks_for_what_is_so_keeps_the_revision() {
    let mut world = two_rooms("[[link]]\nfrom = 'east'\nto = 'hall/west'");
    let revision = world.revision;
    assert_eq!(world.link("east", "hall/west", Glue::default()), Ok(vec![]));
    assert_eq!(world.unlink("gate.left"), Ok(vec![]));
    assert_eq!(world.put_portal(0, "east", EAST, None), Ok(vec![]));
    assert_eq!(world.revision, revision);
}

#[test]
fn the_far_portal_of_a_matrix_link_goes_with_it() {
    for one_way in [false, true] {
        let link = format!("[[link]]\nfrom = 'east'\nshift = [2, 0]\none_way = {one_way}");
        let mut world = two_rooms(&link);
        assert_eq!(eastward(&world), (0, dvec2(3.0, 2.0)));
        world.put_portal(0, "east", ends((4.0, 1.0), (4.0, 3.5)), None).unwrap();
        assert_eq!(eastward(&world), (0, dvec2(4.0, 2.0)));
        assert_eq!(shoot(&world, (1.0, 2.0), (2.0, 0.0)).1, dvec2(3.0, 2.0));
    }
}

#[test]
fn an_unlinked_side_is_an_obstacle_in_a_world_that_had_none() {
    let level = "room = [{ name = 'a', portal = [{ name = 'p', points = [[0, 0], [0, 1]] }] }]
                 link = [{ from = 'p', to = 'p' }]";
    let mut world = World::parse(level).unwrap();
    assert!(!world.has_obstacles());
    world.unlink("p.right").unwrap();
    assert!(world.has_obstacles());
    world.remove_portal("p").unwrap();
    assert!(!world.has_obstacles());
}

#[test]
fn placing_for_ever_takes_no_more_room_and_no_item_of_the_level() {
    let mut world = two_rooms("");
    let item = |world: &World, name| {
        world.items.of_part(0, Part::Portal(world.portal_named(name).unwrap()))
    };
    assert_eq!(item(&world, "hall/west").tag, 7.0);
    world.remove_portal("hall/west").unwrap();
    let spare = (world.spare.portals, world.spare.segments, world.spare.pieces);
    for name in ["one", "two", "three"] {
        world.put_portal(0, name, WEST, None).unwrap();
        world.link(name, "gate", Glue::default()).unwrap();
        assert_eq!(item(&world, name), Item::default());
        assert_eq!(world.portal_name(4), Some(name));
        world.remove_portal(name).unwrap();
    }
    assert_eq!((world.portals.len(), world.gates.len(), world.portal_name(4)), (5, 0, None));
    assert_eq!((world.spare.portals, world.spare.segments, world.spare.pieces), spare);
    assert_eq!(world.items.nth(ItemKind::Portal, 1), item(&world, "east"));
}

#[test]
fn each_refusal_says_why_and_changes_nothing() {
    let mut world = two_rooms("[[link]]\nfrom = 'east'\nto = 'hall/west'");
    world.put_portal(0, "twin", EAST, None).unwrap();
    world.put_portal(0, "north", ends((1.0, 4.0), (3.0, 4.0)), None).unwrap();
    world.link("north", "yard/west", Glue::default()).unwrap();
    let state = |it: &World| format!("{:?}", (it.revision, &it.rooms, &it.portals, &it.gates));
    let refuses = |edit: &dyn Fn(&mut World) -> Result<Changed, Error>, words: &str| {
        let mut edited = world.clone();
        let error = edit(&mut edited).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
        assert_eq!(state(&edited), state(&world), "{error}");
    };
    let plain = Glue::default();
    for (from, to, glue, words) in [
        ("eats", "gate", plain, "no portal named `eats`; did you mean `east`?"),
        ("east", "", plain, "try `east`, `gate`, `north`, `twin` or `west`"),
        ("east", "yrad/west", plain, "no room named `yrad`; did you mean `yard`?"),
        ("east", "yard/east", plain, "no portal in `yard` named `east`; try `gate` or `west`"),
        ("east", "west", plain, "say which: `hall/west` or `yard/west`"),
        ("east.lfet", "gate.left", plain, "`lfet` is not a side; did you mean `left`?"),
        ("yard.gate", "east", plain, "did you mean `yard/gate`?"),
        ("east.left", "gate", plain, "add `.left` or `.right` to `gate`"),
        ("east", "gate", Glue { stretch: 0.0, ..plain }, "`stretch` must be from"),
        ("east", "gate", Glue { shear: f64::NAN, ..plain }, "`shear` must be from"),
        ("east.left", "east.left", Glue { stretch: 2.0, ..plain }, "its own inverse"),
        ("twin", "gate", plain, "`hall/twin` would lie on `hall/east`"),
    ] {
        refuses(&|world| world.link(from, to, glue), words);
    }
    for (room, name, ends, words) in [
        (2, "new", WEST, "no such room"),
        (0, "a b", WEST, "`a b` is not a name"),
        (0, "new", [WEST[0]; 2], "two ends that differ"),
        (0, "new", ends((0.0, 0.0), (2e6, 0.0)), "coordinate limit"),
        (0, "east", ends((0.0, 0.0), (f64::NAN, 0.0)), "coordinate limit"),
        (0, "new", ends((1.0, 1.0), (1.0, 1.0 + 1e-15)), "`hall/new` would be too short"),
        (0, "east", ends((0.0, 0.0), (0.0, 1e-200)), "no inverse"),
        (0, "north", WEST, "`hall/north` would lie on `hall/west`"),
    ] {
        refuses(&|world| world.put_portal(room, name, ends, None), words);
    }
    refuses(&|world| world.unlink("gaet.left"), "did you mean `gate`?");
    refuses(&|world| world.remove_portal("gate.left"), "only a whole portal");
    let with = |spend: fn(&mut World)| {
        move |world: &mut World| {
            spend(world);
            world.put_portal(0, "new", ends((1.0, 1.0), (2.0, 1.0)), None)
        }
    };
    refuses(&with(|world| world.spare.portals = 0), "limit of 100000 portals");
    refuses(&with(|world| world.spare.segments = 0), "limit of 1000000 segments");
    refuses(&with(|world| world.spare.pieces = 0), "crossing lines cut the level");
}
