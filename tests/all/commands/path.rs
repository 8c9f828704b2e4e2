use serde_json::{Value, json};

use super::*;

/// A wall with a gap of 0.4, and a shut pen.
const YARD: &str = "
[[room]]
name = 'yard'
wall = [
  { points = [[3, 0.2], [3, 4]] },
  { points = [[3, -9], [3, -0.2]] },
  { points = [[-6, -1], [-4, -1], [-4, 1], [-6, 1]], closed = true },
]";

fn yard() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("yard.toml", YARD);
    scratch
}

fn path(scratch: &Scratch, arguments: &str) -> Value {
    run(scratch, &format!("path {arguments}")).succeeds().json_lines().remove(0)
}

#[track_caller]
fn assert_length(path: &Value, length: f64) {
    let error = (path["length"].as_f64().unwrap() - length).abs();
    assert!(error < 1e-7 && path["shortest"] == true, "{path}");
}

#[test]
fn it_prints_the_length_and_the_moves_or_null() {
    let scratch = yard();
    let straight = json!({ "length": 5.0, "shortest": true, "moves": [[-3.0, -4.0]] });
    assert_eq!(path(&scratch, "yard.toml --to -3,-4"), straight);
    let none = json!({ "length": null, "shortest": false, "moves": [] });
    assert_eq!(path(&scratch, "yard.toml --to -5,0"), none);
    assert_length(&path(&scratch, "yard.toml --at -3,0 --frame 2,0,0,2 --to 6,0"), 18.0);
}

#[test]
fn opposite_corners_of_a_box_are_the_root_of_8_apart() {
    let scratch = Scratch::new();
    run(&scratch, "new surface box 1x1x2 -o box.toml").succeeds();
    let path = path(&scratch, "box.toml --room front --at 0,0 --to-room right --to 1,2");
    assert_length(&path, 8f64.sqrt());
    assert_eq!(path["moves"].as_array().unwrap().len(), 1, "{path}");
    let same = run(&scratch, "path box.toml --at 1,2 --to-room right --to 0,2").succeeds();
    assert_eq!(same.json_lines(), [json!({ "length": 0.0, "shortest": true, "moves": [] })]);
}

#[test]
fn any_two_vertices_of_an_icosahedron_are_joined_by_one_straight_move() {
    let scratch = Scratch::new();
    run(&scratch, "new surface icosahedron -o solid.toml").succeeds();
    let info = run(&scratch, "info solid.toml --json").succeeds().json_lines().remove(0);
    let typed =
        |it: &Value| format!("{} {} {}", it["room"].as_str().unwrap(), it["at"][0], it["at"][1]);
    let points = Vec::from_iter(info["cone_points"].as_array().unwrap().iter().map(typed));
    let queries =
        points.iter().flat_map(|from| points.iter().map(move |to| format!("{from} {to}\n")));
    let paths =
        scratch.run_with_input(&words("path solid.toml --queries -"), &String::from_iter(queries));
    let mut counts = [0; 8];
    for path in paths.succeeds().json_lines() {
        let square = path["length"].as_f64().unwrap().powi(2).round();
        assert_length(&path, square.sqrt());
        assert!(path["moves"].as_array().unwrap().len() <= 1, "{path}");
        counts[square as usize] += 1;
    }
    assert_eq!(counts, [12, 60, 0, 60, 0, 0, 0, 12]);
}

#[test]
fn each_corner_of_a_sharp_face_is_a_start_and_a_goal() {
    let scratch = Scratch::new();
    scratch.run(&["new", "surface", "billiard", "0,0 40,0 0,9", "-o", "table.toml"]).succeeds();
    for (from, to, length) in [("0,0", "40,0", 40.0), ("40,0", "0,9", 41.0), ("0,9", "0,0", 9.0)] {
        assert_length(&path(&scratch, &format!("table.toml --at {from} --to {to}")), length);
    }
    let outside = run(&scratch, "path table.toml --to 40.00001,0").succeeds();
    assert!(outside.json_lines()[0]["length"].is_null());
    assert!(outside.stderr.contains("goal is outside") && outside.stderr.contains("exactly 40,0"));
}

#[test]
fn a_goal_on_a_wall_is_come_to_from_either_side() {
    let scratch = yard();
    assert_length(&path(&scratch, "yard.toml --to -4,0"), 4.0);
    assert_length(&path(&scratch, "yard.toml --at -5,0 --to -4,0"), 1.0);
    assert_length(&path(&scratch, "yard.toml --at -5,0 --to -6,1"), 2f64.sqrt());
}

#[test]
fn walk_takes_a_player_of_the_radius_to_the_goal() {
    let scratch = yard();
    assert_length(&path(&scratch, "yard.toml --to 6,0 --radius 0.2"), 6.0);
    let path = path(&scratch, "yard.toml --to 6,0 --radius 0.25");
    assert!((10.47..10.49).contains(&path["length"].as_f64().unwrap()), "{path}");
    let moves = run(&scratch, "path yard.toml --to 6,0 --radius 0.25 --as-moves").succeeds().stdout;
    let walk = scratch.run_with_input(&words("walk yard.toml --moves -"), &moves);
    let at = walk.succeeds().json_lines().pop().unwrap()["at"].take();
    assert!((at[0].as_f64().unwrap() - 6.0).hypot(at[1].as_f64().unwrap()) < 1e-9, "{at}");
}

#[test]
fn each_query_gets_a_line_with_its_time() {
    let scratch = yard();
    scratch.write(
        "queries",
        "\u{feff}# two forms\r\n0 0\t-3 -4\r\n\r\nyard 0 4 yard 6 4 # over the end\r\n0 0 -5 0",
    );
    let lines = run(&scratch, "path yard.toml --queries queries").succeeds().json_lines();
    let [first, second, third] = &lines[..] else { panic!("{lines:?}") };
    assert_length(first, 5.0);
    assert_length(second, 6.0);
    assert!(third["length"].is_null() && lines.iter().all(|line| line["micros"].is_f64()));
}

#[test]
fn a_faulty_query_is_named_with_its_place_before_any_search() {
    let scratch = yard();
    for (line, place, cause) in [
        ("0 0 1", "2:1", "expected 4 or 6 words, found 3"),
        ("0 0 1 1 1.41", "2:1", "found 5"),
        ("yard 0 0 yrad 1 1", "2:10", "did you mean `yard`"),
        ("0 0 1,5 1", "2:5", "decimal comma"),
        ("0 0 1 nan", "2:7", "finite"),
        ("0 0 2e6 1", "2:5", "coordinate limit"),
    ] {
        let outcome = scratch
            .run_with_input(&words("path yard.toml --queries -"), &format!("0 0 1 1\n{line}"));
        let outcome = outcome.fails(1, cause);
        assert!(
            outcome.stderr.contains(&format!("<stdin>:{place}")) && outcome.stdout.is_empty(),
            "{line}"
        );
    }
}

#[test]
fn faulty_flags_are_refused() {
    let scratch = yard();
    for (flags, status, cause) in [
        ("", 2, "--to"),
        ("--to 1,1 --queries -", 2, "cannot be used with"),
        ("--queries - --frame 2,0,0,2", 2, "cannot be used with"),
        ("--to 1,1 --radius -1", 2, "from 0"),
        ("--to 1,1 --to-room attic", 1, "no room named `attic`"),
        ("--to 1e7,1", 1, "coordinate limit"),
        ("--to -5,0 --as-moves", 1, "no way"),
    ] {
        run(&scratch, format!("path yard.toml {flags}").trim()).fails(status, cause);
    }
}
