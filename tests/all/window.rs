//! The program in a real window.

use std::{fs, process::Command};

use unflat::Image;

use crate::{
    display::{Display, Window},
    support::{Outcome, Scratch},
};

const RED: [u8; 4] = [0xc0, 0x20, 0x20, 0xff];
const GREEN: [u8; 4] = [0x20, 0xc0, 0x20, 0xff];
const BLUE: [u8; 4] = [0x20, 0x20, 0xc0, 0xff];
/// The border of the panel that shows an error.
const FAULT: [u8; 4] = [0xff, 0x5c, 0x6c, 0xff];

/// A red room. Out of sight to the east is a portal to a green one, and to the north, to a blue one.
const CROSSROADS: &str = r##"
title = "Crossroads"
view = 6
look = "flat"
player = { speed = 12 }
[[room]]
name = "red"
floor = "#c02020"
portal = [
  { name = "east", points = [[6, -6], [6, 6]] },
  { name = "north", points = [[-6, 6], [6, 6]] },
]
[[room]]
name = "green"
floor = "#20c020"
wall = [{ points = [[12, -50], [12, 50]] }]
[[room]]
name = "blue"
floor = "#2020c0"
wall = [{ points = [[-50, 12], [50, 12]] }]
[[link]]
from = "east"
room = "green"
[[link]]
from = "north"
room = "blue"
"##;

fn crossroads() -> (Scratch, Display) {
    let scratch = Scratch::new();
    scratch.write("cross.toml", CROSSROADS);
    (scratch, Display::new(480, 360))
}

fn play(scratch: &Scratch, arguments: &[&str]) -> Command {
    scratch.command(&[&["play", "--size", "480x360"], arguments].concat())
}

/// A point to the left of the player and below, which no panel covers.
fn floor(screen: &Image) -> [u8; 4] {
    screen.pixel(4, screen.height() * 6 / 10)
}

fn shows_error(screen: &Image) -> bool {
    screen.rgba().chunks(4).filter(|pixel| *pixel == FAULT).count() > 200
}

#[track_caller]
fn shows_floor(window: &mut Window<'_>, color: [u8; 4]) {
    window.shows(&format!("a floor of {color:?}"), |screen| floor(screen) == color);
}

/// As Vim does it.
fn save_by_rename(scratch: &Scratch, name: &str, text: &str) {
    fs::rename(scratch.write("draft", text), scratch.path(name)).unwrap();
}

#[test]
fn a_held_key_walks_through_a_portal_and_the_screenshot_shows_the_far_room() {
    for back_end in ["vulkan", "gl"] {
        let (scratch, display) = crossroads();
        let mut window =
            display.open(play(&scratch, &["cross.toml"]).env("WGPU_BACKEND", back_end));
        shows_floor(&mut window, RED);
        window.send("keydown d");
        window.shows("the far wall", |screen| screen.pixel(258, 180) == [0, 0, 0, 255]);
        window.send("keyup d key F9 key F12");
        window.prints("saved cross-1.png", 1);
        let screenshot = Image::load(scratch.path("cross-1.png")).unwrap();
        assert_eq!(floor(&screenshot), GREEN);

        // The saved moves lead to the very picture that is on the screen.
        let walk = scratch.run(&["walk", "cross.toml", "--moves", "cross-1.moves"]).succeeds();
        assert_eq!(walk.json_lines().last().unwrap()["room"], "green");
        let flags = ["--moves", "cross-1.moves", "--size", "480x360"];
        let replayed = scratch.render(&[&["cross.toml"], &flags[..]].concat());
        window.shows("the replayed picture", |screen| screen.compare(&replayed, 1).matches());

        window.send("key F12 key r");
        window.prints("saved cross-2.png", 1);
        shows_floor(&mut window, RED);
        window.send("key ctrl+q");
        assert_eq!(window.ends(), Some(0));
    }
}

#[test]
fn buttons_reach_a_script_and_the_saved_walk_prints_the_same_in_the_same_ticks() {
    let (scratch, display) = crossroads();
    let script = r#"fn press(button) {
        if button == "click" { player.velocity = pointer(); player.drag = 20; }
        print(`${button} in ${ticks()} at ${pointer().x}, ${player.velocity.x} by ${random()}`);
    }"#;
    scratch.write("main.rhai", script);
    scratch.write("cross.toml", format!("script = 'main.rhai'{CROSSROADS}"));
    let mut window = display.open(&mut play(&scratch, &["cross.toml"]));
    shows_floor(&mut window, RED);
    window.send("key space sleep 0.3 mousemove 301 100 click 1 key Return sleep 0.3 key d key 7");
    window.prints("7 in", 1);
    window.send("key F9");
    window.prints("saved cross-1.moves", 1);

    let walk = scratch.run(&["walk", "cross.toml", "--moves", "cross-1.moves"]).succeeds();
    let lines = walk.json_lines();
    let events = lines.iter().flat_map(|line| line["events"].as_array().unwrap());
    let replayed = Vec::from_iter(events.map(|event| event["text"].as_str().unwrap()));
    let told = window.stderr();
    assert_eq!(Vec::from_iter(told.lines().filter(|line| line.contains(" by "))), replayed);
    let buttons = replayed.iter().filter_map(|line| line.split(' ').next());
    assert!(buttons.eq(["fire", "click", "use", "7"]), "{replayed:?}");
}

#[test]
fn with_the_map_over_the_whole_window_the_screenshot_is_the_map_with_its_lines() {
    let (scratch, display) = crossroads();
    let mut window = display.open(&mut play(&scratch, &["cross.toml"]));
    shows_floor(&mut window, RED);
    window.send("key b key m key m");
    window.shows("the map", |screen| screen.rgba().chunks(4).any(|pixel| pixel == BLUE));
    window.send("key F12");
    window.prints("saved cross-1.png", 1);
    let saved = Image::load(scratch.path("cross-1.png")).unwrap();
    assert_eq!([saved.width(), saved.height()], [480, 360]);
    for color in [RED, GREEN, BLUE, [0xff, 0xe0, 0x40, 0xff]] {
        assert!(saved.rgba().chunks(4).any(|pixel| pixel == color), "{color:?}");
    }
}

#[test]
fn on_a_french_keyboard_z_walks_north() {
    let (scratch, display) = crossroads();
    display.run("setxkbmap", &["fr"]);
    let mut window = display.open(&mut play(&scratch, &["cross.toml"]));
    shows_floor(&mut window, RED);
    window.send("keydown z");
    shows_floor(&mut window, BLUE);
}

#[test]
fn the_mouse_walks_and_the_wheel_zooms() {
    let (scratch, display) = crossroads();
    let mut window = display.open(&mut play(&scratch, &["cross.toml"]));
    shows_floor(&mut window, RED);
    window.send("mousemove 240 20 click --repeat 10 --delay 1 5");
    window.shows("the room that was out of sight", |screen| screen.pixel(240, 2) != RED);
    window.send("key r mousedown 1");
    shows_floor(&mut window, BLUE);
}

#[test]
fn a_key_let_go_in_another_window_does_not_stick() {
    let (scratch, display) = crossroads();
    scratch.write("cross.toml", CROSSROADS.replace("[[12, -50], [12, 50]]", "[[0, 90], [1, 90]]"));
    let mut window = display.open(&mut play(&scratch, &["cross.toml"]));
    window.send("keydown d");
    shows_floor(&mut window, GREEN);
    // Window 0 is X11's word for none.
    window.send("windowfocus 0 keyup d");
    window.focus();
    for number in 1..=2 {
        window.send("key F9 sleep 0.2");
        window.prints(&format!("saved cross-{number}.moves"), 1);
    }
    let steps = |name| {
        scratch
            .read(name)
            .lines()
            .filter(|line| !line.starts_with("wait") && *line != "0.0 0.0")
            .count()
    };
    assert_eq!(steps("cross-1.moves"), steps("cross-2.moves"));
}

#[test]
fn the_picture_follows_the_window_from_one_pixel_to_4k_at_any_scale() {
    let scratch = Scratch::new();
    scratch.write("cross.toml", CROSSROADS);
    let display = Display::new(3840, 2160);
    for scale in ["1.25", "2"] {
        let mut command = play(&scratch, &["cross.toml"]);
        let mut window = display.open(command.env("WINIT_X11_SCALE_FACTOR", scale));
        window.send("key h key m key i windowsize --sync WINDOW 1 1");
        window.shows("one pixel", |screen| screen.pixel(0, 0) != screen.pixel(2, 2));
        window.send("key h windowsize --sync WINDOW 3840 2160");
        // The player's radius is 90 pixels.
        window.shows("a round player in the middle", |screen| {
            let at = |x: i32, y: i32| screen.pixel((1920 + x) as u32, (1080 + y) as u32);
            let rim = |r: i32| [at(r, 0), at(-r, 0), at(0, r), at(0, -r)];
            rim(88) == [[255; 4]; 4] && rim(92) == [RED; 4] && screen.pixel(3839, 2159) == RED
        });
        assert!(!window.stderr().contains("error"), "{}", window.stderr());
    }
}

#[test]
fn the_first_window_fits_the_screen_at_any_scale() {
    let (scratch, display) = (Scratch::new(), Display::new(1920, 1080));
    scratch.write("cross.toml", CROSSROADS);
    for (scale, size) in [("1", "1280x720"), ("1.5", "1632x918"), ("3", "1632x918")] {
        let mut command = scratch.command(&["play", "cross.toml"]);
        let window = display.open(command.env("WINIT_X11_SCALE_FACTOR", scale));
        let geometry = window.send("getwindowgeometry WINDOW");
        assert!(geometry.contains(size), "at {scale}: {geometry}");
    }
}

#[cfg(unix)]
#[test]
fn every_window_takes_the_same_flags_and_has_one_name_for_the_desktop() {
    use std::os::unix::process::CommandExt;
    let (scratch, display) = crossroads();
    for command in [&[][..], &["play", "cross.toml"], &["edit", "cross.toml"]] {
        let arguments = [command, &["--full-resolution", "--size", "400x300"]].concat();
        // With no name of its own, an X11 window gets the program's.
        let window = display.open(scratch.command(&arguments).arg0("renamed"));
        assert!(window.send("search --class ^unflat$ getwindowgeometry").contains("400x300"));
    }
}

#[test]
fn a_shader_that_is_saved_broken_and_mended_shows_each_state() {
    let (scratch, display) = crossroads();
    let shader = |[r, g, b, _]: [u8; 4]| {
        format!("fn surface(s: Surface) -> vec4f {{\nreturn vec4f({r}, {g}, {b}, 255) / 255.0;\n}}")
    };
    scratch.write("mine/surface.wgsl", shader(GREEN));
    let mut window = display.open(&mut play(&scratch, &["cross.toml", "--look", "mine"]));
    shows_floor(&mut window, GREEN);
    for color in [BLUE, GREEN, BLUE] {
        save_by_rename(&scratch, "mine/surface.wgsl", &shader(color));
        shows_floor(&mut window, color);
    }
    assert_eq!(window.stderr().matches("reloaded").count(), 3);

    save_by_rename(&scratch, "mine/surface.wgsl", &shader(GREEN).replace("255.0", "oops"));
    assert_eq!(floor(&window.shows("the error", shows_error)), BLUE);
    window.prints("mine/surface.wgsl:2:", 1);

    save_by_rename(&scratch, "mine/surface.wgsl", &shader(GREEN));
    window.shows("the mended look", |screen| floor(screen) == GREEN && !shows_error(screen));

    window.send("key l key l");
    shows_floor(&mut window, RED);
}

#[test]
fn a_level_that_is_saved_broken_and_mended_keeps_the_player_in_place() {
    let (scratch, display) = crossroads();
    let mut command = play(&scratch, &["cross.toml", "--room", "green", "--at", "11,0"]);
    let mut window = display.open(&mut command);
    shows_floor(&mut window, GREEN);

    save_by_rename(&scratch, "cross.toml", &CROSSROADS.replace("view", "veiw"));
    assert_eq!(floor(&window.shows("the error", shows_error)), GREEN);
    window.prints("cross.toml:3:1", 1);

    scratch.write("cross.toml", CROSSROADS.replace("#20c020", "#2020c0"));
    window.shows("the mended level", |screen| floor(screen) == BLUE && !shows_error(screen));
}

#[test]
fn the_gallery_opens_from_any_folder_and_enter_plays_a_level() {
    let (scratch, display) = (Scratch::new(), Display::new(1280, 720));
    let mut window = display.open(&mut scratch.command(&["--mute"]));
    window.is_titled("unflat");
    window.send("key Return");
    let is_level = |title: &String| title.ends_with(" - unflat\n");
    window.wait("a level", |window| Some(window.send("getwindowname WINDOW")).filter(is_level));
    window.send("key Escape");
    window.is_titled("unflat");
    assert_eq!(window.stderr(), "");
}

#[test]
fn a_game_beside_the_program_opens_with_no_command_and_leads_on() {
    let (scratch, display) = (Scratch::new(), Display::new(1280, 720));
    let goal = "goal = [{ circle = { at = [2, 0], radius = 1 }, next = 'b.toml' }]";
    scratch.write("jam/my.unflat/a.toml", format!("title = 'A'\n[[room]]\nname = 'r'\n{goal}"));
    scratch.write("jam/my.unflat/b.toml", CROSSROADS);
    // A file that this process wrote could still be open in another test's child, and not run.
    let copy = scratch.path("jam/unflat");
    Outcome::of(Command::new("cp").arg(env!("CARGO_BIN_EXE_unflat")).arg(&copy), "").succeeds();
    let mut window = display.open(Command::new(copy).env_remove("WAYLAND_DISPLAY"));
    window.is_titled("A - unflat");
    window.send("keydown d");
    window.is_titled("Crossroads - unflat");
}

#[test]
fn with_no_display_the_error_names_what_works_without_one() {
    let scratch = Scratch::new();
    for arguments in [&[][..], &["play", "torus"]] {
        scratch.run(arguments).fails(1, "no display").fails(1, "`unflat render`");
    }
}

#[test]
fn with_no_adapter_the_error_says_what_to_install() {
    let (scratch, display) = crossroads();
    scratch.write("moves", "1 0");
    let run = |line: &str| {
        let mut command = scratch.command(&line.split(' ').collect::<Vec<_>>());
        for drivers in ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"] {
            command.env(drivers, scratch.path("no-driver.json"));
        }
        Outcome::of(display.adopt(&mut command), "")
    };
    for line in [
        "play torus",
        "render torus -o a.png",
        "map torus -o a.png",
        "record torus --moves moves -o a.gif",
    ] {
        run(line).fails(1, "install mesa-vulkan-drivers");
    }
    run("check torus flat").succeeds();
    run("walk torus --moves moves").succeeds();
}

const GLOWING: &str =
    "fn surface(s: Surface) -> vec4f { return vec4f(params.red, 0.0, 1.0, 1.0); }";

fn crossroads_with_a_look() -> (Scratch, Display) {
    let (scratch, display) = crossroads();
    scratch.write("mine/look.toml", "interface = 2\nparams.red = { value = 0, range = [0, 1] }\n");
    scratch.write("mine/surface.wgsl", GLOWING);
    (scratch, display)
}

#[test]
fn a_slider_changes_the_picture_and_an_endless_loop_does_not_stop_the_window() {
    let (scratch, display) = crossroads_with_a_look();
    let mut window = display.open(&mut play(&scratch, &["cross.toml", "--look", "mine"]));
    shows_floor(&mut window, [0, 0, 255, 255]);
    window.send("key k");
    window.shows("the panel", |screen| screen.pixel(455, 30)[2] < 100);
    window.send("mousemove 240 65 mousedown 1 sleep 0.1 mousemove 479 70 sleep 0.1 mouseup 1");
    shows_floor(&mut window, [255, 0, 255, 255]);
    window.send("mousemove 200 91 click 1");
    window.prints("saved look.toml", 1);
    assert!(scratch.read("mine/look.toml").contains("{ value = 1, range = [0, 1] }"));

    // Whether this one ends cannot be known without running it.
    let endless = "fn finish(f: Finish) -> vec3f {
        var sum = vec3f();
        while sum.g < 1.0 { sum += picture(f.uv); }
        return sum;
    }";
    save_by_rename(&scratch, "mine/finish.wgsl", endless);
    window.prints("finish.wgsl:3:9", 1);
    window.shows("the error", shows_error);
    save_by_rename(
        &scratch,
        "mine/finish.wgsl",
        &endless.replace("sum.g <", "sum.b + 0.5 <").replace("return sum", "return f.color.grb"),
    );
    shows_floor(&mut window, [0, 255, 255, 255]);
}

#[test]
fn the_command_in_a_saved_walk_films_what_was_seen() {
    let (scratch, display) = crossroads_with_a_look();
    scratch.write("-x.toml", CROSSROADS);
    scratch.write("mine/surface.wgsl", GLOWING.replace("0.0,", "s.color.g,"));
    let arguments = ["--look", "mine", "--param", "red=0.6", "--", "-x.toml"];
    let mut window = display.open(&mut play(&scratch, &arguments));
    shows_floor(&mut window, [153, 0x20, 255, 255]);
    window.send("sleep 0.3 keydown d");
    window.shows("the far wall", |screen| screen.pixel(258, 180)[2] < 255);
    window.send("keyup d key minus sleep 0.3 key F9 key F12");
    window.prints("saved -x-1.png", 1);
    let moves = scratch.read("-x-1.moves");
    let wait = |line: &str| line.strip_prefix("wait ").map(|it| it.parse::<usize>().unwrap());
    assert!(
        [moves.lines().nth(1), moves.lines().last()].iter().all(|it| it.and_then(wait).is_some())
    );

    let command = moves.lines().next().unwrap().replace("THIS_FILE", "./-x-1.moves");
    let words =
        shlex::split(&command["# unflat ".len()..].replace("walk.gif", "film --fps 2")).unwrap();
    scratch.run(&Vec::from_iter(words.iter().map(String::as_str))).succeeds();
    let frames = moves.lines().skip(1).map(|it| wait(it).unwrap_or(1)).sum::<usize>().div_ceil(30);
    assert_eq!(fs::read_dir(scratch.path("film")).unwrap().count(), frames);
    let [film, seen] = [format!("film/{frames:06}.png"), "-x-1.png".into()]
        .map(|name| Image::load(scratch.path(&name)).unwrap());
    assert!(film.compare(&seen, 1).matches());
}
