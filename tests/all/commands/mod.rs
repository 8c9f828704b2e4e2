//! Each command, as a user or a script runs it.

mod check;
mod compare;
mod export;
mod info;
mod map;
mod new_game;
mod output;
mod path;
mod record;
mod render;
mod scripts;
mod starting;
mod test;
mod time;
mod walk;

use std::{fs, process::Stdio};

use crate::support::{Outcome, Scratch, project_file};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const WHITE: [u8; 4] = [255; 4];

/// A move of 2000 to the right is cut short, at the limit of crossings.
const THIN_LOOP: &str = "
link = [{ from = 'p.left', shift = [0.01, 0] }]
player = { at = [0.005, 0] }
[[room]]
name = 'r'
portal = [{ name = 'p', points = [[0.01, -1], [0.01, 1]] }]
";

/// A red room, and from x = 2 a blue one, which looks twice its size.
const TWO_ROOMS: &str = r#"
view = 6
look = "flat"
allow = ["cone-point", "floor-mismatch"]
link = [{ from = "way", room = "blue", matrix = [[2, 0], [0, 2]], shift = [2, 0] }]
[[room]]
name = "red"
floor = "red"
portal = [{ name = "way", points = [[2, -500], [2, 500]] }]
[[room]]
name = "blue"
floor = "blue"
"#;

/// A folder with that level as `two.toml`.
fn two_rooms() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("two.toml", TWO_ROOMS);
    scratch
}

fn words(line: &str) -> Vec<&str> {
    line.split_whitespace().collect()
}

fn run(scratch: &Scratch, line: &str) -> Outcome {
    scratch.run(&words(line))
}

/// The names in a folder, hidden ones included.
fn names(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = fs::read_dir(scratch.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|e| e.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

/// The commands that `--help` lists, for the program or for a command that has its own.
fn commands(scratch: &Scratch, parent: &str) -> Vec<String> {
    let help = run(scratch, &format!("{parent} --help")).succeeds().stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    names.filter(|name| *name != "help").map(|name| format!("{parent} {name}")).collect()
}

#[test]
fn the_manual_has_every_command_and_flag_and_no_other_flag() {
    let (scratch, flag) = (Scratch::new(), regex_lite::Regex::new("--[a-z][a-z-]*").unwrap());
    let manual = fs::read_to_string(project_file("docs/commands.md")).unwrap();
    let (mut waiting, mut helps) = (commands(&scratch, ""), run(&scratch, "--help").stdout);
    assert!(waiting.len() >= 12);
    while let Some(command) = waiting.pop() {
        assert!(manual.contains(&format!("`unflat{command}")), "{command}");
        helps += &run(&scratch, &format!("{command} --help")).succeeds().stdout;
        waiting.extend(commands(&scratch, &command));
    }
    let flags = |text| flag.find_iter(text).map(|found| found.as_str()).collect();
    let [told, taken]: [std::collections::BTreeSet<_>; 2] = [flags(&manual), flags(&helps)];
    assert_eq!(told, taken);
}

#[test]
fn a_wrong_command_line_is_status_2_and_writes_nothing() {
    let scratch = two_rooms();
    for (line, words) in [
        ("rendr", "render"),
        ("check", "required"),
        ("play", "required"),
        ("walk two.toml", "--moves"),
        ("render two.toml", "--output"),
        ("render two.toml -o two.toml", ".png"),
        ("render two.toml -o a.png --size 0x5", "1280x720"),
        ("render two.toml -o a.png --size 64", "1280x720"),
        ("render two.toml -o a.png --samples 2", "1 or 4"),
        ("render two.toml -o a.png --view -1", "a number from"),
        ("render two.toml -o a.png --time nan", "a number from"),
        ("render two.toml -o a.png --at 1,5,2", "two finite numbers"),
        ("render two.toml -o a.png --at inf,0", "two finite numbers"),
        ("render two.toml -o a.png --frame 1,0,0", "four finite numbers"),
        ("render two.toml -o a.png --param glow", "glow=0.5"),
        ("record two.toml --moves - -o a.mp4", ".gif"),
        ("record two.toml --moves - -o a.gif --fps 0", "a number from"),
        ("map two.toml -o a.jpg", ".png"),
        ("compare a.png b.png --tolerance 256", "256"),
        ("completions cmd", "bash"),
        ("new world w", "world"),
    ] {
        assert_eq!(run(&scratch, line).fails(2, words).stdout, "", "{line}");
    }
    assert_eq!(names(&scratch, ""), ["two.toml"]);
    assert_eq!(scratch.read("two.toml"), TWO_ROOMS);
}

#[test]
fn every_command_reports_a_missing_or_faulty_level_with_status_1() {
    let scratch = Scratch::new();
    scratch.write("bad.toml", "\nveiw = 3\n[[room]]\nname = 'r'");
    scratch.write("empty/notes.txt", "");
    for command in [
        "play",
        "check",
        "walk --moves -",
        "render -o a.png",
        "map -o a.png",
        "record --moves - -o a",
    ] {
        run(&scratch, &format!("{command} bad.toml")).fails(1, "bad.toml:2:1").fails(1, "`view`");
        run(&scratch, &format!("{command} torsu")).fails(1, "did you mean `torus`");
        run(&scratch, &format!("{command} empty")).fails(1, "has no level");
    }
    assert_eq!(names(&scratch, ""), ["bad.toml", "empty"]);
}

#[test]
fn a_start_that_cannot_be_is_status_1() {
    let scratch = two_rooms();
    for command in ["play", "walk --moves -", "render -o a.png", "record --moves - -o a"] {
        for (flag, words) in
            [("--room bleu", "`blue`"), ("--at 2e6,0", "limit"), ("--frame 1,2,2,4", "inverse")]
        {
            run(&scratch, &format!("{command} two.toml {flag}")).fails(1, words);
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_picture_is_drawn_or_refused_with_what_to_change() {
    let scratch = two_rooms();
    let run = |back_end: &str, line: &str| {
        let line = format!("{line} two.toml --size 12000x12000 --samples 4");
        Outcome::of(scratch.command(&words(&line)).env("WGPU_BACKEND", back_end), "")
    };
    // OpenGL does not report its want of memory, and would give a blank picture.
    for line in ["render -o a.png", "map -o a.png", "record --moves - -o a.gif", "bench"] {
        run("gl", line).fails(1, "smaller size").fails(1, "1 sample");
    }
    assert_eq!(names(&scratch, ""), ["two.toml"]);
    match run("vulkan", "render -o a.png") {
        Outcome { status: Some(0), .. } => assert_eq!(names(&scratch, ""), ["a.png", "two.toml"]),
        refused => _ = refused.fails(1, "size"),
    }
}

#[test]
fn a_reader_that_leaves_early_is_no_error() {
    let scratch = two_rooms();
    scratch.write("moves", "0 0.1\n".repeat(5000));
    for line in ["list", "schema", "completions bash", "check torus", "walk two.toml --moves moves"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut command = scratch.command(&words(line));
        let output = command.stdout(writer).stderr(Stdio::piped()).output().unwrap();
        assert_eq!((output.status.code(), &*output.stderr), (Some(0), &b""[..]), "{line}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn output_that_cannot_be_written_is_an_error() {
    let scratch = two_rooms();
    scratch.write("moves", "0 0.1\n");
    for line in ["list", "schema", "completions bash", "walk two.toml --moves moves"] {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        let output = scratch.command(&words(line)).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("standard output"), "{line}");
    }
}

#[test]
fn text_from_a_file_cannot_steer_the_terminal() {
    let scratch = Scratch::new();
    scratch.write("bad.toml", "\"\\u001b[2J\" = 1 # \u{1b}[2J\n");
    scratch.write("moves", "1 \u{1b}[2J\n");
    for line in ["check bad.toml", "check \u{1b}[2J", "walk torus --moves moves"] {
        let outcome = run(&scratch, line).fails(1, "[2J");
        assert!(!(outcome.stdout + &outcome.stderr).contains('\u{1b}'), "{line}");
    }
}
