//! Sounds, sparks and flashes, as a game cues them.

use glam::dvec2;

use super::{one_room, play, scripted, wait};
use crate::game::Game;

/// Takes the cues, each as its file and, if it has one, its place.
fn cues(game: &mut Game) -> Vec<String> {
    let said = |cue: crate::game::effects::Cue| match cue.from {
        Some(pose) => format!("{:?} {}", cue.clip, pose.at),
        None => format!("{:?}", cue.clip),
    };
    game.effects.cues.drain(..).map(said).collect()
}

#[test]
fn events_sound_once_and_what_is_so_at_the_start_does_not() {
    let mut game = play(&one_room(
        "pickup = [{ at = [1, 0], key = 'k' }]
         ball = [{ at = [0, 5] }]
         plate = [{ name = 'p', circle = { at = [0, 5], radius = 1 } }]
         door = [{ points = [[4, -1], [4, 1]], key = 'k' }, { points = [[7, 3], [7, 5]], plate = 'p' },
                 { points = [[0, -4], [2, -4]], name = 'own' }]
         goal = [{ circle = { at = [6, 0], radius = 1 } }]",
    ));
    wait(&mut game, 1);
    assert!(cues(&mut game).is_empty() && game.is_still());
    game.tick(dvec2(1.0, 0.0)).unwrap();
    assert_eq!(cues(&mut game), ["key.ogg", "door-opened.ogg [4, 0]"]);
    assert!(!game.is_still(), "its sparks fly");
    wait(&mut game, 60);
    assert!(cues(&mut game).is_empty() && game.is_still());
    game.set_door("own", Some(true)).unwrap();
    game.tick(dvec2(5.0, 0.0)).unwrap();
    assert_eq!(cues(&mut game), ["door-opened.ogg [1, -4]", "goal.ogg"]);
}

#[test]
fn a_hit_outlasts_the_restart_that_it_causes() {
    let mut game = play(&one_room("actor = [{ at = [1, 0], solid = false, script = 'hazard' }]"));
    game.tick(dvec2(0.8, 0.0)).unwrap();
    assert_eq!(game.pose(), game.world().start());
    assert!(game.effects.flash.is_some() && game.effects.bursts.len() == 1);
    assert_eq!(cues(&mut game), ["hit.ogg"]);
    game.restart();
    assert!(game.effects.flash.is_none() && game.effects.bursts.is_empty());
}

#[test]
fn a_flood_of_effects_keeps_only_the_latest() {
    let script = "fn tick() { for i in 0..500 { play(\"pop\", place(\"a\", [i, 0])); burst(me, \"red\"); } }";
    let mut game = scripted(&format!("script = 's.rhai'\n{}", one_room("")), script);
    wait(&mut game, 3);
    let cued = cues(&mut game);
    assert_eq!((cued.len(), &*cued[127], game.effects.bursts.len()), (128, "pop.ogg [499, 0]", 32));
}

#[test]
fn a_slip_in_a_call_is_named() {
    let level = format!(
        "script = 's.rhai'\n{}",
        one_room("sound = [{ file = 'hum', at = [0, 0], name = 'fan' }]")
    );
    for (call, words) in [
        ("play(\"pikup\")", "did you mean `pickup`"),
        ("play(\"bark.wav\")", "the level's `sounds`"),
        ("play(\"pop\", 3)", "an actor or a `place"),
        ("play(\"pop\", me, #{ loud: 1 })", "no key `loud`"),
        ("play(\"pop\", #{ pitch: 0 })", "`pitch` must be from"),
        ("music(\"calm\", -1)", "`volume` must be from 0 to 10"),
        ("volume(\"fun\", 1)", "did you mean `fan`"),
        ("me.volume = 11", "`volume` must be from 0 to 10"),
        ("burst(me, \"red\", 0)", "`radius` must be"),
        ("flash(\"reddish\")", "is not a colour"),
    ] {
        let mut game = scripted(&level, &format!("fn tick() {{ {call}; }}"));
        let error = game.tick(dvec2(0.0, 0.0)).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_call_that_fails_counts_as_work_even_if_it_is_caught() {
    let script = "fn tick() { state.n = 0; loop { try { play(\"zzz\") } catch { print(1) } } }";
    let mut game = scripted(&format!("script = 's.rhai'\n{}", one_room("")), script);
    assert!(game.tick(dvec2(0.0, 0.0)).is_err());
    assert!((10..200).contains(&game.events().len()), "{}", game.events().len());
}
