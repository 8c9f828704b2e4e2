//! Levels open whole, and walks end where they did.

use std::fs;

use serde_json::Value;
use unflat::World;

use super::{
    Folder, STRAYS, assert_picture, assert_rows, color_at, data, is_like, reference, shows, strays,
};

#[test]
fn levels_open_whole() {
    let folder = Folder::new();
    for name in ["scenery", "links", "warned"] {
        folder.run(&format!("check levels/{name}.toml"));
        assert_picture(name, &folder.render(&format!("levels/{name}.toml --look flat")));
    }
}

#[test]
fn a_level_opens_however_it_was_saved() {
    let folder = Folder::new();
    for name in ["plain", "respelt", "bom", "crlf", "utf-16le", "utf-16be"] {
        println!("{name}");
        folder.run(&format!("check saved/{name}.toml"));
        assert_picture("saved", &folder.render(&format!("saved/{name}.toml --look flat")));
        assert_walk(&folder, &format!("saved/{name}.toml"), "torus");
    }
}

#[test]
fn a_game_opens_whole() {
    let folder = Folder::new();
    folder.run("check game");
    let yard = folder.render("game --look flat");
    let vault = folder.render("game/10-vault.toml --look flat");
    for (name, picture, objects) in [
        ("yard", &yard, [-5.5, -4.0, -2.5, 1.5, 3.0]),
        ("vault", &vault, [-2.5, -1.0, 1.0, 3.0, 4.5]),
    ] {
        // The objects lie in the middle rows. They must show, but in any style.
        assert_rows(name, picture, |row| !(70..110).contains(&row));
        for x in objects {
            let color = color_at(picture, 12.0, [x, 0.0]);
            assert!(!is_like(&color, [0x50, 0x70, 0x50]), "nothing is at {x} in the {name}");
        }
    }
    let (balls, pickups) =
        ([[0xe8, 0x70, 0x3a], [0, 255, 255]], [[255, 0xd2, 0x4a], [255, 165, 0]]);
    for color in balls.into_iter().chain(pickups) {
        assert!(shows(&yard, color), "{color:?}");
    }
}

#[test]
fn the_comparison_notices_a_small_loss() {
    let folder = Folder::new();
    let level = fs::read_to_string(data("levels/scenery.toml")).unwrap();
    for (whole, damaged) in [("Lé", "L"), ("layer = -2", "layer = 2"), ("#d04030", "#d04034")] {
        folder.write("levels/damaged.toml", &level.replace(whole, damaged));
        let picture = folder.render("levels/damaged.toml --look flat");
        assert!(strays(&picture, &reference("scenery"), |_| true) > STRAYS, "{damaged}");
    }
}

#[test]
fn each_warning_has_its_name_and_can_be_allowed() {
    let level = fs::read_to_string(data("levels/warned.toml")).unwrap();
    for kind in ["cone-point", "gap", "start", "unreachable", "floor-mismatch"] {
        let warns = |text: &str| {
            let warnings: Vec<String> = World::parse(text).unwrap().warnings();
            warnings.iter().any(|line| line.starts_with(&format!("{kind}: ")))
        };
        assert!(warns(&level) && !warns(&format!("allow = ['{kind}']\n{level}")), "{kind}");
    }
}

#[test]
fn walks_end_where_they_did() {
    let folder = Folder::new();
    assert_walk(&folder, "levels/links.toml", "links");
    assert_walk(&folder, "levels/scenery.toml", "slide");
    assert_walk(&folder, "game", "yard");
    assert_walk(&folder, "game/10-vault.toml", "vault");
}

fn assert_walk(folder: &Folder, level: &str, name: &str) {
    const KINDS: &str =
        "pickup key door-opened door-closed plate-pressed plate-released message refused goal";
    let output = folder.run(&format!("walk {level} --moves walks/{name}.moves"));
    let expected = fs::read_to_string(data(&format!("walks/{name}.jsonl"))).unwrap();
    assert_eq!(output.lines().count(), expected.lines().count(), "{name}");

    // A file with no tolerances need not be UTF-8.
    let moves = fs::read_to_string(data(&format!("walks/{name}.moves"))).unwrap_or_default();
    let (mut moves, mut within) = (moves.lines(), 1e-9);
    for (line, expected_line) in output.lines().zip(expected.lines()) {
        for comment in moves.by_ref().take_while(|line| line.starts_with('#')) {
            within = comment.strip_prefix("# within ").map_or(within, |n| n.parse().unwrap());
        }
        let [mut actual, expected] = [line, expected_line].map(|l| l.parse::<Value>().unwrap());
        let events = actual["events"].as_array_mut().unwrap();
        events.retain(|event| KINDS.split(' ').any(|kind| event["kind"] == kind));
        for (key, value) in expected.as_object().unwrap() {
            let holds = holds(&actual[key], value, if key == "at" { within } else { 1e-9 });
            assert!(holds, "`{key}` in {level}:\n   now {line}\nbefore {expected_line}");
        }
    }
}

/// Whether `actual` says all that `expected` does. The words of a refusal are free.
fn holds(actual: &Value, expected: &Value, within: f64) -> bool {
    match (actual, expected) {
        (Value::Number(a), Value::Number(b)) if b.is_f64() => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= within
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| holds(a, b, within))
        }
        (_, Value::Object(fields)) => fields.iter().all(|(key, value)| match key.as_str() {
            "text" if expected["kind"] == "refused" => actual[key].is_string(),
            _ => holds(&actual[key], value, within),
        }),
        _ => actual == expected,
    }
}
