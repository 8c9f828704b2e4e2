//! Detours: each level can be won, and not in the way that would work on a plane.

use std::fs;

use unflat::{EventKind, Game, World, glam::DVec2};

use crate::support::{Scratch, assert_cases_pass, assert_has_case, project_file};

/// Each level, and moves that go at it as if it were flat or ignore what its space does to one.
const LEVELS: [(&str, &str); 8] = [
    // All three gems, and then straight at the canal, and along it.
    ("1-the-far-bank", "-0.8 -2.4\n-2 4.8\n-3.2 -4.4\n5.7 2\n5 0\n9 24"),
    // One lap shows all that a flat hall could hold.
    (
        "2-once-more-round",
        "0.4 -2.1\n3 0\n0 3\n-1.5 0\n0 0.1\n1.5 -0.1\n0 -3\n-3 0\n0 2.8\n1.5 0\n0 3",
    ),
    // Push the ball as far as it goes, and then try standing on the plate and running for it.
    ("3-push-to-pull", "9 0\n-4.4 0\n-6.75 0\n0 3"),
    // The gem, and on to the goal with no visit to the mirror.
    ("4-the-other-hand", "9.5 -0.4\n5.5 0"),
    // The key as one is, and then small through the funnel.
    ("5-mouse-hole", "-1 3\n0 -3\n22 0"),
    // The ball into its locker, and then straight to the exit.
    (
        "6-excess-baggage",
        "0 3.2\n-1.6 0\n0 -2.55\n-2 0\n0 -1.05\n14.3 0\n-4.7 0\n0 4\n-4.4 0\n0 3.4\n8.2 0",
    ),
    // Straight at the plank, and along it.
    ("7-lean-into-it", "1.75 0.8\n0.1 0.5\n2 4"),
    // At the key, and then at the door.
    ("8-the-way-in-is-out", "-2.9 3\n7.6 0\n0 2.85\n-3 0"),
];

fn start(level: &str) -> Game {
    Game::new(World::load(project_file(&format!("levels/detours/{level}.toml"))).unwrap())
}

fn solution(level: &str) -> String {
    fs::read_to_string(project_file(&format!("levels/detours/{level}.moves"))).unwrap()
}

/// Makes the moves in steps of at most `stride`, and gives the kinds of their events.
fn replay(game: &mut Game, moves: &str, stride: f64) -> Vec<EventKind> {
    let mut kinds = Vec::new();
    for line in moves.lines().filter(|line| !line.starts_with('#')) {
        let (x, y) = line.split_once(' ').unwrap();
        let by = DVec2::new(x.parse().unwrap(), y.parse().unwrap());
        let steps = (by.length() / stride).ceil();
        for _ in 0..steps as u32 {
            game.step(by / steps).unwrap();
            kinds.extend(game.events().iter().map(|event| event.kind));
        }
    }
    kinds
}

#[test]
fn each_solution_wins_in_long_moves_and_at_walking_pace_and_leads_to_the_next_level() {
    for (i, (level, _)) in LEVELS.iter().enumerate() {
        let [long, short] = [1e4, 4.0 / 60.0].map(|stride| {
            let mut game = start(level);
            let events = replay(&mut game, &solution(level), stride);
            assert!(game.goal_reached() && game.crossings() > 0, "{level}: {:?}", game.pose());
            let next = LEVELS.get(i + 1).map(|(next, _)| format!("{next}.toml"));
            assert_eq!(game.next_level(), next.as_deref());
            events
        });
        assert_eq!(long, short, "{level}");
    }
}

#[test]
fn the_plain_way_fails() {
    for (level, naive) in LEVELS {
        let mut game = start(level);
        let events = replay(&mut game, naive, 0.5);
        let was_hindered =
            events.iter().any(|kind| matches!(kind, EventKind::Message | EventKind::Refused));
        assert!(was_hindered && !game.goal_reached(), "{level}: {events:?}");
    }
}

#[test]
fn what_is_said_once_a_door_is_open_is_still_true() {
    let mut said = Vec::new();
    for (level, _) in LEVELS {
        let (mut game, mut is_open) = (start(level), false);
        for line in solution(level).lines().filter(|line| !line.starts_with('#')) {
            replay(&mut game, line, 1e4);
            for event in game.events() {
                is_open |= event.kind == EventKind::DoorOpened;
                let text = event.text.iter().filter(|_| is_open);
                said.extend(text.map(|text| format!("{level}: {text}")));
            }
        }
    }
    said.dedup();
    let rule = "The ball stops at the red buffers, and only ever rolls away from you.";
    let advice = "If the ball gets stuck, R starts the level again.";
    assert_eq!(said, [format!("3-push-to-pull: {rule}"), format!("6-excess-baggage: {advice}")]);
}

#[test]
fn one_trip_through_the_arch_is_not_enough() {
    let mut game = start("7-lean-into-it");
    replay(&mut game, "0 -3.1\n4.2 0\n0 1.6\n-2.4 2.65\n0.1 0.4\n4 5", 0.5);
    let at = game.pose().at();
    assert!(game.crossings() == 2 && at.distance(DVec2::new(-0.3, 3.0)) < 0.6, "{at}");
}

#[test]
fn the_program_finds_the_game_sound_and_reports_its_events() {
    let scratch = Scratch::new();
    let checked = scratch.run(&["check", "--strict", "detours"]).succeeds();
    for name in LEVELS.iter().map(|(level, _)| *level).chain(["game", "garden"]) {
        assert!(checked.stdout.contains(&format!("{name}.toml: ok")), "{name}");
    }

    let moves = solution("2-once-more-round");
    let walked =
        scratch.run_with_input(&["walk", "detours/2-once-more-round", "--moves", "-"], &moves);
    let lines = walked.succeeds().json_lines();
    let events = lines.iter().flat_map(|line| line["events"].as_array().unwrap());
    let told: Vec<_> =
        events.filter(|event| event["kind"] != "message").map(ToString::to_string).collect();
    let expected = [
        r#"{"kind":"key","room":"third","name":"brass"}"#,
        r#"{"kind":"door-opened","room":"first"}"#,
        r#"{"kind":"door-opened","room":"first","name":"clock"}"#,
        r#"{"kind":"goal","room":"first"}"#,
    ];
    assert_eq!(told, expected);
    assert_eq!((&lines[0]["goal"], &lines[lines.len() - 1]["goal"]), (&false.into(), &true.into()));
}

#[test]
fn each_level_looks_as_it_should() {
    LEVELS.iter().for_each(|(level, _)| assert_has_case("detours", level));
    assert_has_case("detours", "garden");
    assert_cases_pass("detours", None);
}

#[test]
fn a_wrong_reference_in_a_game_is_an_error() {
    let door = "[[room.door]]\npoints = [[1, 0], [1, 1]]";
    for (item, words) in [
        (
            format!("{door}\nkey = 'bras'\n[[room.pickup]]\nat = [2, 2]\nkey = 'brass'"),
            "did you mean `brass`",
        ),
        (format!("{door}\nplate = 'step'"), "no plate named `step`"),
        (
            "[[room.goal]]\ncircle = { at = [2, 2], radius = 1 }\nnext = 'b.toml'".into(),
            "`b.toml` is not there",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write("game/a.toml", format!("[[room]]\nname = 'a'\n{item}"));
        scratch.run(&["check", "game"]).fails(1, words);
    }
}
