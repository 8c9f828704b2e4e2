//! The built-in levels: each has a reference picture, no warnings, and a walk that proves its trick.
//! The levels of a game have their pictures and walks in `puzzles`.

mod illusions;
mod questions;
mod surfaces;
mod walk;

use std::fs;

use crate::support::{Scratch, assert_cases_pass, assert_has_case, project_file};

/// Makes the test of each level. Its walk is the function of the same name.
macro_rules! gallery {
    ($($kind:ident: $($level:ident),+;)+) => {
        const TESTED: &[&str] = &[$($(stringify!($level)),+),+];
        $($(mod $level {
            #[test]
            fn does_its_trick() {
                super::$kind::$level(super::walk::Level(&stringify!($level).replace('_', "-")));
            }
        })+)+
    };
}

gallery! {
    illusions: long_tunnel, short_tunnel, three_rooms, six_rooms, pillar, scaling_tunnel,
        rewired_flat, hut, shear_corridor, hall_of_mirrors, room_in_itself;
    surfaces: torus, klein_bottle, klein_pool, mobius_strip, projective_plane, cube, cone, genus_two,
        five_squares;
    questions: spider_and_fly, dodecahedron, tokarsky;
}

/// The levels that must have cone points: how many, and the degrees round them. No other level may
/// allow a warning.
const CONE_POINTS: [(&str, usize, &[u32]); 8] = [
    ("cone", 1, &[72]),
    ("cube", 8, &[270]),
    ("dodecahedron", 20, &[324]),
    ("five-squares", 8, &[450]),
    ("genus-two", 1, &[1080]),
    ("projective-plane", 2, &[180]),
    ("spider-and-fly", 8, &[270]),
    ("tokarsky", 14, &[135, 225, 270]),
];
const ALLOWANCE: &str = "\nallow = [\"cone-point\"]\n";

/// The names that `unflat list` prints: levels, and folders of them that are games.
fn listed() -> Vec<String> {
    let list = Scratch::new().run(&["list"]).succeeds().stdout;
    list.lines().map(|line| line.split(' ').next().unwrap().to_owned()).collect()
}

fn is_game(name: &str) -> bool {
    project_file(&format!("levels/{name}")).is_dir()
}

fn source(level: &str) -> String {
    fs::read_to_string(project_file(&format!("levels/{level}.toml"))).expect(level)
}

#[test]
fn no_level_is_left_untested() {
    let mut levels = listed();
    levels.retain(|name| !is_game(name));
    levels.sort();
    let mut tested: Vec<_> = TESTED.iter().map(|level| level.replace('_', "-")).collect();
    tested.sort();
    assert_eq!(levels, tested, "each built-in level needs a walk and an entry in `gallery!`");
}

#[test]
fn every_level_matches_its_picture() {
    listed().iter().filter(|name| !is_game(name)).for_each(|it| assert_has_case("gallery", it));
    assert_cases_pass("gallery", None);
}

#[test]
fn no_level_has_a_warning() {
    for level in listed() {
        let outcome = Scratch::new().run(&["check", &level]).succeeds();
        let report = outcome.stdout + &outcome.stderr;
        assert!(
            !report.is_empty() && report.lines().all(|line| line.ends_with(": ok")),
            "{report}"
        );
    }
}

#[test]
fn only_the_surfaces_with_cone_points_allow_a_warning() {
    for level in listed().iter().filter(|name| !is_game(name)) {
        let has_cone_points = CONE_POINTS.iter().any(|(name, ..)| name == level);
        let source = source(level);
        assert_eq!(source.contains(ALLOWANCE), has_cone_points, "{level}");
        assert_eq!(source.contains("\nallow"), has_cone_points, "{level}");
    }
}

#[test]
fn the_cone_points_have_their_angles() {
    let scratch = Scratch::new();
    for folder in ["art", "scripts"] {
        for file in fs::read_dir(project_file("levels").join(folder)).unwrap().map(Result::unwrap) {
            let name = format!("{folder}/{}", file.file_name().display());
            scratch.write(&name, fs::read(file.path()).unwrap());
        }
    }
    for (level, count, degrees) in CONE_POINTS {
        scratch.write("strict.toml", source(level).replace(ALLOWANCE, "\n"));
        let outcome = scratch.run(&["check", "strict.toml"]).succeeds();
        let report = outcome.stdout + &outcome.stderr;
        let warnings: Vec<_> = report.lines().filter(|line| line.starts_with("warning")).collect();
        let notes =
            report.lines().filter_map(|line| line.split_once("note: ")?.1.split_once(" more"));
        let others: usize = notes.map(|(count, _)| count.parse::<usize>().unwrap()).sum();
        assert_eq!(warnings.len() + others, count, "{level}: {report}");
        let has_angle = |it: &&str| degrees.iter().any(|angle| it.contains(&format!(" {angle}°")));
        assert!(warnings.iter().all(has_angle), "{level}: {report}");
    }
}

#[test]
fn every_level_is_described_in_the_menu_and_the_docs() {
    let page = fs::read_to_string(project_file("docs/gallery.md")).unwrap();
    for level in listed() {
        assert!(page.contains(&format!("`{level}`")), "docs/gallery.md leaves out {level}");
        if !is_game(&level) {
            let source = source(&level);
            assert!(
                source.contains("\ntitle = ") && source.contains("\ndescription = "),
                "{level}"
            );
            let picture = format!("pictures/gallery/{level}.png");
            assert!(page.contains(&picture) && project_file("docs").join(&picture).is_file());
        }
    }
}

#[test]
fn the_fish_swim_and_stay_in_their_ponds() {
    let ponds = [
        ("torus", [0.0, 0.0], 0.0..4.25),
        ("long-tunnel", [7.2, 0.0], 0.0..1.5),
        ("hall-of-mirrors", [3.0, 0.0], 0.5..1.1),
        ("cone", [0.0, 0.0], 3.1..5.0),
    ];
    for (level, [x, y], reach) in ponds {
        let walk = Scratch::new().run_with_input(&["walk", level, "--moves", "-"], "wait 3600");
        let lines = walk.succeeds().json_lines();
        let place = |line: &serde_json::Value, fish: usize| {
            [0, 1].map(|axis| line["actors"][fish]["at"][axis].as_f64().unwrap())
        };
        for fish in 0..lines[0]["actors"].as_array().unwrap().len().max(1) {
            assert_ne!(place(&lines[3598], fish), place(&lines[3599], fish), "{level}");
            for at in lines.iter().map(|line| place(line, fish)) {
                assert!(reach.contains(&(at[0] - x).hypot(at[1] - y)), "{level}: {at:?}");
            }
        }
    }
}
