use super::*;
use crate::assets::{Image, Location, font};
use crate::geometry::{Bounds, BoundsTree, edges, encloses};
use crate::level::Sign;
use crate::render::{Look, Renderer};
use crate::world::{Gate, Loaded, Part};

const SIZE: [u32; 2] = [640, 360];
const LARGE: [u32; 2] = [1100, 700];

fn flat_renderer() -> Renderer {
    let mut renderer = Renderer::headless().unwrap();
    renderer.set_look(&Look::load("flat").unwrap()).unwrap();
    renderer
}

fn drawn(world: &World) -> (Map, Image) {
    let map = Map::new(world, SIZE, 1.0, None);
    let image = flat_renderer().capture(&map.scene(), SIZE[0], SIZE[1]).unwrap();
    (map, image)
}

/// A file of `tests/lessons`, or a built-in level.
fn level(name: &str) -> World {
    let file = format!("{}/tests/lessons/{name}", env!("CARGO_MANIFEST_DIR"));
    World::load(if name.ends_with(".toml") { &file } else { name }).unwrap()
}

fn built_in_levels() -> impl Iterator<Item = (String, World)> {
    let files = Location::built_in_levels().into_iter();
    let files = files.flat_map(|(_, place)| crate::level::Target::at(place).levels().unwrap());
    files.map(|file| (file.to_string(), Loaded::open(&file).unwrap().world))
}

fn texts(map: &Map) -> &[Sign] {
    &map.scene().world.scenery[0].signs
}

fn count(map: &Map, text: &str) -> usize {
    texts(map).iter().filter(|own| own.text == text).count()
}

fn says(map: &Map, words: &str) -> bool {
    Vec::from_iter(texts(map).iter().map(|own| &own.text[..])).join(" ").contains(words)
}

/// Each text that the map has added, with the box of its ink in pixels. Those of the level's signs
/// know their place in its file.
fn labels(map: &Map, size: [u32; 2]) -> Vec<(&str, Bounds)> {
    let size = dvec2(size[0].into(), size[1].into());
    let to_pixels = |at: DVec2| size / 2.0 + at * dvec2(1.0, -1.0) * size.y / map.scene().view;
    let ink = |sign: &Sign| {
        let corners = font::lay_out(&sign.text, &[])
            .into_iter()
            .flat_map(|glyph| glyph.outline.bounds().corners().map(|corner| glyph.place(corner)));
        Bounds::of(corners.map(|corner| to_pixels(sign.at + corner * sign.size)))
    };
    texts(map).iter().filter(|it| it.span.is_empty()).map(|it| (&it.text[..], ink(it))).collect()
}

/// The label with a digit in it that is nearest to a corner of a room.
fn label_at(map: &Map, room: usize, at: DVec2) -> &str {
    let pixel = map.pixel_of(room, at);
    let numbers = labels(map, LARGE).into_iter().filter(|it| it.0.starts_with(char::is_numeric));
    let away = |ink: &Bounds| pixel.distance(pixel.clamp(ink.min, ink.max));
    let (text, ink) = numbers.min_by(|a, b| away(&a.1).total_cmp(&away(&b.1))).unwrap();
    assert!(away(&ink) < 35.0, "room {room} has no label at {at}");
    text
}

fn room_of(world: &World, gate: &Gate) -> usize {
    world.portals[gate.portal as usize].room
}

fn lies_joined(world: &World, map: &Map, gate: &Gate) -> bool {
    let near = gate.ends.map(|end| map.pixel_of(room_of(world, gate), end));
    let far = gate.far_ends.map(|end| map.pixel_of(gate.far_room, end));
    near[0].distance(far[0]) + near[1].distance(far[1]) < 1e-6
}

/// For rooms that are convex, and have nothing but portals round them.
#[track_caller]
fn assert_no_overlap(world: &World, map: &Map) {
    let outline = |room| {
        let ends = world.portals_in(room).map(|portal| map.pixel_of(room, portal.ends[0]));
        let middle = ends.clone().sum::<DVec2>() / ends.clone().count() as f64;
        let mut corners = Vec::from_iter(ends.map(|end| end.lerp(middle, 0.01)));
        corners.sort_by(|a, b| (a - middle).to_angle().total_cmp(&(b - middle).to_angle()));
        corners
    };
    let outlines = Vec::from_iter((0..world.rooms.len()).map(outline));
    let boxes = Vec::from_iter(outlines.iter().map(|it| Bounds::of(it.iter().copied())));
    let tree = BoundsTree::new(boxes.iter().copied());
    for (room, own) in outlines.iter().enumerate() {
        tree.search(boxes[room], |other| {
            let mut points =
                edges(own).flat_map(|[a, b]| (0..8).map(move |i| a.lerp(b, f64::from(i) / 8.0)));
            let overlaps = other != room && points.any(|at| encloses(&outlines[other], at));
            assert!(!overlaps, "rooms {room} and {other} overlap");
        });
    }
}

/// A landscape of peaks and saddles, with a room for each of its `2 × side²` triangles.
fn hills(side: i32) -> World {
    let corner = |(x, y): (i32, i32)| {
        let at = dvec2(x.into(), y.into());
        at.extend(2.0 * (at.x * 0.5).sin() * (at.y * 0.4).cos())
    };
    let (mut links, mut rooms) = (String::new(), String::new());
    let mut open = std::collections::HashMap::new();
    let squares = (0..side).flat_map(|x| (0..side).map(move |y| (x, y)));
    let faces = squares.flat_map(|(x, y)| {
        [[(x, y), (x + 1, y), (x + 1, y + 1)], [(x, y), (x + 1, y + 1), (x, y + 1)]]
    });
    for (number, face) in faces.enumerate() {
        let [a, b, c] = face.map(corner);
        let third = DVec2::from_angle((b - a).angle_between(c - a)) * a.distance(c);
        let flat = [DVec2::ZERO, DVec2::X * a.distance(b), third].map(|it| it.to_array());
        rooms += &format!("[[room]]\nname = 'f{number}'\nportal = [");
        for (from, to) in [(0, 1), (1, 2), (2, 0)] {
            rooms += &format!("{{ name = 'e{from}', points = {:?} }},", [flat[from], flat[to]]);
            let own = format!("f{number}/e{from}.left");
            if let Some(other) = open.remove(&(face[to], face[from])) {
                links += &format!("{{ from = '{own}', to = '{other}' }},\n");
            }
            open.insert((face[from], face[to]), own);
        }
        rooms += "]\n";
    }
    World::parse(&format!("player = {{ at = [0.9, 0.1] }}\nlink = [{links}]\n{rooms}")).unwrap()
}

#[test]
fn rooms_whose_link_scales_lie_apart_in_their_own_coordinates_at_one_scale() {
    let world = World::parse(
        r#"
        player = { at = [1, 1] }
        link = [{ from = "a/door.left", to = "b/door.right", mirror = true }]
        [[room]]
        name = "a"
        floor = "red"
        wall = [{ points = [[0, 0], [8, 0], [8, 4], [4, 4], [4, 8], [0, 8]], closed = true }]
        portal = [{ name = "door", points = [[8, 1], [8, 3]] }]
        [[room]]
        name = "b"
        floor = "blue"
        wall = [{ points = [[100, 0], [104, 0], [104, 4], [100, 4]], closed = true }]
        portal = [{ name = "door", points = [[100, 0.5], [100, 1.5]] }]
        shape = [{ circle = { at = [103, 3], radius = 0.5 }, color = "lime" }]
        "#,
    )
    .unwrap();
    let (map, image) = drawn(&world);
    let color = |room, x, y| {
        let pixel = map.pixel_of(room, dvec2(x, y));
        image.pixel(pixel.x as u32, pixel.y as u32)
    };
    assert_eq!(color(0, 2.0, 6.0), [255, 0, 0, 255]);
    assert_eq!(color(0, 6.0, 6.0), image.pixel(0, 0), "no one can get there");
    assert_eq!(color(1, 103.0, 1.0), [0, 0, 255, 255]);
    assert_eq!(color(1, 103.0, 3.0), [0, 255, 0, 255]);

    let step = |room| map.pixel_of(room, DVec2::ONE) - map.pixel_of(room, DVec2::ZERO);
    assert!(step(0).abs_diff_eq(step(1), 1e-9) && step(0).x > 0.0 && step(0).y < 0.0);
    assert_eq!(["a", "b", "A", "B"].map(|text| count(&map, text)), [1, 1, 2, 0]);
}

#[test]
fn a_solid_is_one_net_in_which_only_the_cut_edges_have_letters() {
    for (name, most_neighbours) in [("cube", 4), ("tetra.toml", 3), ("dodeca.toml", 5)] {
        let world = level(name);
        let map = Map::new(&world, LARGE, 1.0, None);
        assert_no_overlap(&world, &map);
        let joined = Vec::from_iter(world.gates.iter().filter(|it| lies_joined(&world, &map, it)));
        assert_eq!(joined.len() / 2, world.rooms.len() - 1, "{name}");
        assert_eq!(joined.iter().filter(|gate| gate.far_room == 0).count(), most_neighbours);

        // The letter that lies along an edge is the one along the edge that it is glued to.
        let letters = labels(&map, LARGE)
            .into_iter()
            .filter(|(text, _)| text.chars().all(|it| it.is_ascii_uppercase()) && text.len() == 1);
        let letter_at = |room, ends: [DVec2; 2]| {
            let ends = ends.map(|end| map.pixel_of(room, end));
            let away =
                |ink: &Bounds| crate::geometry::nearest(ends, ink.centre()).distance(ink.centre());
            letters.clone().min_by(|a, b| away(&a.1).total_cmp(&away(&b.1))).unwrap().0
        };
        let mut found = std::collections::BTreeSet::new();
        for gate in world.gates.iter().filter(|gate| !lies_joined(&world, &map, gate)) {
            let letter = letter_at(room_of(&world, gate), gate.ends);
            assert_eq!(letter, letter_at(gate.far_room, gate.far_ends), "{name}");
            found.insert(letter);
        }
        assert_eq!(found.len(), world.links.len() - joined.len() / 2, "{name}");
        let next = char::from(b'A' + found.len() as u8).to_string();
        assert_eq!(count(&map, &next), usize::from(world.room(&next).is_some()), "{name}");
    }
}

#[test]
fn a_net_is_turned_to_fill_the_page() {
    let world = level("cube");
    for size in [[900, 500], [500, 900]] {
        let map = Map::new(&world, size, 1.0, None);
        let corners = world.portals.iter().map(|portal| map.pixel_of(portal.room, portal.ends[0]));
        let net = Bounds::of(corners).size();
        assert_near(net.max_element() / net.min_element(), 4.0 / 3.0);
        assert!((net.x > net.y) == (size[0] > size[1]) && net.min_element() > 380.0, "{net}");
    }
}

#[test]
fn corners_that_are_one_point_have_one_number_which_no_other_has() {
    for (name, points, angle) in [
        ("cube", 8, "270° round points 1 to 8"),
        ("dodeca.toml", 20, "324° round points 1 to 20"),
        ("three-squares.toml", 1, "1080° round point 1"),
        ("projective-plane", 2, "180° round points 1 and 2"),
        ("torus", 1, "360° round point 1"),
    ] {
        let world = level(name);
        let map = Map::new(&world, LARGE, 1.0, None);
        let mut numbers = std::collections::BTreeSet::new();
        for gate in &world.gates {
            let number = label_at(&map, room_of(&world, gate), gate.ends[0]);
            assert_eq!(number, label_at(&map, gate.far_room, gate.far_ends[0]), "{name}");
            numbers.insert(number);
        }
        assert_eq!(numbers.len(), points, "{name}");
        assert!(says(&map, angle), "{name}");
    }
}

#[test]
fn the_labels_of_corners_lie_off_the_floor_where_there_is_room() {
    for name in ["three-squares.toml", "billiard.toml", "tetra.toml", "genus-two"] {
        let world = level(name);
        for size in [LARGE, SIZE, [1280, 720], [420, 420]] {
            let map = Map::new(&world, size, 1.0, Some(world.start()));
            let labels = labels(&map, size).into_iter();
            let numbers = Vec::from_iter(labels.filter(|it| it.0.starts_with(char::is_numeric)));
            assert!(numbers.len() >= 3, "{name}");
            for room in 0..world.rooms.len() {
                let corners =
                    world.portals_in(room).map(|it| it.ends.map(|end| map.pixel_of(room, end)));
                for (text, ink) in &numbers {
                    // A line from inside the room's portals crosses an odd number of them.
                    let crossed = corners.clone().filter(|&[a, b]| {
                        encloses(&[a, b, dvec2(-1e4, b.y), dvec2(-1e4, a.y)], ink.centre())
                    });
                    assert_eq!(crossed.count() % 2, 0, "{name} at {size:?}: {text}");
                }
            }
        }
    }
}

#[test]
fn the_caption_explains_only_the_labels_that_had_room() {
    let world = hills(9);
    let [large, small] = [[2400, 1600], [300, 300]].map(|size| Map::new(&world, size, 1.0, None));
    let is_letter = |sign: &&Sign| sign.text.chars().all(|it| it.is_ascii_uppercase());
    assert!(texts(&large).iter().filter(is_letter).count() > 20 && says(&large, "one letter"));
    assert_eq!(texts(&small).iter().filter(is_letter).count(), 0);
    assert!(says(&small, "no room for letters") && !says(&small, "one letter"));
}

#[test]
fn angles_go_beside_the_corners_if_the_caption_has_no_room() {
    let map = Map::new(&level("three-squares.toml"), [150, 600], 0.5, None);
    assert!(says(&map, "1080° round point 1") && count(&map, "1") == 8);
    let map = Map::new(&level("three-squares.toml"), [300, 300], 1.0, None);
    assert!(!says(&map, "round point 1") && count(&map, "1: 1080°") >= 6);
}

#[test]
fn every_corner_between_mirrors_has_its_own_angle_and_the_caption_says_so() {
    let map = Map::new(&level("billiard.toml"), LARGE, 1.0, None);
    let corners = [dvec2(0.0, 0.0), dvec2(8.0, 0.0), dvec2(0.0, 6.0)];
    assert_eq!(corners.map(|at| label_at(&map, 0, at)), ["90°", "36.9°", "53.1°"]);
    assert!(says(&map, "A corner between mirrors is labelled with the angle between them."));
    assert_eq!(count(&map, "A"), 0, "a mirror is glued to nothing else");
}

#[test]
fn every_level_fits_on_the_page_and_no_label_meets_another_or_an_outline() {
    let lessons = ["dodeca.toml", "three-squares.toml", "billiard.toml", "tetra.toml"];
    for (name, world) in built_in_levels().chain(lessons.map(|it| (it.to_owned(), level(it)))) {
        for size in [LARGE, SIZE, [420, 420]] {
            let map = Map::new(&world, size, 1.0, Some(world.start()));
            let page = Bounds::of([DVec2::ZERO, dvec2(size[0].into(), size[1].into())]);
            let mut lines = Vec::new();
            for (number, room) in world.rooms.iter().enumerate() {
                let walls = room.segments.iter().filter(|it| matches!(it.part, Part::Wall(_)));
                let portals = world.portals_in(number).map(|portal| portal.ends);
                let ends = walls.map(|wall| wall.ends).chain(portals);
                lines.extend(ends.map(|ends| ends.map(|end| map.pixel_of(number, end))));
            }
            let start = map.pixel_of(world.start().room, world.start().at);
            assert!(
                page.holds(Bounds::of(lines.iter().flatten().copied().chain([start]))),
                "{name}"
            );

            let labels = labels(&map, size);
            assert!(labels.len() > 2, "{name}");
            for (number, &(text, ink)) in labels.iter().enumerate() {
                assert!(page.holds(ink), "{name} at {size:?}: {text} is off the page");
                // A label has a ground of its own round its ink.
                let cut = lines.iter().find_map(|&line| ink.grown(3.5).clip(line));
                assert_eq!(cut, None, "{name} at {size:?}: {text}");
                let met = labels[..number].iter().find(|other| other.1.meets(ink.grown(1.0)));
                assert_eq!(met, None, "{name} at {size:?}: {text}");
            }
        }
    }
}

#[test]
fn every_cut_edge_of_a_built_in_level_has_room_for_its_letter() {
    for (name, world) in built_in_levels() {
        let map = Map::new(&world, LARGE, 1.0, Some(world.start()));
        let cut = world.gates.iter().filter(|gate| !lies_joined(&world, &map, gate));
        let links = std::collections::BTreeSet::from_iter(cut.map(|gate| gate.link));
        let labels = labels(&map, LARGE);
        for letter in ('A'..='Z').take(links.len()) {
            let is_it = |text: &str| text.split(' ').next() == Some(&letter.to_string());
            let count = labels.iter().filter(|it| is_it(it.0) && it.0.len() < 6).count();
            assert_eq!(count, 2, "{name}: {letter}");
        }
    }
}

#[test]
fn a_shape_keeps_to_its_own_room_in_a_net() {
    let room = |name: &str, more: &str| {
        format!(
            "[[room]]\nname = '{name}'\n{more}\n\
             wall = [{{ points = [[-2, -2], [2, -2], [2, 2], [-2, 2]], closed = true }}]\n\
             portal = [{{ name = 'door', points = [[2, -1], [2, 1]] }}]\n"
        )
    };
    let backdrop = "shape = [{ circle = { at = [0, 0], radius = 9 }, color = 'lime', holes = [\
                    [[1, 1], [1, 3], [3, 3], [3, 1]], [[0.5, 0.5], [1.9, 0.5], [1.9, 1.9], [0.5, 1.9]]] }]";
    // A link with both sides leaves the outside of a closed room out of reach.
    for link in ["from = 'a/door.left', to = 'b/door.left'", "from = 'a/door', to = 'b/door'"] {
        let b = room("b", &format!("floor = 'blue'\n{backdrop}"));
        let b =
            if link.contains("left") { b } else { b.replace("[2, -1], [2, 1]", "[2, 1], [2, -1]") };
        let world =
            World::parse(&format!("link = [{{ {link} }}]\n{}{b}", room("a", "floor = 'red'")));
        let world = world.unwrap();
        let (map, image) = drawn(&world);
        assert!(world.gates.iter().all(|gate| lies_joined(&world, &map, gate)));
        let color = |room, x, y| {
            let pixel = map.pixel_of(room, dvec2(x, y));
            image.pixel(pixel.x as u32, pixel.y as u32)
        };
        assert_eq!(color(0, 1.5, 1.5), [255, 0, 0, 255]);
        assert_eq!(color(1, 1.5, -1.5), [0, 255, 0, 255]);
        assert_eq!(color(1, 1.5, 1.5), [0, 0, 255, 255], "two holes make no shape");
        assert_eq!(color(1, -2.2, 0.0), image.pixel(0, 0));
    }
}

#[test]
fn a_sign_turns_with_its_room_and_is_left_out_if_painted_over() {
    let world = level("cube");
    let map = Map::new(&world, [500, 900], 1.0, None);
    for (room, text) in ["FRONT", "RIGHT", "BACK", "LEFT", "TOP", "BOTTOM"].into_iter().enumerate()
    {
        assert_eq!(count(&map, text), 1);
        let sign = texts(&map).iter().find(|sign| sign.text == text).unwrap();
        let [at, along] = [0.0, 1.0].map(|x| map.pixel_of(room, dvec2(x, -2.1)));
        assert!((dvec2(250.0 + sign.at.x, 450.0 - sign.at.y) - at).length() < 1e-6);
        assert_near(DVec2::from_angle(-sign.angle.to_radians()).perp_dot(along - at), 0.0);
        assert_near(sign.size, 0.9 * at.distance(along));
    }
}

#[test]
fn the_net_keeps_a_route_unbroken() {
    let world = level("dodeca.toml");
    for degrees in ["10", "75", "200"] {
        let beam =
            Beam::follow((&world).into(), &[], world.start(), degrees.parse().unwrap(), 12.0);
        let (beam, start) = (beam.unwrap(), Some(world.start()));
        let legs = beam.legs.clone();
        let routes = &[Route::beam(beam)];
        let map =
            Figure { world: &world, size: LARGE, density: 1.0, start, routes, has_lengths: false }
                .map();
        assert_no_overlap(&world, &map);
        assert!(legs.len() >= 3 && says(&map, "after 12."));
        for [a, b] in legs.array_windows() {
            assert!(
                map.pixel_of(a.room, a.ends[1]).distance(map.pixel_of(b.room, b.ends[0])) < 1e-3
            );
        }
    }
}

#[test]
fn a_mesh_of_6000_faces_is_mostly_joined_with_no_overlap_and_no_labels() {
    let world = hills(55);
    let map = Map::new(&world, LARGE, 1.0, None);
    assert_no_overlap(&world, &map);
    let joined = world.gates.iter().filter(|gate| lies_joined(&world, &map, gate)).count() / 2;
    assert!(joined > world.rooms.len() * 9 / 10, "{joined}");
    assert!(texts(&map).len() <= 2 && says(&map, "too many to letter"));
}

#[test]
fn odd_levels_and_odd_sizes_give_a_map() {
    let room = |number| format!("[[room]]\nname = 'r{number}'\n");
    let levels = [
        room(0),
        (0..3000).map(room).collect(),
        room(0) + "wall = [{ points = [[-1e6, 0], [1e6, 0]] }]",
        room(0) + "wall = [{ points = [[-1e-7, -1e-7], [1e-7, -1e-7], [0, 1e-7]], closed = true }]",
        format!("view = 1e-12\n{}", room(0)),
        format!("view = 1e12\n{}", room(0)),
    ];
    let mut renderer = flat_renderer();
    for level in levels {
        let world = World::parse(&level).unwrap();
        for [width, height] in [[1, 1], [2000, 1], [1, 2000], [64, 64]] {
            let map = Map::new(&world, [width, height], 1.0, Some(world.start()));
            assert!(map.pixel_of(0, DVec2::ZERO).is_finite());
            renderer.capture(&map.scene(), width, height).unwrap();
            let (size, start) = ([width, height], Some(world.start()));
            let svg =
                Figure { world: &world, size, density: 1.0, start, routes: &[], has_lengths: true }
                    .svg();
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }
}

#[test]
fn an_edited_world_has_the_surface_and_the_mirrors_of_its_text() {
    crate::property::run(20, |rng| {
        let mut trial = crate::property::rewiring::Rewiring::new(rng);
        (0..30).for_each(|_| trial.edit(rng));
        let [edited, fresh] = [&trial.edited, &trial.fresh].map(|world| {
            let (surface, map) =
                (crate::world::Surface::of(world), Map::new(world, SIZE, 1.0, None));
            let euler = surface.topology.as_ref().map(|it| it.euler);
            (surface.has_walls, euler, surface.cone_points.len(), says(&map, "is a mirror"))
        });
        assert_eq!(edited, fresh);
    });
}
