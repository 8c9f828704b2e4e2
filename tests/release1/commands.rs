//! The commands, with their flags, exit statuses and output.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
    sync::mpsc,
    thread,
    time::Duration,
};

use serde_json::Value;
use unflat::Image;

use super::{Folder, assert_picture};

const START: &str = "--room leaning --at 1.5,-1 --frame -1,0.5,0,1.5";
const PICTURE: &str = "--look flat --view 9 --samples 1 --time 2 --hide-player";

fn size(image: &Image) -> [u32; 2] {
    [image.width(), image.height()]
}

#[test]
fn every_command_has_help_and_the_window_commands_keep_their_flags() {
    let folder = Folder::new();
    let commands = "play edit list new check render record map walk compare bench import schema";
    for command in commands.split(' ').chain(["completions"]) {
        assert!(folder.run("--help").contains(command), "{command}");
        assert!(folder.run(&format!("{command} --help")).contains(command), "{command}");
    }
    for flag in ["--room", "--at", "--frame", "--size", "--look", "--param"] {
        assert!(folder.run("play --help").contains(flag), "{flag}");
    }
    assert!(folder.run("edit --help").contains("--size"));
    folder.exits(1, &format!("play absent.toml {START} --size 64x48 --look ink --param boil=0"));
    assert!(folder.run("--version").contains(env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        assert!(folder.run(&format!("completions {shell}")).contains("render"), "{shell}");
    }
}

#[test]
fn the_built_in_names_remain() {
    const LEVELS: &str = "cone cube detours five-squares genus-two hall-of-mirrors hut \
        klein-bottle long-tunnel mobius-strip pillar projective-plane rewired-flat room-in-itself \
        scaling-tunnel shear-corridor short-tunnel six-rooms three-rooms torus";
    let folder = Folder::new();
    let list = folder.run("list");
    for name in LEVELS.split(' ') {
        assert!(list.lines().any(|line| line.split_whitespace().next() == Some(name)), "{name}");
    }
    folder.run(&format!("check {LEVELS}"));
    for look in ["default", "flat", "xray", "ink"] {
        let picture = folder.render(&format!("torus --look {look}"));
        assert!(picture.rgba().chunks(4).any(|pixel| pixel != picture.pixel(0, 0)), "{look}");
    }
}

#[test]
fn faults_have_their_exit_status_and_go_to_standard_error() {
    let folder = Folder::new();
    folder.write("bad.toml", "[[room]]\nname = 'a'\nfloor = 'no colour'");
    folder.write("bad.moves", "1 0\nleft");
    folder.write("looks/probe/shadow.wgsl", "fn shadow(");
    for (status, line, words) in [
        (0, "check levels/warned.toml", "warned.toml:"),
        (1, "check --strict levels/warned.toml", "warned.toml:"),
        (1, "check game bad.toml", "bad.toml:3:9"),
        (1, "check looks/probe", "shadow.wgsl"),
        (1, "walk game --moves bad.moves", "bad.moves:2:1"),
        (1, "render absent.toml -o out.png", "absent.toml"),
        (1, "import absent.tmx", "absent.tmx"),
        (2, "render game -o out.png --size wide", "--size"),
        (2, "check game --no-such-flag", "--no-such-flag"),
    ] {
        let [_, stderr] = folder.exits(status, line);
        assert!(stderr.contains(words), "{line}: {stderr}");
    }
    let verdicts = folder.run("check game");
    assert!(verdicts.contains("2-yard.toml") && verdicts.contains("10-vault.toml"), "{verdicts}");
}

#[test]
fn new_import_and_schema_write_what_they_did() {
    let folder = Folder::new();
    for line in ["new level my.toml", "new look mine", "import map.tmx -o map.toml"] {
        folder.run(line);
        folder.exits(1, line);
        folder.run(&format!("{line} --force"));
    }
    folder.run("check --strict my.toml mine");
    folder.run("import map.tmx --output long.toml");
    folder.write("printed.toml", &folder.run("import map.tmx"));
    folder.write("east.moves", "5 0");
    for level in ["map.toml", "long.toml", "printed.toml"] {
        folder.run(&format!("check {level}"));
        let end: Value = folder.run(&format!("walk {level} --moves east.moves")).parse().unwrap();
        let [x, y] = [0, 1].map(|axis| end["at"][axis].as_f64().unwrap());
        assert!((x - 1.0).hypot(y - 3.0) < 1e-9 && end["room"] == "main", "{end}");
        assert!(end["events"].as_array().unwrap().iter().any(|event| event["name"] == "coin"));
    }
    let schema: Value = folder.run("schema").parse().unwrap();
    assert!(schema["$schema"].is_string());
    for key in
        "format title description view shadow ambient look params allow player room link".split(' ')
    {
        assert!(schema["properties"][key].is_object(), "{key}");
    }
}

#[test]
fn render_record_and_map_obey_their_flags() {
    let folder = Folder::new();
    folder.write("two.moves", "0 1\n0.5 0");
    let flags = format!("levels/links.toml {START} {PICTURE}");
    assert_picture("flags", &folder.render(&format!("{flags} --moves - < two.moves")));
    let record = format!("record {flags} --size 240x180 --moves two.moves");
    for (name, pace, frames) in
        [("a", "", 2), ("b", "--speed 2 --fps 4", 3), ("c", "--speed 7.5", 5)]
    {
        folder.run(&format!("{record} {pace} --output {name}"));
        assert_picture("flags", &folder.image(&format!("{name}/00000{frames}.png")));
        assert!(folder.path(&format!("{name}/000001.png")).exists());
        assert!(!folder.path(&format!("{name}/00000{}.png", frames + 1)).exists());
    }
    folder.run(
        "record levels/scenery.toml --param show=0 --size 64x48 -o a.gif --moves - < two.moves",
    );
    assert!(fs::read(folder.path("a.gif")).unwrap().starts_with(b"GIF89a\x40\0\x30\0"));

    folder.run("render game --look flat --samples 4 --output large.png");
    folder.run("map game --output map.png");
    folder.run("map game -o small.png --size 320x200");
    let sizes = ["large.png", "map.png", "small.png"].map(|name| size(&folder.image(name)));
    assert_eq!(sizes, [[1280, 720], [1280, 720], [320, 200]]);
}

#[test]
fn walk_answers_each_move_before_the_next() {
    let folder = Folder::new();
    let mut command = folder.command(&format!("walk levels/links.toml {START} --moves -"));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, answers) = mpsc::channel();
    thread::spawn(move || BufReader::new(output).lines().try_for_each(|line| sender.send(line)));
    for x in [1.0, 0.5] {
        writeln!(input, "0.5 0").unwrap();
        let line = answers.recv_timeout(Duration::from_secs(120)).unwrap().unwrap();
        let state: Value = line.parse().unwrap();
        assert!((state["at"][0].as_f64().unwrap() - x).abs() < 1e-9, "{line}");
        assert!(state["room"] == "leaning" && state["frame"][0][1] == 0.5, "{line}");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn compare_counts_pixels_beyond_the_tolerance() {
    let folder = Folder::new();
    for (name, width, red) in [("a.png", 2, 10), ("b.png", 2, 13), ("c.png", 3, 10)] {
        let image = Image::from_rgba(width, 1, [red, 0, 0, 255].repeat(width as usize));
        image.unwrap().save(folder.path(name)).unwrap();
    }
    for (status, rest) in [
        (0, "a.png"),
        (1, "b.png -o one.png"),
        (1, "b.png --tolerance 2 --max-pixels 1"),
        (0, "b.png --tolerance 3 --output two.png"),
        (0, "b.png --max-pixels 2"),
        (1, "c.png --tolerance 255 --max-pixels 9"),
    ] {
        let [stdout, _] = folder.exits(status, &format!("compare a.png {rest}"));
        assert!(!stdout.is_empty(), "{rest}");
    }
    let [marked, grey] = ["one.png", "two.png"].map(|name| folder.image(name).pixel(1, 0));
    assert!(marked[0] > marked[1] && grey[0] == grey[1]);
}

#[test]
fn bench_prints_its_fields() {
    let folder = Folder::new();
    folder.write("three", "1 0\n0.5 0.5\n0.2 0.1");
    let flags = format!("levels/links.toml {START} {PICTURE} --size 64x48");
    for steps in ["--moves", "--points"] {
        let json: Value =
            folder.run(&format!("bench {flags} {steps} three --json")).parse().unwrap();
        assert!(json["adapter"].is_string() && json["frames"] == 3, "{json}");
        for field in ["frame_ms", "cpu_ms", "sight_us", "fill_ms"] {
            assert!(json[field].as_f64().unwrap() >= 0.0, "{json}");
        }
        assert!(
            json["views"].as_u64() > Some(0) && json["draw_calls"].as_u64() > Some(0),
            "{json}"
        );
    }
    assert!(!folder.run("bench levels/scenery.toml --param show=0 --size 32x24").is_empty());
}
