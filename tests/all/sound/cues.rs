//! Music, and the sounds of events and scripts.

use super::*;

fn scripted(top: &str, items: &str, script: &str, moves: &str) -> Mix {
    let scratch = with_tones();
    scratch.write("s.rhai", script);
    Mix::in_folder(&scratch, &format!("script = 's.rhai'\n{top}\n{}", room(items)), moves, &[])
}

#[test]
fn music_keeps_its_channels_and_loops_with_no_seam() {
    let scratch = with_tones();
    write_tone(&scratch, "stereo.wav", &[LOW, MIDDLE]);
    let level = format!("music = {{ file = 'stereo.wav', volume = 0.8 }}\n{}", room(""));
    let mix = Mix::in_folder(&scratch, &level, "wait 30\n900 0\nwait 120", &[]);
    assert_near(mix.last(LOW), [0.8, 0.0]);
    assert_near(mix.last(MIDDLE), [0.0, 0.8]);
    assert!(mix.click() < 3e-3, "{}", mix.click());

    // Once it has a place, both channels come from there.
    let mix = Mix::in_folder(
        &scratch,
        &room("sound = [{ file = 'stereo.wav', at = [3, 0] }]"),
        "wait 20",
        &[],
    );
    assert_near(mix.last(LOW), by_the_manual([3.0, 0.0], 12.0).map(|it| it / 2.0));
}

#[test]
fn a_pick_up_a_door_and_a_goal_each_sound_in_their_tick() {
    let things = [
        "pickup = [{ at = [1, 0] }]",
        "goal = [{ circle = { at = [1, 0], radius = 0.5 } }]",
        "plate = [{ name = 'p', circle = { at = [1, 0], radius = 0.5 } }]
         door = [{ points = [[-3, -1], [-3, 1]], plate = 'p' }]",
    ];
    for thing in things {
        let level = "sounds.plate-pressed = 'none'\n".to_owned() + &room(thing);
        let mix = Mix::of(&level, "wait 10\n1 0\nwait 239");
        assert!(
            mix.peak(0..10) == 0.0 && mix.peak(10..11) > 0.005 && mix.peak(10..40) > 0.15,
            "{thing}"
        );
        assert_eq!(mix.peak(240..250), 0.0, "{thing}");
    }
    let door = Mix::of(
        &("sounds.door-opened = '600.wav'\n".to_owned() + &room(things[2])),
        "1 0\nwait 40",
    );
    assert_near(door.last(MIDDLE), by_the_manual([-4.0, 0.0], 24.0));
}

#[test]
fn a_script_plays_a_sound_once_at_a_place_a_volume_and_a_pitch() {
    let script = "fn press(button) { switch button {
        \"plain\" => play(\"beep\"),
        \"placed\" => play(\"beep\", place(\"a\", [-2, 0]), #{ volume: 0.5, pitch: 2, range: 8 }),
    } }";
    let moves = "press plain\nwait 70\npress placed\nwait 15\n-4 0\nwait 24";
    let mix = scripted("sounds = { beep = '600.wav' }", "", script, moves);
    assert_near(mix.gain(MIDDLE, 0..60), [1.0, 1.0]);
    assert_eq!(mix.peak(61..70) + mix.peak(101..110), 0.0);
    for (ticks, x) in [(70..80, -2.0), (90..100, 2.0)] {
        assert_near(mix.gain(2 * MIDDLE, ticks), by_the_manual([x, 0.0], 8.0).map(|it| it / 2.0));
    }
}

#[test]
fn a_script_works_the_music_and_the_loops_until_a_restart() {
    let top = "music = '120.wav'\nsounds = { other = '600.wav' }";
    let items = "sound = [{ name = 'fan', file = '6000.wav', at = [0, 6], volume = 0 }]
                 actor = [{ name = 'bee', at = [6, 0], sound = '6000.wav' }]";
    let script = "fn press(button) { switch button {
        \"change\" => { music(\"other\", 0.5); volume(\"fan\", 2); let bee = actor(\"bee\"); bee.volume = 0; }
        \"stop\" => { music(()); volume(\"fan\", 0); }
        \"restart\" => restart(),
    } }";
    let moves = "wait 20\npress change\nwait 60\npress stop\nwait 60\npress restart\nwait 20";
    let mix = scripted(top, items, script, moves);
    for ticks in [10..20, 150..160] {
        assert_near(mix.gain(LOW, ticks.clone()), [1.0, 1.0]);
        assert_near(mix.gain(HIGH, ticks), by_the_manual([6.0, 0.0], 12.0));
    }
    assert_near(mix.gain(LOW, 70..80), [0.0, 0.0]);
    assert_near(mix.gain(MIDDLE, 70..80), [0.5, 0.5]);
    assert_near(mix.gain(HIGH, 70..80), by_the_manual([0.0, 6.0], 12.0).map(|it| 2.0 * it));
    assert_eq!(mix.peak(130..140), 0.0);
}

#[test]
fn a_din_is_turned_down_and_not_clipped() {
    let sounds = (0..200).map(|it| format!("{{ file = '600.wav', at = [{}, 1] }}", it % 3 - 1));
    let mix = Mix::of(&room(&format!("sound = [{}]", Vec::from_iter(sounds).join(","))), "wait 30");
    assert!((0.7..0.99).contains(&mix.peak(0..30)), "{}", mix.peak(0..30));
}

#[test]
fn a_loud_sound_keeps_its_side_and_a_sudden_one_is_not_clipped() {
    let loud =
        Mix::of(&room("sound = [{ file = '600.wav', at = [2, 0], volume = 10 }]"), "wait 30");
    let ([left, right], [soft_left, soft_right]) =
        (loud.last(MIDDLE), by_the_manual([2.0, 0.0], 12.0));
    assert!((right / left - soft_right / soft_left).abs() < 0.01, "{left} {right}");
    let sudden = scripted("", "", "fn start() { play(\"hit\", #{ volume: 10 }); }", "wait 30");
    assert!((0.89..0.91).contains(&sudden.peak(0..30)), "{}", sudden.peak(0..30));
}

#[test]
fn one_sound_played_often_at_once_is_heard_once_and_far_ones_cut_off_none() {
    let script = "fn start() { for volume in [0.1, 0.6, 0.2] { play(\"a\", #{ volume: volume }); play(\"b\", #{ volume: 0.3 }); } }
        fn tick() { for i in 0..200 { play(\"b\", place(\"a\", [99, i])); } }";
    let mix = scripted("sounds = { a = '600.wav', b = '120.wav' }", "", script, "wait 50");
    assert_near(mix.last(MIDDLE), [0.6, 0.6]);
    assert_near(mix.last(LOW), [0.3, 0.3]);
}

#[test]
fn a_sound_that_an_event_and_a_script_both_play_is_heard_once_and_only_the_scripts_is_stopped() {
    let top = "sounds = { pickup = { file = '600.wav', volume = 0.4 } }";
    for calls in ["", "play(\"pickup\");", "play(\"pickup\"); stop(\"pickup\");"] {
        let script = format!("fn event(what) {{ if what.kind == \"pickup\" {{ {calls} }} }}");
        let mix = scripted(top, "pickup = [{ at = [2, 0] }]", &script, "2 0\nwait 30");
        assert_near(mix.last(MIDDLE), [0.4, 0.4]);
    }
}

#[test]
fn a_sound_goes_along_with_its_actor_until_it_is_stopped() {
    let top =
        "sounds = { own = { file = '600.wav', volume = 0.5 }, far = '120.wav', twin = '120.wav' }";
    let items = "actor = [{ name = 'a', at = [0, 3] }]";
    let script = "fn start() { play(\"own\", me); play(\"far\", actor(\"a\")); }
        fn press(button) { switch button {
            \"go\" => { let a = actor(\"a\"); a.at = [9, 0]; }
            \"stop\" => { stop(\"own\"); stop(\"twin\"); }
        } }";
    let mix = scripted(top, items, script, "5 0\npress go\nwait 29\npress stop\nwait 20");
    assert_near(mix.gain(MIDDLE, 20..30), by_the_manual([0.0, 0.0], 24.0).map(|it| it / 2.0));
    assert_near(mix.last(MIDDLE), [0.0, 0.0]);
    assert_near(mix.last(LOW), by_the_manual([4.0, 0.0], 24.0));
}
