use serde_json::{Value, json};

use super::*;

fn info(scratch: &Scratch, level: &str) -> Value {
    serde_json::from_str(&scratch.run(&["info", level, "--json"]).succeeds().stdout).unwrap()
}

fn lesson(name: &str) -> String {
    project_file(&format!("tests/lessons/{name}.toml")).display().to_string()
}

/// To two decimals, from the least.
fn angles(info: &Value) -> Vec<f64> {
    let angle = |point: &Value| (point["angle"].as_f64().unwrap() * 100.0).round() / 100.0;
    let mut angles = Vec::from_iter(info["cone_points"].as_array().unwrap().iter().map(angle));
    angles.sort_by(f64::total_cmp);
    angles
}

#[test]
fn every_row_of_the_manuals_table_of_surfaces_is_right() {
    let (scratch, page) = (Scratch::new(), fs::read_to_string(project_file("docs/geometry.md")));
    let page = page.unwrap().replace('−', "-");
    let table = page.lines().skip_while(|line| !line.starts_with("| level | pieces |")).skip(2);
    let rows = Vec::from_iter(table.take_while(|line| line.starts_with('|')));
    assert!(rows.len() >= 8);
    for row in rows {
        let cells = Vec::from_iter(row.split('|').map(str::trim));
        let [_, level, _, gluing, cones, euler, orientable, _] = cells[..] else { panic!("{row}") };
        let info = info(&scratch, level.trim_matches('`'));
        let cones = cones.trim_end_matches('°').split_once(" of ");
        let cones =
            cones.map(|(count, angle)| vec![angle.parse::<f64>().unwrap(); count.parse().unwrap()]);
        assert_eq!(angles(&info), cones.unwrap_or_default(), "{row}");
        assert_eq!(info["euler"].to_string(), euler, "{row}");
        assert_eq!(info["orientable"], orientable == "yes", "{row}");
        assert_eq!(info["closed"], !gluing.contains("wall"), "{row}");
    }
}

#[test]
fn genus_counts_handles_or_cross_caps() {
    let scratch = Scratch::new();
    for (level, genus, one_sided, borders) in [
        ("cube", 0, false, 0),
        ("cone", 0, false, 1),
        ("genus-two", 2, false, 0),
        ("klein-bottle", 2, true, 0),
        ("mobius-strip", 1, true, 1),
        ("hall-of-mirrors", 0, false, 1),
    ] {
        let info = info(&scratch, level);
        let got = json!([info["genus"], info["one_sided"], info["borders"]]);
        assert_eq!(got, json!([genus, one_sided, borders]), "{level}");
    }
}

#[test]
fn a_teachers_own_surfaces_have_their_known_values() {
    let scratch = Scratch::new();
    let radius = 2.1266270208801f64.hypot(1.545084971874737);
    let pentagon = 2.5 * radius * radius * 72f64.to_radians().sin();
    for (name, euler, area, cones) in [
        ("tetra", 2, 12.0 * 5.196, vec![180.0; 4]),
        ("dodeca", 2, 12.0 * pentagon, vec![324.0; 20]),
        ("three-squares", -2, 48.0, vec![1080.0]),
        ("billiard", 1, 24.0, vec![36.87, 53.13, 90.0]),
    ] {
        let info = info(&scratch, &lesson(name));
        assert_eq!((&info["euler"], angles(&info)), (&json!(euler), cones), "{name}");
        assert!((info["area"].as_f64().unwrap() - area).abs() < 1e-9, "{name}: {info}");
        assert_eq!(info["closed"], true);
        assert_eq!(info["orientable"], name != "billiard");
        assert_eq!(info["cone_points"][0]["between_mirrors"], name == "billiard");
    }
}

#[test]
fn what_has_no_meaning_is_null_and_the_text_says_why() {
    let scratch = two_rooms();
    scratch.write("one-way.toml", TWO_ROOMS.replace("shift =", "one_way = true, shift ="));
    for (level, null, why) in [
        ("two.toml", &["area"][..], "none: it is endless"),
        ("room-in-itself", &["area"], "none: a loop changes your size"),
        ("one-way.toml", &["euler", "orientable", "genus", "borders"], "cannot be gone back"),
    ] {
        let (info, text) = (info(&scratch, level), run(&scratch, &format!("info {level}")));
        assert!(null.iter().all(|key| info.get(key) == Some(&Value::Null)), "{info}");
        assert!(text.succeeds().stdout.contains(why), "{level}");
    }
}

#[test]
fn the_manual_shows_what_is_printed() {
    let page = fs::read_to_string(project_file("docs/geometry.md")).unwrap();
    for line in ["info projective-plane", "info cone --json"] {
        let printed = run(&Scratch::new(), line).succeeds().stdout;
        assert!(page.contains(&printed), "{printed}");
    }
}

#[test]
fn the_starts_flags_choose_the_part_that_is_measured_and_its_units() {
    let scratch = Scratch::new();
    let room = |name: &str, side: u32| {
        let points = [[0, 0], [side, 0], [side, side], [0, side]];
        format!("[[room]]\nname = '{name}'\nwall = [{{ points = {points:?}, closed = true }}]\n")
    };
    scratch
        .write("a.toml", format!("player = {{ at = [1, 1] }}\n{}{}", room("a", 2), room("b", 3)));
    for (flags, area) in [
        ("", json!(4.0)),
        (" --room b", json!(9.0)),
        (" --room b --frame 2,0,0,1", json!(18.0)),
        (" --at -1,-1", Value::Null),
    ] {
        let printed = run(&scratch, &format!("info a.toml --json{flags}")).succeeds().json_lines();
        assert_eq!(printed[0]["area"], area, "{flags}");
    }
    run(&scratch, "info a.toml --room c").fails(1, "no room named `c`");
}
