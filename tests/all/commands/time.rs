//! Waits, buttons and actors, in each command that makes moves.

use serde_json::json;
use unflat::Image;

use super::*;

/// A red puck goes 6 units east a second, and `fire` sends it toward the pointer.
fn rink() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("next.toml", "[[room]]\nname = 'r'");
    let level = "view = 6\nlook = 'flat'\n[[room]]\nname = 'r'
        actor = [{ name = 'puck', at = [0, 2], velocity = [6, 0], color = 'red', script = 'puck.rhai' }]";
    let script = r#"
        fn start() { print("begun"); }
        fn press(button) { me.velocity = pointer(); counter("shots", 1); say(button); print("\x1b[2J"); }
        fn release(button) { go_to("next.toml"); }"#;
    scratch.write("rink.toml", level);
    scratch.write("puck.rhai", script);
    scratch.write(
        "moves",
        "wait 10\naim 0 -6\npress fire\n0 0\nwait 9\nrelease fire\n-1 0\npress use",
    );
    scratch
}

/// Where the puck's middle is, in a picture of 100 by 60.
fn puck(image: &Image) -> [f64; 2] {
    let all = (0..6000).map(|n| (n % 100, n / 100)).filter(|&(x, y)| image.pixel(x, y) == RED);
    let (xs, ys): (Vec<_>, Vec<_>) = all.unzip();
    let mean = |all: Vec<u32>| f64::from(all.iter().sum::<u32>()) / all.len() as f64 + 0.5;
    [mean(xs) - 50.0, 30.0 - mean(ys)].map(|pixels| pixels.round() / 10.0)
}

#[test]
fn walk_prints_each_tick_with_its_actors_from_a_file_or_a_pipe() {
    let scratch = rink();
    let outcome = run(&scratch, "walk rink.toml --moves moves").succeeds();
    let piped = scratch.run_with_input(&words("walk rink.toml --moves -"), &scratch.read("moves"));
    assert_eq!((&outcome.stdout, &*outcome.stderr), (&piped.stdout, ""));
    let lines = outcome.json_lines();
    assert!(lines.iter().map(|line| line["tick"].as_u64().unwrap()).eq(1..=21));
    let mut first = lines[0].clone();
    assert!((first["actors"][0]["at"].take()[0].as_f64().unwrap() - 0.1).abs() < 1e-9);
    let frame = json!([[1.0, 0.0], [0.0, 1.0]]);
    let wanted = json!({
        "tick": 1, "room": "r", "at": [0.0, 0.0], "frame": frame, "crossings": 0, "goal": false,
        "events": [{ "kind": "print", "room": "r", "text": "begun" }],
        "actors": [{ "name": "puck", "room": "r", "at": null, "frame": frame, "velocity": [6.0, 0.0] }],
    });
    assert_eq!(first, wanted);
    let [before, after] = [9, 10].map(|it| lines[it]["actors"][0]["velocity"].clone());
    assert_eq!([before, after], [json!([6.0, 0.0]), json!([0.0, -6.0])]);
    let extras = |it: usize| ["counters", "message", "next"].map(|key| lines[it][key].clone());
    assert_eq!(extras(19), [json!({ "shots": 1.0 }), json!("fire"), json!(null)]);
    assert_eq!(extras(20)[2], "next.toml");
}

#[test]
fn the_other_commands_make_the_same_ticks_and_send_prints_to_standard_error() {
    let scratch = rink();
    scratch.write(
        "tests.toml",
        r#"[[case]]
        name = "a"
        level = "rink.toml"
        size = "100x60"
        moves = ["wait 10", "aim 0 -6", "press fire", "wait 10", [-1, 0]]"#,
    );
    for line in [
        "render rink.toml --moves moves --size 100x60 -o a.png",
        "record rink.toml --moves moves --size 100x60 -o film --rate 100",
        "map rink.toml --moves moves -o a.svg",
        "test tests.toml --update",
        "bench rink.toml --moves moves --size 100x60 --json",
    ] {
        let outcome = run(&scratch, line).succeeds();
        assert!(outcome.stderr.starts_with("begun\n\\u{1b}[2J\n"), "{line}: {}", outcome.stderr);
        assert!(!line.starts_with("bench") || outcome.json_lines()[0]["frames"] == 21);
    }
    for name in ["a.png", "film/000006.png", "expected/a.png"] {
        assert_eq!(puck(&Image::load(scratch.path(name)).unwrap()), [2.0, 0.9], "{name}");
    }
    scratch.write("tests.toml", scratch.read("tests.toml").replace("aim", "amm"));
    run(&scratch, "test tests.toml").fails(1, "tests.toml:5:29").fails(1, "did you mean `aim`");
}

#[test]
fn a_script_that_fails_ends_every_command_with_its_line() {
    let scratch = rink();
    scratch.write("tests.toml", "[[case]]\nname = 'a'\nlevel = 'rink.toml'\nmoves = 'moves'");
    for (hook, lines) in [("start()", 0), ("press(button)", 10)] {
        scratch.write("puck.rhai", format!("fn {hook} {{\nprint(\"last words\");\nthrow 1;\n}}"));
        for line in [
            "walk",
            "render -o a.png",
            "record -o a.gif --size 9x9",
            "map -o a.svg",
            "bench --size 9x9",
        ] {
            let outcome = run(&scratch, &format!("{line} rink.toml --moves moves"));
            let outcome = outcome.fails(1, "puck.rhai:3:").fails(1, "last words\n");
            assert_eq!(outcome.stdout.lines().count(), if line == "walk" { lines } else { 0 });
        }
        let outcome = run(&scratch, "test tests.toml --update").fails(1, "last words");
        assert!((outcome.stdout + &outcome.stderr).contains("puck.rhai:3:"));
        if lines == 0 {
            for line in ["walk --moves -", "render -o a.png", "path --to 1,1"] {
                run(&scratch, &format!("{line} rink.toml")).fails(1, "puck.rhai:3:");
            }
        }
    }
    assert_eq!(names(&scratch, ""), ["moves", "next.toml", "puck.rhai", "rink.toml", "tests.toml"]);
}

#[test]
fn a_level_that_moves_is_filmed_in_real_time_with_no_moves_or_at_a_speed() {
    let scratch = rink();
    let film = |flags: &str, moves: &str| {
        let line = format!("record rink.toml --size 100x60 --fps 5 -o film {flags}");
        let told = scratch.run_with_input(&words(&line), moves).succeeds().stderr;
        (told, puck(&Image::load(scratch.path("film/000002.png")).unwrap()))
    };
    for (flags, moves, frames, at) in
        [("--moves - --speed 2.5", "-1.5 0\nwait 24", 3, [3.4, 2.0]), ("", "", 20, [2.4, 2.0])]
    {
        let (told, puck) = film(flags, moves);
        assert!(told.contains(&format!("wrote {frames} frames")) && puck == at, "{told}{puck:?}");
    }
    // A level's actors do not change how many frames a walk has.
    assert!(film("--moves - --speed 20", &"0.01 0\n".repeat(1200)).0.contains("wrote 3 frames"));
    assert!(film("--moves -", "# none").0.contains("wrote 1 frame "));
    scratch.write("moves", "wait 1000000\n".repeat(11));
    run(&scratch, "map rink.toml --moves moves -o a.svg").fails(1, "10,000,000 ticks");
    scratch.write("moves", "wait 1000000\nwait 1");
    run(&scratch, "record rink.toml --moves moves -o a.gif").fails(1, "over the limit");
}
