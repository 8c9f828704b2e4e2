//! Looks: the built-in ones, what a user's shaders are given, and what a faulty one is told.

use unflat::{Image, Look, Scene, World, glam::DVec2};

use crate::{
    pictures::renderer,
    support::{Outcome, Scratch, assert_cases_pass, assert_has_case, project_file},
};

/// Forty pixels to a unit at 160x80. The far room begins at x = 1, and is shifted by 10.
pub const LEVEL: &str = "view = 2
    shadow = '#204060'
    link = [{ from = 'in', to = 'out' }]
    [[room]]
    name = 'near'
    floor = '#336699'
    wall = [{ points = [[-1, -5], [-1, 5]], color = '#ff8000' }]
    portal = [{ name = 'in', points = [[1, -5], [1, 5]] }]
    [[room]]
    name = 'far'
    portal = [{ name = 'out', points = [[11, -5], [11, 5]] }]";

/// The picture of `LEVEL` in a look of these files. Pixel (x, y) is at ((x - 79.5) / 40, (39.5 - y) / 40).
fn draw(files: &[(&str, &str)], flags: &[&str]) -> Image {
    let scratch = Scratch::new();
    scratch.write("level.toml", LEVEL);
    files.iter().for_each(|(name, text)| drop(scratch.write(&format!("mine/{name}"), text)));
    scratch.render(
        &[&["level.toml", "--look", "mine", "--size", "160x80", "--samples", "1"], flags].concat(),
    )
}

#[track_caller]
pub fn assert_pixel(image: &Image, x: u32, y: u32, wanted: [f64; 3]) {
    let got = image.pixel(x, y);
    assert!(
        got.iter().zip(wanted).all(|(&got, wanted)| (f64::from(got) - 255.0 * wanted).abs() <= 1.0),
        "{got:?}, not {wanted:?}"
    );
}

pub fn surface(color: &str) -> String {
    format!("fn surface(s: Surface) -> vec4f {{ return vec4f({color}, 1.0); }}")
}

pub fn shadow(color: &str) -> String {
    format!("fn shadow(s: Shadow) -> vec3f {{ return vec3f({color}); }}")
}

pub fn check(files: &[(&str, &str)]) -> Outcome {
    let scratch = Scratch::new();
    files.iter().for_each(|(name, text)| drop(scratch.write(&format!("mine/{name}"), text)));
    // With no back end to be had, only a check that needs no GPU can pass.
    Outcome::of(scratch.command(&["check", "mine"]).env("WGPU_BACKEND", "noop"), "")
}

#[test]
fn every_built_in_look_and_the_starter_match_their_pictures() {
    for look in std::fs::read_dir(project_file("shaders/looks")).unwrap() {
        assert_has_case("looks", look.unwrap().file_name().to_str().unwrap());
    }
    assert_cases_pass("looks", Some("vulkan,metal,dx12"));
    if cfg!(target_os = "linux") {
        assert_cases_pass("looks", Some("gl"));
    }
}

#[test]
fn a_surface_is_given_its_place_colour_kind_and_depth() {
    let image =
        draw(&[("surface.wgsl", &surface("s.view.x / 2.0, s.room.x / 16.0, s.depth / 4.0"))], &[]);
    assert_pixel(&image, 100, 10, [0.5125 / 2.0, 0.5125 / 16.0, 0.0]);
    assert_pixel(&image, 140, 10, [1.5125 / 2.0, 11.5125 / 16.0, 0.25]);
    let image = draw(
        &[("surface.wgsl", &surface("s.color.g, f32(s.kind == KIND_PLAYER), s.local.x"))],
        &[],
    );
    assert_pixel(&image, 85, 39, [1.0, 1.0, 0.1375 / 0.25]);
    assert_eq!(image.pixel(100, 10)[..2], [0x66, 0]);
}

#[test]
fn a_shadow_is_given_its_wall() {
    let image =
        draw(&[("shadow.wgsl", &shadow("s.behind, s.foot.y, s.color.g * s.normal.x"))], &[]);
    let point = DVec2::new(-1.7375, 0.7375);
    assert_pixel(
        &image,
        10,
        10,
        [point.length() * (1.0 - 1.0 / 1.7375), 0.7375 / 1.7375, 128.0 / 255.0],
    );
}

#[test]
fn the_finish_reads_the_picture_the_clock_and_the_texture() {
    let scratch = Scratch::new();
    scratch.write("level.toml", LEVEL);
    scratch.write(
        "mine/common.wgsl",
        "fn mirrored(uv: vec2f) -> vec2f { return vec2f(1.0 - uv.x, uv.y); }",
    );
    scratch.write("mine/shadow.wgsl", shadow("frame.shadow_color"));
    scratch.write(
        "mine/finish.wgsl",
        "fn finish(f: Finish) -> vec3f { return vec3f(picture(mirrored(f.uv)).b, frame.time / 4.0, look_texture(f.uv).r); }",
    );
    Image::from_rgba(1, 1, vec![51, 0, 0, 255])
        .unwrap()
        .save(scratch.path("mine/texture.png"))
        .unwrap();
    let flags = ["level.toml", "--look", "mine", "--size", "160x80"];
    assert_pixel(&scratch.render(&flags), 150, 10, [96.0 / 255.0, 0.0, 0.2]);
    assert_pixel(
        &scratch.render(&[&flags[..], &["--time", "3"]].concat()),
        150,
        10,
        [96.0 / 255.0, 0.75, 0.2],
    );
}

#[test]
fn a_look_is_told_of_the_pointer() {
    let scratch = Scratch::new();
    scratch.write("surface.wgsl", surface("frame.pointer, frame.view_height / 10.0"));
    let world = World::parse(LEVEL).unwrap();
    let mut scene = Scene::new(&world, world.start());
    scene.pointer = DVec2::new(0.25, 0.5);
    let image = renderer(scratch.path("").to_str().unwrap(), 1).capture(&scene, 160, 80).unwrap();
    assert_pixel(&image, 100, 10, [0.25, 0.5, 0.2]);
}

#[test]
fn parameters_come_from_the_look_then_the_level_then_the_flag() {
    let scratch = Scratch::new();
    scratch.write(
        "levels/level.toml",
        format!("look = '../mine'\nparams = {{ b = [0.1, 0.4], c = 'blue' }}\n{LEVEL}"),
    );
    scratch.write("mine/look.toml", "[params]\na = 0.2\nb = [0, 0]\nc = 'black'");
    scratch.write("mine/surface.wgsl", surface("params.a, params.b.y, params.c.b"));
    let flags = ["levels/level.toml", "--size", "160x80"];
    assert_pixel(&scratch.render(&flags), 100, 10, [0.2, 0.4, 1.0]);
    assert_pixel(
        &scratch.render(&[&flags[..], &["--param", "c=#000099"]].concat()),
        100,
        10,
        [0.2, 0.4, 0.6],
    );

    let mut look = Look::load(scratch.path("mine")).unwrap();
    assert!(look.set_param("aa", &[1.0]).unwrap_err().to_string().contains("did you mean `a`"));
    assert!(look.set_param("b", &[1.0]).unwrap_err().to_string().contains("two numbers"));
    assert!(look.set_param("a", &[f64::NAN]).is_err());
}

#[test]
fn a_file_that_is_left_out_is_the_default_looks() {
    let (plain, own) =
        (draw(&[("look.toml", "")], &[]), draw(&[("shadow.wgsl", &shadow("1.0"))], &[]));
    let world = World::parse(LEVEL).unwrap();
    assert!(
        plain
            == renderer("default", 1).capture(&Scene::new(&world, world.start()), 160, 80).unwrap()
    );
    assert_eq!(own.pixel(100, 10), plain.pixel(100, 10));
    assert_pixel(&own, 10, 10, [1.0; 3]);
}

#[test]
fn the_shader_that_makes_wedges_can_be_replaced() {
    let default =
        std::fs::read_to_string(project_file("shaders/looks/default/wedge.wgsl")).unwrap();
    let halved = default.replace("fn wedge_corner", "fn whole")
        + "fn wedge_corner(wedge: Wedge, index: u32, margin: f32) -> vec2f { return 0.5 * whole(wedge, index, margin); }";
    let image = draw(&[("wedge.wgsl", &halved), ("surface.wgsl", &surface("s.color"))], &[]);
    assert_pixel(&image, 105, 30, [128.0 / 255.0; 3]);
    assert_eq!(image.pixel(140, 10), [0x20, 0x40, 0x60, 255]);
}

#[test]
fn a_fault_is_reported_in_the_users_own_file_and_line() {
    let good = surface("s.color");
    check(&[("surface.wgsl", &good)]).succeeds();
    let chain = format!("\n{}", surface(&format!("vec3f({})", ["s.depth"; 50_000].join("+"))));
    let nested =
        format!("\n{}", surface(&format!("{}s.color{}", "(".repeat(400), ")".repeat(400))));
    for (file, text, place, words) in [
        (
            "surface.wgsl",
            "\n\nfn surface(s: Surface) -> vec4f {\n  return vec4f(s.colour, 1.0);\n}",
            ":4:18",
            "colour",
        ),
        (
            "surface.wgsl",
            "\u{feff}// é\r\nfn surface(s: Surface) -> vec4f {\r\n  return 1 +;\r\n}",
            ":3:13",
            "expected",
        ),
        (
            "shadow.wgsl",
            "\nfn shadow(s: Shadow) -> vec3f {\n  return s.color;\n",
            ":2:31",
            "never closed",
        ),
        ("common.wgsl", "\nenable f16;", ":2:1", "extensions"),
        (
            "surface.wgsl",
            "fn surface(s: Surface) -> vec3f { return s.color; }",
            ":1:4",
            "cannot call `surface`",
        ),
        ("shadow.wgsl", "\nfn shadow(s: Shadow) -> vec3f {\n  return s.view;\n}", ":3:", "return"),
        (
            "shadow.wgsl",
            "\nfn shadow(s: Surface) -> vec3f { return s.color; }",
            ":2:",
            "fn shadow(s: Shadow) -> vec3f",
        ),
        ("common.wgsl", "\nconst a = 1", ":2:11", "middle of a statement"),
        ("common.wgsl", "\n/* a /* b */", ":2:1", "comment is never closed"),
        ("finish.wgsl", "", "", "fn finish(f: Finish) -> vec3f"),
        ("common.wgsl", "\n\nconst frame = 1;", ":3:7", "frame"),
        (
            "common.wgsl",
            "\n@group(2) @binding(0) var<uniform> mine: vec4f;",
            ":2:",
            "bindings of its own",
        ),
        ("surface.wgsl", &chain, ":2:", "limit"),
        ("surface.wgsl", &nested, ":", ""),
        ("look.toml", "\ninterface = 3", ":2:13", "needs a newer unflat"),
        ("look.toml", "\nparms = {}", ":2:1", "did you mean `params`"),
        ("look.toml", "[params]\n'a: f32 } fn x() {' = 1", ":2:1", "cannot be a name"),
        ("look.toml", "[params]\nfn = 1", ":2:1", "cannot be a name"),
        ("shadows.wgsl", "", "", "did you mean `shadow.wgsl`"),
        ("texture.png", "not a picture", "", "PNG"),
    ] {
        check(&[("surface.wgsl", &good), (file, text)])
            .fails(1, &format!("{file}{place}"))
            .fails(1, words);
    }
}
