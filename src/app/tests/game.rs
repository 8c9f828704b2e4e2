//! A folder of levels, played as a game.

use super::*;

/// Walking east meets a message, a key and a pick-up, one each second, and then the goal.
const FIRST: &str = r#"
title = "The first"
[[room]]
name = "first"
message = [{ circle = { at = [4, 0], radius = 1 }, text = "Mind the step" }]
pickup = [{ at = [8, 0], key = "brass" }, { at = [12, 0] }, { at = [0, 9] }]
goal = [{ circle = { at = [16, 0], radius = 1 }, next = "./b.toml" }]
"#;
const LAST: &str = "[[room]]\nname = 'last'\ngoal = [{ circle = { at = [4, 0], radius = 1 } }]";

fn game() -> (Rig, Folder) {
    let folder = Folder::new();
    folder.save("game/a.toml", FIRST);
    folder.save("game/b.toml", LAST);
    let mut rig = Rig::playing(&folder.path("game"));
    rig.frames_a_second = 10.0;
    (rig, folder)
}

#[test]
fn messages_and_what_is_carried_are_shown_until_a_restart() {
    let (mut rig, _folder) = game();
    ["Level 1 of 2", "The first", "Found 0 of 2"].iter().for_each(|words| rig.assert_says(words));
    assert!(!rig.says("Mind the step") && !rig.says("brass"));
    for words in ["Mind the step", "brass", "Found 1 of 2"] {
        rig.hold(Key::D, 1.1);
        rig.assert_says(words);
    }
    assert!(!rig.says("The first"));
    rig.tap(Key::R);
    assert!(rig.says("Found 0 of 2") && !rig.says("brass"));
}

#[test]
fn a_goal_leads_to_the_next_level_and_the_last_one_ends_the_game() {
    let (mut rig, _folder) = game();
    rig.hold(Key::D, 4.0);
    rig.assert_says("Goal reached");
    assert_eq!(rig.room(), "first");
    rig.run_for(1.5);
    assert_eq!(rig.room(), "last");
    assert!(rig.says("Level 2 of 2") && !rig.says("brass"));
    rig.hold(Key::D, 1.0);
    rig.run_for(2.0);
    rig.assert_says("The end");
}

#[test]
fn a_next_level_that_is_broken_is_reported_and_this_one_goes_on() {
    let (mut rig, folder) = game();
    rig.hold(Key::D, 4.0);
    folder.save("game/b.toml", "nonsense");
    rig.run_for(1.5);
    rig.assert_says("b.toml:1:");
    assert_eq!(rig.room(), "first");
}

#[test]
fn saving_the_level_keeps_what_is_carried() {
    let (mut rig, folder) = game();
    rig.hold(Key::D, 3.2);
    folder.save("game/a.toml", &format!("view = 13{FIRST}"));
    reload::until(&mut rig, |rig| rig.scene().view == 13.0);
    ["brass", "Found 1 of 2"].iter().for_each(|words| rig.assert_says(words));
}
