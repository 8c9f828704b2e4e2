//! A look's named passes, what they remember, and loops that do not end.

use unflat::{Game, Image, Look, World, glam::dvec2};

use crate::{
    look_inputs::{FLAGS, finish, shoot, studio},
    looks::{LEVEL, assert_pixel, surface},
    pictures::renderer,
    support::{Outcome, Scratch},
};

fn paint(color: &str) -> String {
    format!("fn paint(p: Pass) -> vec4f {{ return vec4f({color}); }}")
}

/// On every back end that the system has.
fn shoot_everywhere(scratch: &Scratch, flags: &[&str]) -> Vec<Image> {
    let back_ends =
        ["vulkan,metal,dx12", "gl"].into_iter().take(1 + usize::from(cfg!(target_os = "linux")));
    let shoot = |back_end| {
        let mut command =
            scratch.command(&[&["render", "-o", "out.png"], &FLAGS[..], flags].concat());
        Outcome::of(command.env("WGPU_BACKEND", back_end), "").succeeds();
        Image::load(scratch.path("out.png")).unwrap()
    };
    back_ends.map(shoot).collect()
}

#[test]
fn light_above_white_passes_from_the_rooms_through_each_pass() {
    let scratch = studio(
        LEVEL,
        "pass = [{ name = 'first' }, { name = 'second', scale = 0.25 }]",
        &[
            ("surface", &surface("40.0, -3.0, 0.0")),
            ("common", "fn flipped(uv: vec2f) -> vec3f { return picture(1.0 - uv); }"),
            ("first", &paint("flipped(p.uv).rg * 2.0, p.view.y, 7.0")),
            ("second", &paint("first(p.uv)")),
            (
                "finish",
                &finish("second(f.uv).r / 100.0, -second(f.uv).g / second(f.uv).a, second(f.uv).b"),
            ),
        ],
    );
    for image in shoot_everywhere(&scratch, &[]) {
        assert_pixel(&image, 60, 10, [0.8, 6.0 / 7.0, 0.7375]);
    }
}

#[test]
fn what_is_no_number_does_not_spread() {
    let files = [
        ("bad", &*paint("sqrt(p.uv.x - 2.0), 1.0 / frame.delta, 0.0, 0.0")),
        ("finish", &*finish("bad(f.uv).r + 0.4, bad(f.uv).g / 131008.0, 0.0")),
    ];
    let image = shoot(&studio(LEVEL, "pass = [{ name = 'bad' }]", &files), &[]);
    assert_pixel(&image, 60, 10, [0.4, 0.5, 0.0]);
}

/// Beyond x = 1 the world is turned, sheared and halved.
const SKEWED: &str = "view = 2
    player = { radius = 0.1 }
    link = [{ from = 'in', room = 'far', matrix = [[0.2, -0.5], [0.5, 0]], shift = [3, 1] }]
    [[room]]
    name = 'near'
    floor = 'black'
    portal = [{ name = 'in', points = [[1, -5], [1, 5]] }]
    [[room]]
    name = 'far'
    floor = 'black'";

fn trail_studio(level: &str) -> Scratch {
    let files = [
        ("surface", &*surface("s.color")),
        ("trail", &*paint("max(p.color, last_trail(p.uv).rgb * exp2(-frame.delta)), 1.0")),
        ("finish", &*finish("trail(f.uv).rgb")),
    ];
    let scratch = studio(level, "pass = [{ name = 'trail' }]", &files);
    scratch.write("walk", "0.031 0.007\n".repeat(60));
    scratch
}

#[test]
fn a_trail_goes_through_a_portal_as_it_does_over_a_plane() {
    let plane = "view = 2\nplayer = { radius = 0.1 }\n[[room]]\nname = 'a'\nfloor = 'black'";
    let flags = ["--moves", "walk", "--samples", "1"];
    let plain = shoot(&trail_studio(plane), &flags);
    // The start is 1.86 to the left and 0.42 down. The body last covered it three steps later.
    assert_pixel(&plain, 5, 56, [(-57.0 / 60.0f64).exp2(); 3]);
    assert_pixel(&plain, 100, 35, [0.0; 3]);
    for skewed in shoot_everywhere(&trail_studio(SKEWED), &flags) {
        let comparison = skewed.compare(&plain, 6);
        assert!(comparison.matches(), "{comparison}");
    }
}

#[test]
fn record_and_render_and_a_program_feed_a_look_alike() {
    let scratch = trail_studio(SKEWED);
    let rendered = shoot(&scratch, &["--moves", "walk"]);
    let command = ["record", "--moves", "walk", "--fps", "60", "-o", "film"];
    scratch.run(&[&command[..], &FLAGS].concat()).succeeds();
    assert!(Image::load(scratch.path("film/000060.png")).unwrap() == rendered);

    let mut renderer = renderer(scratch.path("mine").to_str().unwrap(), 4);
    let mut game = Game::new(World::parse(SKEWED).unwrap());
    let mut frames = (0..=60).map(|tick| {
        game.step(if tick > 0 { dvec2(0.031, 0.007) } else { dvec2(0.0, 0.0) }).unwrap();
        let mut scene = game.scene();
        scene.time = f64::from(tick) / 60.0;
        renderer.capture(&scene, 160, 80).unwrap()
    });
    assert!(frames.nth(60).unwrap() == rendered);
}

#[test]
fn what_a_pass_carries_over_stays_sharp_and_survives_a_zoom_and_another_size() {
    // A square, from 0 to 0.5 each way, that is painted once. The rooms show it too, a frame late.
    let square = "select(last_kept(p.uv), vec4f(f32(all(abs(p.view - 0.25) < vec2f(0.25)))), frame.count == 0u)";
    let files = [("kept", &*paint(square)), ("surface", &*surface("last_kept(uv_of(s.view)).rgb"))];
    let level = "view = 2\n[[room]]\nname = 'a'";
    let scratch = studio(level, "pass = [{ name = 'kept' }]", &files);
    let mut renderer = renderer(scratch.path("mine").to_str().unwrap(), 1);
    let mut game = Game::new(World::parse(level).unwrap());
    renderer.capture(&game.scene(), 160, 80).unwrap();
    let mut frames = (0..100).map(|_| {
        game.step(dvec2(0.0075, -0.0025)).unwrap();
        renderer.capture(&game.scene(), 160, 80).unwrap()
    });
    let image = frames.nth(99).unwrap();
    for (x, y) in (0..160 * 80).map(|i| (i % 160, i / 160)) {
        let is_inside = (50..70).contains(&x) && (10..30).contains(&y);
        assert_pixel(&image, x, y, [f64::from(is_inside); 3]);
    }
    let mut scene = game.scene();
    (scene.view, scene.time) = (4.0, 1.0);
    let image = renderer.capture(&scene, 80, 80).unwrap();
    for (x, y, white) in [(26, 26, 1.0), (33, 33, 1.0), (23, 30, 0.0), (36, 30, 0.0), (30, 36, 0.0)]
    {
        assert_pixel(&image, x, y, [white; 3]);
    }
}

#[test]
fn reading_what_is_not_yet_drawn_is_an_error_and_a_pass_that_is_never_read_a_warning() {
    let check = |files: &[(&str, &str)]| {
        let plain = [("early", &*paint("0.0")), ("late", &*paint("0.0"))];
        let passes = "pass = [{ name = 'early' }, { name = 'late' }]";
        studio(LEVEL, passes, &[&plain, files].concat()).run(&["check", "mine"])
    };
    check(&[]).fails(0, "nothing reads this pass");
    check(&[("early", &paint("late(p.uv)"))]).fails(1, "early.wgsl:1:43").fails(1, "`last_late`");
    check(&[("late", &paint("late(p.uv)"))]).fails(1, "not drawn yet");
    check(&[("surface", &surface("picture(s.view)"))]).fails(1, "surface.wgsl:1:48");
    check(&[("late", "fn late_(p: Pass) {}")]).fails(1, "fn paint(p: Pass) -> vec4f");
}

#[test]
fn a_stage_may_read_ten_pictures_and_no_more() {
    let names = Vec::from_iter((0..11).map(|i| format!("t{i}")));
    let settings: String = names
        .iter()
        .map(|name| format!("[[texture]]\nname = '{name}'\nimage = 'dot.png'\n"))
        .collect();
    let with = |count| {
        let sum =
            Vec::from_iter(names[..count].iter().map(|it| format!("{it}(s.view).rgb"))).join("+");
        let scratch = studio(LEVEL, &settings, &[("surface", &surface(&sum))]);
        Image::from_rgba(1, 1, vec![10; 4]).unwrap().save(scratch.path("mine/dot.png")).unwrap();
        scratch
    };
    for image in shoot_everywhere(&with(10), &[]) {
        assert_pixel(&image, 100, 10, [100.0 / 255.0; 3]);
    }
    with(11).run(&["check", "mine"]).fails(1, "limit of 10");
}

/// Counts to 1 in steps of `step`, which no check can know.
fn counting(head: &str, step: &str, result: &str) -> String {
    format!(
        "{head} {{\n var x = 0.0;\n while x < 1.0 {{ x += {step}; }}\n return {result}(x / 2.0);\n}}"
    )
}

#[test]
fn a_loop_that_does_not_end_is_named_wherever_it_is() {
    let on_a_speck = "select(0.25, params.step, length(s.view - vec2f(0.41, 0.31)) < 0.02)";
    for (file, head, step, result) in [
        ("surface", "fn surface(s: Surface) -> vec4f", "params.step", "vec4f"),
        ("surface", "fn surface(s: Surface) -> vec4f", on_a_speck, "vec4f"),
        ("shadow", "fn shadow(s: Shadow) -> vec3f", "params.step", "vec3f"),
        ("first", "fn paint(p: Pass) -> vec4f", "params.step", "vec4f"),
        ("finish", "fn finish(f: Finish) -> vec3f", "params.step * first(f.uv).a", "vec3f"),
    ] {
        let settings = "params = { step = 0.25 }\npass = [{ name = 'first', scale = 0.5 }]";
        let files = [
            ("first", &*paint("p.color, 1.0")),
            ("finish", &*finish("first(f.uv).rgb")),
            (file, &*counting(head, step, result)),
        ];
        let scratch = studio(LEVEL, settings, &files);
        for image in shoot_everywhere(&scratch, &[]) {
            assert_pixel(&image, if file == "shadow" { 10 } else { 100 }, 10, [0.5; 3]);
        }
        let command = [&["render", "-o", "x.png", "--param", "step=0"], &FLAGS[..]].concat();
        scratch.run(&command).fails(1, &format!("{file}.wgsl:3:2")).fails(1, "loop");
        assert!(!scratch.path("x.png").exists());
    }
}

#[test]
fn a_renderer_goes_on_after_it_has_stopped_a_loop() {
    let text = counting("fn finish(f: Finish) -> vec3f", "params.step", "vec3f");
    let scratch = studio(LEVEL, "params = { step = 0.25 }", &[("finish", &text)]);
    let mut look = Look::load(scratch.path("mine")).unwrap();
    let (mut renderer, game) = (renderer("flat", 1), Game::new(World::parse(LEVEL).unwrap()));
    let mut with = |step| {
        look.set_param("step", &[step]).unwrap();
        renderer.set_look(&look).unwrap();
        renderer.capture(&game.scene(), 1280, 720)
    };
    assert!(with(0.0).unwrap_err().to_string().contains("finish.wgsl:3"));
    assert_pixel(&with(0.25).unwrap(), 9, 9, [0.5; 3]);
}

#[test]
fn an_endless_loop_is_named_round_short_ones_and_before_a_discard() {
    for (inner, after) in [
        ("for (var x = 0; x < n - 2; x++) { c += 1e-6; }", ""),
        ("for (var x = 0; x < n; x++) { c += 1e-6; }", ""),
        ("c += 1e-6;", "if c < 9.0 { discard; }"),
    ] {
        let text = format!(
            "fn surface(s: Surface) -> vec4f {{ var c = 0.0; let n = 2 + i32(frame.time);
for (var y = 0; y < n; y--) {{\n{inner} }}\n{after} return vec4f(c); }}"
        );
        let scratch = studio(LEVEL, "", &[("surface", &text)]);
        scratch
            .run(&[&["render", "-o", "x.png"], &FLAGS[..]].concat())
            .fails(1, "surface.wgsl:2:1");
    }
}
