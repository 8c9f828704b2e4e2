//! What doors shut away is found, and what a play can reach is not.

use super::*;
use crate::Game;

/// A corridor along x, from -1 to `length`, with the player at 0.
fn corridor(length: usize, items: &str) -> String {
    format!(
        "[[room]]\nname = 'a'\n\
         wall = [{{ points = [[-1, -1], [{length}, -1], [{length}, 1], [-1, 1]], closed = true }}]\n{items}"
    )
}

fn door(x: usize, keys: &str) -> String {
    format!("[[room.door]]\nname = 'd{x}'\npoints = [[{x}, -1], [{x}, 1]]\n{keys}\n")
}

fn spot(kind: &str, x: f64, keys: &str) -> String {
    format!("[[room.{kind}]]\nat = [{x}, 0]\n{keys}\n")
}

fn area(kind: &str, x: f64, keys: &str) -> String {
    format!("[[room.{kind}]]\ncircle = {{ at = [{x}, 0], radius = 0.5 }}\n{keys}\n")
}

/// Asserts which things are said to lie behind which doors. If none, walking right must win.
#[track_caller]
fn assert_shut(items: &[&str], expected: &[(&str, &str)]) {
    let level = corridor(20, &items.concat());
    let words = expected.iter().map(|(what, door)| format!("{what} lies behind the door `{door}`"));
    let words = Vec::from_iter(words);
    assert_warns(&level, &Vec::from_iter(words.iter().map(|it| ("unreachable", &it[..]))));
    if expected.is_empty() {
        assert_won(&level);
    }
}

#[track_caller]
fn assert_won(level: &str) {
    let mut game = Game::new(World::parse(level).unwrap());
    game.step(DVec2::new(20.0, 0.0)).unwrap();
    assert!(game.goal_reached());
}

#[test]
fn a_key_behind_its_own_door() {
    let level = "[[room]]
        name = 'room'
        wall = [
          { points = [[-6, -4], [6, -4], [6, 4], [-6, 4]], closed = true },
          { points = [[-3, 4], [-3, 1]] },
          { points = [[-3, -4], [-3, -1]] },
        ]
        door = [{ points = [[-3, 1], [-3, -1]], key = 'key' }]
        pickup = [{ at = [-4, -1], key = 'key' }]
        goal = [{ circle = { at = [-5, 2], radius = 0.5 } }]";
    let door = "lies behind the door at [-3, 0] in `room`, which never opens";
    let [key, goal] = ["key", "goal"].map(|what| format!("this {what} {door}"));
    assert_warns(level, &[("unreachable", &key), ("unreachable", &goal)]);
    assert_warns(&level.replace("[-4, -1], key", "[-2, -1], key"), &[]);
    assert_warns(&level.replace("[-3, -4], [-3, -1]", "[-3, -3], [-3, -1]"), &[]);
    let glass = level.replace("1]] },", "1]], kind = 'glass' },");
    assert_eq!(found(&glass), found(level), "what is seen is not thereby reached");
    assert_warns(&glass.replace("glass", "curtain"), &[]);
}

#[test]
fn doors_open_as_their_keys_and_plates_are_reached() {
    let (goal, key) =
        (&area("goal", 15.0, ""), |x, name| spot("pickup", x, &format!("key = '{name}'")));
    let doors = &(door(4, "key = 'a'") + &door(8, "key = 'b'"));
    assert_shut(&[doors, &key(2.0, "a"), &key(6.0, "b"), &key(18.0, "a"), goal], &[]);
    let both = [("key", "d4"), ("goal", "d4")];
    assert_shut(&[doors, &key(2.0, "b"), &key(10.0, "a"), goal], &both);
    assert_shut(&[doors, &key(2.0, "a"), &key(10.0, "b"), goal], &[("key", "d8"), ("goal", "d8")]);

    let (door, plate) = (&door(4, "key = 'a'\nplate = 'p'"), |x| area("plate", x, "name = 'p'"));
    assert_shut(&[door, &key(2.0, "a"), &plate(3.5), goal], &[]);
    assert_shut(&[door, &key(6.0, "a"), &plate(3.5), goal], &both);
    let shut = [("plate", "d4"), ("goal", "d4")];
    assert_shut(&[door, &key(2.0, "a"), &plate(3.5), &plate(4.5), goal], &shut);
}

#[test]
fn what_reaches_past_a_door_or_starts_pressed_is_no_fault() {
    let (goal, by_plate) = (&area("goal", 7.0, ""), &door(4, "plate = 'p'"));
    assert_shut(&[by_plate, &area("plate", 4.1, "name = 'p'"), goal], &[]);
    let far = &area("plate", 12.0, "name = 'p'");
    assert_shut(&[by_plate, far, &spot("ball", 12.0, ""), goal], &[]);
    let idle = &spot("ball", 13.0, "");
    assert_shut(&[by_plate, far, idle, goal], &[("plate", "d4"), ("goal", "d4")]);
}

#[test]
fn only_pickups_that_a_goal_needs_are_missed() {
    let locked = &(door(8, "key = 'a'") + &spot("pickup", 10.0, "key = 'a'"));
    let coins = &(spot("pickup", 2.0, "") + &spot("pickup", 12.0, ""));
    let goal = |count| area("goal", 6.0, &format!("pickups = {count}"));
    assert_shut(&[locked, coins, &goal(1)], &[("key", "d8")]);
    assert_shut(&[locked, coins, &goal(2)], &[("key", "d8"), ("needs,", "d8")]);
}

#[test]
fn a_door_on_a_portal_shuts_it_from_either_room() {
    let door = |x| format!("door = [{{ points = [[{x}, -1], [{x}, 1]], key = 'k' }}]\n");
    let key = |x| format!("pickup = [{{ at = [{x}, 0], key = 'k' }}]\n");
    let goal = "goal = [{ points = [[5, -4], [9, -4], [9, 4], [5, 4]] }]\n";
    for (near, far) in [(door(0), String::new()), (String::new(), door(5))] {
        let shut = doorway(&near, &(far.clone() + &key(7) + goal), "");
        assert_warns(&shut, &[("unreachable", "this key"), ("unreachable", "this goal")]);
        let open = doorway(&(near + &key(-1)), &(far + goal), "");
        assert_warns(&open, &[]);
        assert_won(&open);
    }
}

#[test]
fn thousands_of_doors_open_one_after_another() {
    let cell = |i: usize| {
        let key = format!("key = 'k{i}'");
        spot("pickup", 2.0 * i as f64 + 1.0, &key) + &door(2 * i + 2, &key)
    };
    let level =
        corridor(10_004, &(String::from_iter((0..5000).map(cell)) + &area("goal", 10_002.0, "")));
    assert_warns(&level, &[]);
    let found = found(&level.replace("at = [9997, 0]", "at = [9999, 0]"));
    assert!(found.len() == 3 && found.iter().all(|it| it.contains("`d9998`")), "{found:?}");
}
