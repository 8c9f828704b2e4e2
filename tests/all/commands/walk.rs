use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use super::*;

fn walk(scratch: &Scratch, flags: &str, moves: &str) -> Outcome {
    scratch.run_with_input(&words(&format!("walk two.toml --moves - {flags}")), moves)
}

#[test]
fn a_line_of_json_follows_each_move() {
    let outcome = walk(&two_rooms(), "", "1 0 # a comment\r\n\r\n3 -2").succeeds();
    let [first, second] = &outcome.json_lines()[..] else { panic!("{}", outcome.stdout) };
    let wanted = json!({
        "room": "red", "at": [1.0, 0.0], "frame": [[1.0, 0.0], [0.0, 1.0]], "crossings": 0,
        "events": [], "goal": false, "tick": 1, "actors": [],
    });
    assert_eq!(first, &wanted);
    assert_eq!([&second["room"], &second["crossings"]], [&json!("blue"), &json!(1)]);
    assert_eq!(second["frame"], json!([[2.0, 0.0], [0.0, 2.0]]));
    assert_eq!(outcome.stderr, "");
}

#[test]
fn the_frame_is_read_and_written_in_rows() {
    let outcome = walk(&two_rooms(), "--frame 1,2,0,-1 --at -8,0", "0 1").succeeds();
    let line = &outcome.json_lines()[0];
    assert_eq!(line["frame"], json!([[1.0, 2.0], [0.0, -1.0]]));
    assert_eq!(line["at"], json!([-6.0, -1.0]));
}

#[test]
fn a_program_can_wait_for_each_answer_before_its_next_move() {
    let scratch = two_rooms();
    let mut command = scratch.command(&words("walk two.toml --moves -"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for y in [1.0, 2.0, 3.0] {
        writeln!(input, "0 1").unwrap();
        let answer: Value = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        assert_eq!(answer["at"][1], y);
    }
    writeln!(input, "0 up").unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("<stdin>:4:3"));
}

#[test]
#[cfg(unix)]
fn no_moves_give_no_lines() {
    for moves in ["-", "/dev/null"] {
        let outcome = run(&two_rooms(), &format!("walk two.toml --moves {moves}")).succeeds();
        assert_eq!(outcome.stdout + &outcome.stderr, "");
    }
}

#[test]
fn a_faulty_file_of_moves_makes_no_move() {
    let scratch = two_rooms();
    for (fault, words) in [("1 nan", "finite"), ("1", "two numbers"), ("10001 0", "10,000")] {
        scratch.write("moves", format!("1 0\n{fault}\n"));
        let outcome = run(&scratch, "walk two.toml --moves moves");
        assert_eq!(outcome.fails(1, "moves:2:").fails(1, words).stdout, "");
    }
}

#[test]
fn a_move_that_crosses_too_often_ends_with_a_warning() {
    let scratch = Scratch::new();
    scratch.write("two.toml", THIN_LOOP);
    let outcome = walk(&scratch, "", "0 0\n2000 0").succeeds();
    assert_eq!(outcome.json_lines()[1]["crossings"], 100_000);
    assert!(outcome.stderr.starts_with("warning: move 2 was cut short"), "{}", outcome.stderr);
}

#[test]
fn events_and_the_goal_are_reported() {
    let scratch = Scratch::new();
    scratch.write(
        "two.toml",
        r#"
        [[room]]
        name = "hall"
        message = [{ circle = { at = [2, 0], radius = 0.5 }, text = "Say \"hi\"\nthen go" }]
        pickup = [{ at = [4, 0], key = "brass" }]
        door = [{ name = "front", points = [[6, -9], [6, 9]], key = "brass" }]
        goal = [{ circle = { at = [8, 0], radius = 0.5 } }]
        "#,
    );
    let lines = walk(&scratch, "", "3 0\n7 0\n1 0").succeeds().json_lines();
    let events = json!([
        [{ "kind": "message", "room": "hall", "text": "Say \"hi\"\nthen go" }],
        [
            { "kind": "key", "room": "hall", "name": "brass" },
            { "kind": "door-opened", "room": "hall", "name": "front" },
            { "kind": "goal", "room": "hall" },
        ],
        [],
    ]);
    let column = |key: &str| lines.iter().map(|line| line[key].clone()).collect::<Value>();
    assert_eq!([column("events"), column("goal")], [events, json!([false, true, true])]);
}
