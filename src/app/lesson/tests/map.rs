use super::*;
use crate::assets::{Image, Location};
use crate::render::{Look, Renderer};

const SIZE: [u32; 2] = [640, 360];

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

fn texts(map: &Map) -> Vec<String> {
    map.scene().world.scenery[0].signs.iter().map(|sign| sign.text.clone()).collect()
}

fn count(map: &Map, text: &str) -> usize {
    texts(map).iter().filter(|own| *own == text).count()
}

#[test]
fn each_room_lies_in_its_own_coordinates_at_one_scale() {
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
fn a_cube_has_twelve_gluings_and_its_corners_labelled_and_a_torus_none() {
    let cube = Map::new(&World::load("cube").unwrap(), SIZE, 1.0, None);
    assert!(('A'..='L').all(|letter| count(&cube, &letter.to_string()) == 2));
    assert_eq!([count(&cube, "M"), count(&cube, "270°")], [0, 24]);
    let torus = Map::new(&World::parse(TORUS).unwrap(), SIZE, 1.0, None);
    assert!(!texts(&torus).iter().any(|text| text.ends_with('°')));
}

#[test]
fn every_built_in_level_fits_on_the_sheet() {
    for (name, place) in Location::built_in_levels() {
        for file in if place.is_dir() { place.levels() } else { vec![place] } {
            let world = crate::world::Loaded::open(&file).unwrap().world;
            let map = Map::new(&world, SIZE, 1.0, None);
            let ends = world.portals.iter().flat_map(|p| p.ends.map(|end| (p.room, end)));
            for (room, at) in ends.chain([(world.start().room, world.start().at)]) {
                let pixel = map.pixel_of(room, at);
                let is_on = pixel.cmpgt(DVec2::ZERO).all() && pixel.x < 640.0 && pixel.y < 360.0;
                assert!(is_on, "{name}: {at} is at {pixel}");
            }
        }
    }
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
        }
    }
}
