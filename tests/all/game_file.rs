//! A folder with a game file, on the command line and in a real window.

use unflat::Image;

use crate::{display::Display, support::Scratch};

const RED: [u8; 4] = [0xc0, 0x20, 0x20, 0xff];
const GREEN: [u8; 4] = [0x20, 0xc0, 0x20, 0xff];
const BLUE: [u8; 4] = [0x20, 0x20, 0xc0, 0xff];
const GREY: [u8; 4] = [0x80, 0x80, 0x80, 0xff];

const GAME: &str = r#"
[game]
name = "Errands"
id = "errands"
icon = "grey.png"
levels = ["red.toml", "green.toml"]
[title]
image = "grey.png"
[ending]
level = "end/blue.toml"
"#;

/// The first level is won to the east, and the second to the north.
fn game() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("game/game.toml", GAME);
    Image::from_rgba(1, 1, GREY.into()).unwrap().save(scratch.path("game/grey.png")).unwrap();
    let levels =
        [("red", "c02020", [2, 0]), ("green", "20c020", [0, 2]), ("end/blue", "2020c0", [-9, -9])];
    for (file, floor, goal) in levels {
        let goal = format!("goal = [{{ circle = {{ at = {goal:?}, radius = 1 }} }}]");
        let text =
            format!("look = 'flat'\n[[room]]\nname = 'c{floor}'\nfloor = '#{floor}'\n{goal}");
        scratch.write(&format!("game/{file}.toml"), text);
    }
    scratch
}

#[test]
fn commands_take_the_first_level_in_its_order_and_check_takes_them_all() {
    let scratch = game();
    scratch.write("game/tests.toml", "[[case]]\nname = 'a'\nlevel = '.'");
    scratch.write("game/end/secret.toml", "[[room]]\nname = 'a'");
    for game in ["game", "game/game.toml"] {
        let walk = scratch.run_with_input(&["walk", game, "--moves", "-"], "2 0").succeeds();
        assert_eq!(walk.json_lines()[0]["room"], "cc02020");
        let files = ["game", "red", "green", "end/blue", "end/secret"];
        let lines = files.map(|file| format!("game/{file}.toml: ok\n")).concat();
        assert_eq!(scratch.run(&["check", game]).succeeds().stdout.replace('\\', "/"), lines);
    }
    scratch.write("game/game.toml", GAME.replace("green", "grene"));
    for command in ["check", "info", "play"] {
        let outcome = scratch.run(&[command, "game"]);
        assert_eq!(outcome.status, Some(1));
        assert!(outcome.stderr.contains("did you mean `green.toml`?"), "{}", outcome.stderr);
    }
    assert!(scratch.run(&["schema", "game"]).succeeds().stdout.contains("\"tagline\""));
}

#[test]
fn it_is_played_from_title_to_ending_over_two_runs_of_the_program() {
    let (scratch, display) = (game(), Display::new(480, 360));
    let is = |color| move |screen: &Image| screen.pixel(474, 100) == color;
    let open = |game| display.open(&mut scratch.command(&["play", game, "--size", "480x360"]));

    let mut window = open("game");
    window.is_titled("Errands");
    window.shows("the title screen", is(GREY));
    window.send("key Return");
    window.shows("the first level", is(RED));
    window.send("keydown d");
    window.shows("the second level", is(GREEN));
    window.send("keyup d key Escape");
    window.shows("the pause menu", |screen| screen.pixel(2, 100) != GREEN);
    window.send("key Up key Return");
    assert_eq!(window.ends(), Some(0));
    drop(window);

    std::fs::rename(scratch.path("game"), scratch.path("moved.unflat")).unwrap();
    let mut window = open("moved.unflat");
    window.shows("the title screen", is(GREY));
    window.send("key Return");
    window.shows("the second level at once", is(GREEN));
    window.send("keydown w");
    window.shows("the ending", is(BLUE));
    window.send("keyup w key Escape");
    window.shows("the title screen again", is(GREY));
    assert_eq!(scratch.read(".data/unflat/game-errands.json").matches("seconds").count(), 2);
}

#[test]
fn check_finds_each_slip_in_a_game() {
    let red = |more: &str| {
        format!(
            "{more}\n[[room]]\nname = 'a'\n[[room.goal]]\ncircle = {{ at = [2, 0], radius = 1 }}"
        )
    };
    let slips = [
        ("secret.toml", "[[rooms]]\nname = 'a'".into(), "did you mean `room`?"),
        ("more/secret.toml", "[[room]\nname = 'a'".into(), "secret.toml:1:"),
        ("more/deep/bad.rhai", "fn tick( {".into(), "bad.rhai:1:"),
        ("red.toml", red("") + "\nnext = 'game.toml'", "a game file, not a level"),
        ("red.toml", red("script = 'lost.rhai'"), "did you mean `end/blue.toml`?"),
        ("red.toml", "[[room]]\nname = 'a'".into(), "nothing ends the level `red.toml`"),
        ("red.toml", red("player.image = '../out.png'"), "outside the game's folder"),
        ("game.toml", GAME.replace("grey.png", "../out.png"), "outside the game's folder"),
        (
            "game.toml",
            format!("{GAME}[[button]]\nname = 'Ring'\nkeys = 'G'"),
            "names the button `Ring`",
        ),
    ];
    for (file, text, words) in slips {
        let scratch = game();
        std::fs::copy(scratch.path("game/grey.png"), scratch.path("out.png")).unwrap();
        scratch.write(
            "game/lost.rhai",
            r#"fn press(it) { if it == "ring" { leave("end/blu.toml") } }"#,
        );
        scratch.run(&["check", "--strict", "game"]).succeeds();
        scratch.write(&format!("game/{file}"), text);
        for game in ["game", "game/game.toml"] {
            let outcome = scratch.run(&["check", "--strict", game]);
            assert!(
                outcome.status == Some(1) && outcome.stderr.contains(words),
                "{words}: {}",
                outcome.stderr
            );
        }
    }
    let scratch = game();
    scratch.write("game/red.toml", "[[room]]\nname = 'a'");
    scratch.write("game/game.toml", GAME.replace("[title]", "allow = ['no-end']\n[title]"));
    scratch.run(&["check", "--strict", "game"]).succeeds();
}

#[test]
fn walk_shows_where_the_order_and_a_scripts_leave_lead() {
    let scratch = game();
    let last = |level, moves| {
        let walk = scratch.run_with_input(&["walk", level, "--moves", "-"], moves).succeeds();
        let line = walk.json_lines().pop().unwrap();
        format!("{} {} {}", line["goal"], line["left"], line["next"])
    };
    assert_eq!(last("game", "0 2"), "false null null");
    assert_eq!(last("game", "2 0"), r#"true null "green.toml""#);
    assert_eq!(last("game/green.toml", "0 2"), "true null null");
    scratch.write("game/go.rhai", r#"fn tick() { leave("green.toml") }"#);
    scratch.write("game/red.toml", "script = 'go.rhai'\n[[room]]\nname = 'a'");
    assert_eq!(last("game", "0 0"), r#"false true "green.toml""#);
}

#[test]
fn the_editor_refuses_a_game_file() {
    let outcome = game().run(&["edit", "game/game.toml"]);
    assert!(outcome.status == Some(1) && outcome.stderr.contains("is a game file"));
}
