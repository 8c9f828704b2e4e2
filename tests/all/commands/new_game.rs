//! `new game`, and all that its README tells a newcomer to do.

use super::*;

fn new_game() -> Scratch {
    let scratch = Scratch::new();
    run(&scratch, "new game .").succeeds();
    scratch
}

#[test]
fn it_is_clean_whole_and_has_an_id_of_its_own() {
    let scratch = Scratch::new();
    let folders = ["a/Caf\u{e9} Noir!.unflat", "b/Caf\u{e9} Noir!.unflat", "\u{732b}"];
    let ids = folders.map(|folder| {
        scratch.run(&["new", "game", folder]).succeeds();
        assert_eq!(scratch.run(&["check", "--strict", folder]).succeeds().stderr, "");
        let game: toml_edit::DocumentMut =
            scratch.read(&format!("{folder}/game.toml")).parse().unwrap();
        game["game"]["id"].as_str().unwrap().to_owned()
    });
    assert!(ids[0].starts_with("caf-noir-") && ids[0] != ids[1], "{ids:?}");
    for part in ["", "art", "expected", "sounds"] {
        let kept = fs::read_dir(project_file(&format!("src/cli/new/starter-game/{part}"))).unwrap();
        assert_eq!(names(&scratch, &format!("\u{732b}/{part}")).len(), kept.count(), "{part}");
    }
}

#[test]
fn one_file_in_the_way_stops_all_from_being_written() {
    let scratch = Scratch::new();
    scratch.write("mine/sounds/piano.ogg", "my work");
    run(&scratch, "new game mine").fails(1, "--force");
    assert_eq!(names(&scratch, "mine"), ["sounds"]);
    assert_eq!(scratch.read("mine/sounds/piano.ogg"), "my work");
    run(&scratch, "new game mine --force").succeeds();
    run(&scratch, "check mine").succeeds();
}

#[test]
fn its_tests_pass_at_once_and_fail_after_a_change_to_a_picture_or_the_enemy() {
    let scratch = new_game();
    run(&scratch, "test tests.toml").succeeds();
    for (file, from, to, case) in [
        ("1-the-shed.toml", "at = [3.2, -1.8]", "at = [3.2, -3]", "shed"),
        ("2-the-lawn.toml", "speed = 2.5", "speed = 5", "lawn-won"),
    ] {
        scratch.write(file, scratch.read(file).replace(from, to));
        let outcome = run(&scratch, &format!("test tests.toml {case}"));
        assert!(outcome.status == Some(1) && outcome.stdout.contains("FAILED"), "{outcome:?}");
    }
}

#[test]
fn the_spider_catches_a_snail_that_stands_by_it_unless_that_hides() {
    let scratch = new_game();
    for (moves, is_caught) in [("wait 300", true), ("press hide\nwait 300", false)] {
        let line = words("walk 2-the-lawn.toml --at 2,1 --moves -");
        let ticks = scratch.run_with_input(&line, moves).succeeds().json_lines();
        let is_back =
            |tick: &serde_json::Value| tick["actors"][0]["at"] == serde_json::json!([3.4, 1.4]);
        assert_eq!(ticks.iter().any(is_back), is_caught, "{moves}");
    }
}

#[test]
fn the_piano_is_heard_from_the_garden_only_once_the_lever_has_opened_the_door() {
    let scratch = new_game();
    let loudest_at_the_end = |moves: &str| {
        let line = words("record 1-the-shed.toml --moves - -o heard.wav");
        scratch.run_with_input(&line, &format!("{moves}\nwait 300")).succeeds();
        let mut wav = hound::WavReader::open(scratch.path("heard.wav")).unwrap();
        wav.seek(wav.duration() / 2).unwrap();
        wav.samples::<i16>().map(|it| it.unwrap().unsigned_abs()).max().unwrap()
    };
    assert_eq!(loudest_at_the_end("4.3 0.8"), 0);
    assert!(loudest_at_the_end("6.3 0.8\n0 0\n-2 0") > 300);
}
