//! What interface 2 gives a look to draw with.

use unflat::{Game, Image, Scene, World, glam::DVec2};

use crate::{
    looks::{LEVEL, assert_pixel, check, shadow, surface},
    pictures::renderer,
    support::Scratch,
};

/// A folder with `level.toml`, and the look `mine` of interface 2 with these settings and files.
pub fn studio(level: &str, settings: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("level.toml", level);
    scratch.write("mine/look.toml", format!("interface = 2\n{settings}"));
    files.iter().for_each(|(name, text)| drop(scratch.write(&format!("mine/{name}.wgsl"), text)));
    scratch
}

/// With a view of 2, pixel (x, y) is at ((x - 79.5) / 40, (39.5 - y) / 40).
pub const FLAGS: [&str; 5] = ["level.toml", "--look", "mine", "--size", "160x80"];

pub fn shoot(scratch: &Scratch, flags: &[&str]) -> Image {
    scratch.render(&[&FLAGS[..], flags].concat())
}

pub fn finish(color: &str) -> String {
    format!("fn finish(f: Finish) -> vec3f {{ return vec3f({color}); }}")
}

fn point(x: u32, y: u32) -> DVec2 {
    DVec2::new(f64::from(x) - 79.5, 39.5 - f64::from(y)) / 40.0
}

/// One of each kind that is drawn. Each has a tag, and all but the sprite lie in the first room.
const FURNISHED: &str = "view = 4
    link = [{ from = 'in', to = 'out' }]
    [[room]]
    name = 'near'
    tag = 1
    wall = [{ points = [[-3.5, -1], [-3.5, 1]], tag = 2 }, { points = [[-1, -0.5], [-1, -1]], kind = 'glass' }]
    portal = [{ name = 'in', points = [[3, -5], [3, 5]] }, { name = 'shut', points = [[-1, -1.8], [0, -1.8]], tag = 3 }]
    shape = [{ circle = { at = [-2, 1.5], radius = 0.3 }, tag = 4 }, { circle = { at = [1, 0], radius = 0.3 }, solid = true, tag = 5 }]
    sign = [{ text = '█', at = [-1, 1.4], size = 1, tag = 6 }]
    ball = [{ at = [0, 1], tag = 7 }]
    pickup = [{ at = [1, 1.5], key = 'k', tag = 8 }]
    door = [{ points = [[0.2, -1.5], [1.2, -1.5]], key = 'k', tag = 9 }]
    message = [{ text = 'hi', circle = { at = [9, 9], radius = 1 }, tag = 99 }]
    plate = [{ name = 'p', circle = { at = [2, 1.4], radius = 0.4 }, tag = 10 }]
    goal = [{ circle = { at = [-2, -1.4], radius = 0.4 }, tag = 11 }]
    [[room]]
    name = 'far'
    tag = 12
    portal = [{ name = 'out', points = [[13, -5], [13, 5]] }]
    sprite = [{ image = 'dot.png', at = [13.5, 1.5], size = 0.5, tag = 13 }]
    tiles = [{ image = 'dot.png', tile = 1, cells = '0', at = [13.2, -1.3], size = 0.6, tag = 14 }]";

/// A point of each, by its tag, and what `kind_at` says of it.
const SPOTS: [(u8, [f64; 2], u8); 14] = [
    (1, [-2.0, 0.0], 0),
    (2, [-3.8, 0.0], 7),
    (3, [-0.5, -1.95], 7),
    (4, [-2.0, 1.5], 1),
    (5, [1.0, 0.0], 2),
    (5, [2.0, 0.0], 7),
    (6, [-1.0, 1.4], 3),
    (7, [0.0, 1.0], 12),
    (8, [0.9125, 1.6125], 5),
    (9, [0.8, -1.8], 8),
    (10, [2.0125, 1.7875], 1),
    (11, [-1.9875, -1.0125], 6),
    (13, [3.5, 1.5], 3),
    (14, [3.5, -1.6], 3),
];

fn furnished(files: &[(&str, &str)], samples: &str) -> impl Fn([f64; 2]) -> [u8; 4] + use<> {
    let scratch = studio(FURNISHED, "", files);
    Image::from_rgba(1, 1, vec![255; 4]).unwrap().save(scratch.path("dot.png")).unwrap();
    let flags = ["level.toml", "--look", "mine", "--size", "320x160", "--samples", samples];
    let image = scratch.render(&flags);
    move |[x, y]| image.pixel((160.0 + 40.0 * x) as u32, (80.0 - 40.0 * y) as u32)
}

#[test]
fn each_pixel_knows_its_room_its_item_and_the_tag_of_that() {
    let color = "vec3f(s.tag, f32(s.item), f32(s.room_index)) / 255.0";
    let at = furnished(&[("surface", &surface(color)), ("shadow", &shadow(color))], "1");
    let mut items = Vec::new();
    for (tag, place, _) in SPOTS {
        let [got, item, room, _] = at(place);
        assert_eq!((got, room), (tag, u8::from(tag > 12)), "{place:?}");
        assert_eq!(item == 0, tag == 1, "only a floor is no item");
        items.push(item);
    }
    items.sort_unstable();
    items.dedup();
    assert_eq!(items.len(), SPOTS.len() - 1, "only the solid and its shadow are one item");
    assert_eq!(at([3.2, 1.9]), [12, 0, 1, 255]);
}

#[test]
fn a_copy_of_a_room_has_its_tags_but_items_of_its_own() {
    let level = "view = 2
        link = [{ from = 'a/p', to = 'b/p' }]
        [[room]]
        name = 'a'
        tag = 0.2
        portal = [{ name = 'p', points = [[1, -5], [1, 5]] }]
        shape = [{ points = [[-2, 0.5], [2, 0.5], [2, 1], [-2, 1]], tag = 0.6 }]
        [[room]]
        name = 'b'
        like = 'a'";
    let color = surface("s.tag, f32(s.item) / 10.0, f32(s.room_index)");
    let image = shoot(&studio(level, "", &[("surface", &color)]), &[]);
    assert_pixel(&image, 140, 60, [0.2, 0.0, 1.0]);
    assert_pixel(&image, 20, 10, [0.6, 0.1, 0.0]);
    assert_pixel(&image, 140, 10, [0.6, 0.2, 1.0]);
}

#[test]
fn floors_that_look_alike_still_tell_their_rooms() {
    let level =
        LEVEL.replace("floor = '#336699'", "").replace("[[-1, -5], [-1, 5]]", "[[9, 9], [9, 8]]");
    let files = [("surface", &*surface("vec3f(f32(s.room_index))")), ("shadow", &*shadow("0.5"))];
    let image = shoot(&studio(&level, "", &files), &[]);
    assert_pixel(&image, 20, 10, [0.0; 3]);
    assert_pixel(&image, 140, 10, [1.0; 3]);
}

#[test]
fn a_later_pass_reads_the_kind_of_each_pixel() {
    for samples in ["1", "4"] {
        let at = furnished(&[("finish", &finish("f32(kind_at(f.uv)) / 255.0"))], samples);
        for (_, place, kind) in SPOTS {
            assert_eq!(at(place)[0], kind, "{place:?}");
        }
        assert_eq!(at([0.0, 0.0])[0], 4);
        let row = (-30..30).map(|step| at([f64::from(step) / 40.0 + 0.3, 1.0])[0]);
        assert!(row.into_iter().all(|kind| [0, 12].contains(&kind)), "kinds are never mixed");
    }
}

#[test]
fn the_distance_to_the_nearest_visible_wall_runs_through_a_portal() {
    // The far room is seen at half its size. The wall behind the portal in the near room is not seen.
    let level = "view = 2
        link = [{ from = 'in', room = 'far', matrix = [[0.5, 0], [0, 0.5]] }]
        [[room]]
        name = 'near'
        wall = [{ points = [[-2.2, -0.2], [-2.2, 0.2]] }, { points = [[0.7, -0.9], [0.7, 0.9]] }]
        shape = [{ circle = { at = [-0.6, 0.7], radius = 0.2 }, solid = true }]
        portal = [{ name = 'in', points = [[0.5, -5], [0.5, 5]] }]
        [[room]]
        name = 'far'
        wall = [{ points = [[2, -1], [2, 0]] }]";
    let color = "vec3f(wall_distance(s.view))";
    let scratch = studio(level, "", &[("surface", &surface(color)), ("shadow", &shadow(color))]);
    let image = shoot(&scratch, &["--samples", "1"]);
    let to_upright =
        |at: DVec2, x, ys: [f64; 2]| at.distance(DVec2::new(x, at.y.clamp(ys[0], ys[1])));
    // Only the side of the circle that faces the eye is seen.
    let centre = DVec2::new(-0.6, 0.7);
    let rim =
        (0..3600).map(|step| centre + 0.2 * DVec2::from_angle(f64::from(step).to_radians() / 10.0));
    let rim = Vec::from_iter(rim.filter(|&at| (at - centre).dot(at) < 0.0));
    for (x, y) in (0..160 * 80).map(|i| (i % 160, i / 160)) {
        let at = point(x, y);
        let walls = to_upright(at, -2.2, [-0.2, 0.2]).min(to_upright(at, 1.0, [-0.5, 0.0]));
        let distance = rim.iter().fold(walls, |least, on| least.min(on.distance(at))).min(1.0);
        // The circle is a polygon, whose last visible corner may be half a side from the tangent.
        let got = f64::from(image.pixel(x, y)[0]) / 255.0;
        assert!((got - distance).abs() < 0.007, "({x}, {y}): {got}, not {distance}");
    }
}

#[test]
fn with_no_wall_in_sight_the_distance_is_huge() {
    let color = surface("vec3f(f32(wall_distance(s.view) > 1e8))");
    let image = shoot(&studio("[[room]]\nname = 'a'", "", &[("surface", &color)]), &[]);
    assert_pixel(&image, 3, 3, [1.0; 3]);
}

#[test]
fn a_look_knows_the_players_place_frame_and_motion() {
    let level = "view = 2
        link = [{ from = 'in', room = 'far', matrix = [[0.5, 0.25], [0, 0.75]] }]
        [[room]]
        name = 'near'
        portal = [{ name = 'in', points = [[0.1, -5], [0.1, 5]] }]
        [[room]]
        name = 'far'
        wall = [{ points = [[-9, 0.4], [9, 0.4]] }]";
    // The last move slides along the wall, which is 0.3 up in the view.
    let after_walk = |color| {
        let scratch = studio(level, "", &[("finish", &finish(color))]);
        scratch.write("walk", "0.2 0\n0 0.1\n0.01 0.01\n");
        shoot(&scratch, &["--moves", "walk", "--time", "0.5"])
    };
    for (color, wanted) in [
        ("frame.velocity, frame.delta * 30.0", [0.6, 0.0, 0.5]),
        ("frame.travel, f32(frame.count) / 5.0", [0.21, 0.05, 0.6]),
        ("frame.player_at, f32(frame.player_room)", [0.42 - 0.1 / 3.0, 0.2 / 3.0, 1.0]),
        ("player_frame() * vec2f(0.0, 1.0), player_frame()[0].x", [0.25, 0.75, 0.5]),
        ("frame.time, uv_of(vec2f(1.0, 0.5))", [0.55, 0.75, 0.25]),
    ] {
        assert_pixel(&after_walk(color), 5, 5, wanted);
    }
}

#[test]
fn a_frame_drawn_twice_is_one_frame_and_a_clock_set_back_begins_again() {
    let color = finish("f32(frame.count) / 5.0, frame.delta, frame.velocity.x");
    let scratch = studio(LEVEL, "", &[("finish", &color)]);
    let mut renderer = renderer(scratch.path("mine").to_str().unwrap(), 1);
    let [world, other] = [(); 2].map(|()| World::parse(LEVEL).unwrap());
    for (world, time, travel, wanted) in [
        (&world, 1.0, 0.0, [0.0, 0.0, 0.0]),
        (&world, 1.5, 0.1, [0.2, 0.5, 0.2]),
        (&world, 1.5, 0.1, [0.2, 0.5, 0.2]),
        (&world, 1.5, 0.3, [0.4, 0.0, 0.0]),
        (&world, 1.0, 0.4, [0.0, 0.0, 0.0]),
        (&other, 2.0, 0.5, [0.0, 0.0, 0.0]),
    ] {
        let mut scene = Scene::new(world, world.start());
        (scene.time, scene.travel.x) = (time, travel);
        assert_pixel(&renderer.capture(&scene, 8, 8).unwrap(), 1, 1, wanted);
    }
}

#[test]
fn named_textures_have_their_own_filter_edges_and_mipmaps() {
    let settings = "texture = [
        { name = 'hard', image = 'art/two.png' },
        { name = 'soft', image = 'art/two.png', filter = 'smooth', repeat = false },
    ]";
    let draw = |color| {
        let scratch = studio(LEVEL, settings, &[("finish", &finish(color))]);
        // A clear pixel keeps its colour, as a texture may hold any data.
        let two = Image::from_rgba(2, 1, vec![0, 200, 0, 0, 255, 200, 0, 255]).unwrap();
        scratch.write("mine/art/two.png", "");
        two.save(scratch.path("mine/art/two.png")).unwrap();
        shoot(&scratch, &[])
    };
    let image = draw("hard(f.uv).r, soft(f.uv).r, hard(f.uv).g");
    assert_pixel(&image, 59, 5, [0.0, 2.0 * 59.5 / 160.0 - 0.5, 200.0 / 255.0]);
    assert_pixel(&image, 100, 5, [1.0, 2.0 * 100.5 / 160.0 - 0.5, 200.0 / 255.0]);
    let image = draw("hard(f.uv + 1.0).r, soft(f.uv + 1.0).r, hard_size().x / 10.0");
    assert_pixel(&image, 20, 5, [0.0, 1.0, 0.2]);
    let image = draw("hard(f.uv * 333.0).r, soft_level(f.uv, 1.0).r, soft_level(f.uv, 0.0).a");
    assert_pixel(&image, 20, 5, [0.5, 0.5, 0.0]);
}

#[test]
fn parameters_can_have_a_range_or_be_a_switch() {
    let settings = "[params]
        on = true
        size = { value = [0.2, 0.4], range = [0, 0.5] }
        tint.value = 'blue'";
    let color = surface("select(0.0, params.tint.b, params.on), params.size");
    let scratch = studio(LEVEL, settings, &[("surface", &color)]);
    assert_pixel(&shoot(&scratch, &[]), 100, 10, [1.0, 0.2, 0.4]);
    let flags = ["--param", "on=false", "--param", "size=0.5,0"];
    assert_pixel(&shoot(&scratch, &flags), 100, 10, [0.0, 0.5, 0.0]);
    for (param, words) in [("size=0.6,0", "from 0 to 0.5"), ("on=2", "`true` or `false`")] {
        let command = [&["render", "-o", "x.png", "--param", param], &FLAGS[..]].concat();
        scratch.run(&command).fails(1, words);
    }
    scratch.write("level.toml", format!("params = {{ on = false }}\n{LEVEL}"));
    assert_pixel(&shoot(&scratch, &[]), 100, 10, [0.0, 0.2, 0.4]);
}

#[test]
fn a_look_for_interface_1_may_use_every_name_that_came_later() {
    let own = "struct Pass { item: f32 }
        fn wall_distance() -> f32 { return 0.2; }
        fn kind_at() -> f32 { return 0.4; }
        fn lit() -> f32 { return 0.6; }
        const player_frame = 1; const uv_of = 1; const paint = 1; const picture = 1;
        fn surface(s: Surface) -> vec4f {
            let t = Surface(s.kind, s.color, s.textured, s.view, s.room, s.local, s.light, s.shade, s.depth, s.wedge);
            return vec4f(Pass(wall_distance()).item, kind_at(), lit() + frame.time + t.shade * 0.0, 1.0);
        }";
    let scratch = Scratch::new();
    scratch.write("level.toml", format!("look = 'neon'\n{LEVEL}"));
    scratch.write("neon/surface.wgsl", own);
    scratch.write("neon/trail.wgsl", "not read");
    scratch.write("walk", "0 0\n".repeat(30));
    let image = scratch.render(&["level.toml", "--size", "160x80", "--moves", "walk"]);
    assert_pixel(&image, 100, 10, [0.2, 0.4, 0.6]);
}

#[test]
fn each_file_of_the_default_look_works_when_copied_alone() {
    let plain = Scratch::new().render(&["pillar", "--size", "160x80"]);
    for file in ["surface.wgsl", "shadow.wgsl"] {
        let scratch = Scratch::new();
        scratch.run(&["new", "look", "all", "--from", "default"]).succeeds();
        scratch.write(&format!("mine/{file}"), scratch.read(&format!("all/{file}")));
        scratch.write("mine/look.toml", scratch.read("all/look.toml"));
        let image = scratch.render(&["pillar", "--size", "160x80", "--look", "mine"]);
        // A shadow of one's own is drawn as whole wedges, which have other corners.
        assert!(image.compare_edges(&plain, 1).matches(), "{file}");
    }
}

#[test]
fn a_missing_texture_is_a_warning() {
    let white = "\nfn surface(s: Surface) -> vec4f { return look_texture(s.view); }";
    let outcome = check(&[("surface.wgsl", white)]).fails(0, "surface.wgsl:2:42");
    assert!(outcome.stdout.contains("has warnings"));
    let scratch = studio(LEVEL, "", &[("surface", white)]);
    scratch.run(&[&["render", "-o", "x.png"], &FLAGS[..]].concat()).fails(0, "no texture.png");
}

#[test]
fn faulty_settings_are_reported_at_their_line() {
    let many = |table: &str, count| {
        (0..count).map(|i| table.replace('#', &i.to_string())).collect::<String>()
    };
    for (settings, place, words) in [
        ("[[pass]]\nname = 'mix'", ":3:", "is taken"),
        ("[[pass]]\nname = 'frame'", ":3:", "is taken"),
        ("[[pass]]\nname = 'finish'", ":3:", "is taken"),
        ("pass = [{ name = 'a' },\n{ name = 'last_a' }]", ":3:", "`last_a` is taken"),
        ("[[pass]]\nname = '../a'", ":3:", "cannot be a name"),
        ("[[pass]]\nname = 'glow'", ":3:", "no file `glow.wgsl`"),
        ("[[pass]]\nname = 'a'\nscale = 2", ":4:", "from 0.01 to 1"),
        ("[pass]\nname = 'a'", ":2:", "[[pass]]"),
        (&many("[[pass]]\nname = 'p#'\n", 9), ":19:", "limit of 8 passes"),
        ("[[texture]]\nname = 'a'\nimage = 'none.png'", ":4:", "is not there"),
        ("[params]\npass = [{ name = 'a' }]", ":3:", "move it above"),
        ("[params]\na = { value = 3, range = [0, 1] }", ":3:", "outside its range"),
        ("[params]\na = { value = 1, range = [1, 1] }", ":3:", "range is empty"),
        ("[params]\na = { value = 'red', range = [0, 1] }", ":3:", "only numbers"),
        ("[params]\na = { value = 1, rnage = [0, 1] }", ":3:", "did you mean `range`"),
    ] {
        let settings = format!("interface = 2\n{settings}");
        check(&[("look.toml", &settings)]).fails(1, &format!("look.toml{place}")).fails(1, words);
    }
    for settings in ["[params]\non = true", "[params]\na.value = 1", "[[pass]]\nname = 'a'"] {
        check(&[("look.toml", settings)]).fails(1, "write `interface = 2`");
    }
}

#[test]
fn a_game_that_is_begun_again_has_a_first_frame_though_the_clock_stands() {
    let scratch = studio(LEVEL, "", &[("finish", &finish("f32(frame.count) / 5.0"))]);
    let mut renderer = renderer(scratch.path("mine").to_str().unwrap(), 1);
    let mut game = Game::new(World::parse(LEVEL).unwrap());
    for count in [0.0, 0.2, 0.4] {
        assert_pixel(&renderer.capture(&game.scene(), 8, 8).unwrap(), 1, 1, [count; 3]);
        game.step(DVec2::Y).unwrap();
    }
    game.restart();
    assert_pixel(&renderer.capture(&game.scene(), 8, 8).unwrap(), 1, 1, [0.0; 3]);
}

#[test]
fn a_film_at_a_rate_of_moves_has_frames_between_them() {
    let color = finish("frame.travel.y, frame.velocity.y / 2.0, frame.time");
    let scratch = studio(LEVEL, "", &[("finish", &color)]);
    scratch.write("walk", "0 0.1\n0 0\n0 0.2\n");
    let command = ["record", "--moves", "walk", "--rate", "10", "--fps", "25", "-o", "film"];
    scratch.run(&[&command[..], &FLAGS].concat()).succeeds().fails(0, "8 frames");
    for (frame, wanted) in [
        (1, [0.04, 0.5, 0.04]),
        (3, [0.1, 0.25, 0.12]),
        (4, [0.1, 0.0, 0.16]),
        (7, [0.26, 1.0, 0.28]),
    ] {
        let image = Image::load(scratch.path(&format!("film/00000{frame}.png"))).unwrap();
        assert_pixel(&image, 1, 1, wanted);
    }
}
