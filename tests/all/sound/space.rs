//! Where a sound is heard from.

use super::*;

const STAND: &str = "wait 20";

/// Two closed rooms, with a doorway at x = 2 of the first and x = 10 of the second.
fn two_rooms(link: &str, in_a: &str, in_b: &str) -> String {
    format!(
        "link = [{{ from = 'a/p.left', to = 'b/p.right', {link} }}]
         [[room]]
         name = 'a'
         wall = [{{ points = [[-4, -4], [2, -4], [2, 4], [-4, 4]], closed = true }}]
         portal = [{{ name = 'p', points = [[2, -1], [2, 1]] }}]
         {in_a}
         [[room]]
         name = 'b'
         wall = [{{ points = [[10, -4], [16, -4], [16, 4], [10, 4]], closed = true }}]
         portal = [{{ name = 'p', points = [[10, -1], [10, 1]] }}]
         {in_b}"
    )
}

fn sound(pitch: u32, [x, y]: [f64; 2]) -> String {
    format!("sound = [{{ file = '{pitch}.wav', at = [{x}, {y}] }}]")
}

#[test]
fn a_source_is_heard_from_its_side_and_fades_to_nothing_at_its_range() {
    for at in [[3.0, 0.0], [-2.0, 1.0], [0.0, -5.0], [0.0, 0.0], [7.0, 7.0]] {
        assert_near(Mix::of(&room(&sound(HIGH, at)), STAND).last(HIGH), by_the_manual(at, 12.0));
    }
    let own = room("sound = [{ file = '600.wav', at = [20, 0], range = 40, volume = 0.5 }]");
    assert_near(
        Mix::of(&own, STAND).last(MIDDLE),
        by_the_manual([20.0, 0.0], 40.0).map(|it| it / 2.0),
    );
    let beyond = Mix::of(&room(&sound(MIDDLE, [12.0, 0.1])), STAND);
    assert_eq!((beyond.0.len(), beyond.peak(0..20)), (20 * TICK, 0.0));
}

#[test]
fn through_a_portal_it_is_heard_from_where_it_appears() {
    for (link, appears) in [
        ("", [4.0, 1.0]),
        ("mirror = true", [4.0, -1.0]),
        ("stretch = 3", [8.0, 1.0]),
        ("shear = 1", [4.0, -1.0]),
    ] {
        let mix = Mix::of(&two_rooms(link, "", &sound(HIGH, [12.0, 1.0])), STAND);
        assert_near(mix.last(HIGH), by_the_manual(appears, 12.0));
    }
}

#[test]
fn a_mirrored_player_hears_it_in_the_other_ear() {
    let (scratch, level) = (with_tones(), room(&sound(MIDDLE, [3.0, 1.0])));
    let heard = |frame| Mix::in_folder(&scratch, &level, STAND, &["--frame", frame]).last(MIDDLE);
    assert_near(heard("-1,0,0,1"), by_the_manual([-3.0, 1.0], 12.0));
    assert_near(heard("0,-2,2,0"), by_the_manual([-2.0, 6.0], 12.0));

    // Once round a Möbius strip that runs up the picture.
    let strip = "link = [{ from = 'top.left', to = 'bottom.right', mirror = true }]\n".to_owned()
        + &room(
            "portal = [{ name = 'top', points = [[4, 20], [-4, 20]] },
                       { name = 'bottom', points = [[4, -20], [-4, -20]] }]
             sound = [{ file = '600.wav', at = [3, 0] }]",
        );
    let mix = Mix::of(&strip, "wait 20\n0 40\nwait 20");
    assert_near(mix.gain(MIDDLE, 10..20), by_the_manual([3.0, 0.0], 12.0));
    assert_near(mix.last(MIDDLE), by_the_manual([-3.0, 0.0], 12.0));
}

#[test]
fn each_near_copy_is_heard() {
    let corridor = "link = [{ from = 'east.left', shift = [10, 0] }]\n".to_owned()
        + &room(
            "wall = [{ points = [[-5, -1], [5, -1], [5, 1], [-5, 1]], closed = true }]
             portal = [{ name = 'east', points = [[5, -1], [5, 1]] }]
             sound = [{ file = '600.wav', at = [4, 0] }]",
        );
    let [right, left] = [4.0, -6.0].map(|x| by_the_manual([x, 0.0], 12.0));
    assert_near(Mix::of(&corridor, STAND).last(MIDDLE), [0, 1].map(|it| right[it].hypot(left[it])));
}

#[test]
fn round_a_corner_it_comes_from_the_doorway_duller_and_fainter() {
    // It lies up and to the right of the doorway, which is to the left of the player.
    let in_b =
        "sound = [{ file = '120.wav', at = [10.5, 3] }, { file = '6000.wav', at = [10.5, 3] }]";
    let level = two_rooms("", "", in_b);
    let mix = Mix::in_folder(&with_tones(), &level, STAND, &["--frame=-1,0,0,1", "--at=-1,1"]);
    let in_sight = by_the_manual([-3.0 - 0.5_f64.hypot(2.0), 0.0], 12.0);
    let [low, high] = [LOW, HIGH].map(|pitch| mix.last(pitch));
    assert!(low[0] > 4.0 * low[1] && high[0] > 4.0 * high[1], "{low:?} {high:?}");
    assert!((0.5..0.65).contains(&(low[0] / in_sight[0])), "{low:?} against {in_sight:?}");
    assert!((0.1..0.3).contains(&(high[0] / low[0])), "{high:?} against {low:?}");
}

#[test]
fn a_shut_door_stops_it_from_either_room() {
    let door = |x| format!("door = [{{ points = [[{x}, -1], [{x}, 1]], key = 'k' }}]\n");
    let (key, quiet) = (
        "pickup = [{ at = [0, -1], key = 'k' }]\n",
        "sounds = { key = 'none', door-opened = 'none' }\n",
    );
    let source = sound(MIDDLE, [12.0, 0.0]);
    for (in_a, in_b) in [(door(2) + key, source.clone()), (key.into(), door(10) + &source)] {
        let level = quiet.to_owned() + &two_rooms("", &in_a, &in_b);
        let mix = Mix::of(&level, "wait 20\n0 -1\n0 1\nwait 20");
        assert_eq!(mix.peak(0..20), 0.0);
        assert_near(mix.last(MIDDLE), by_the_manual([4.0, 0.0], 12.0));
    }
}

#[test]
fn a_crossing_makes_no_click_or_jump() {
    let moves = "wait 10\n".to_owned() + &"0.05 0.004\n".repeat(110);
    for link in ["", "mirror = true", "stretch = 0.7, shear = 0.4, mirror = true"] {
        // One is left behind and the other comes into sight, so both go round the doorway's ends.
        for (in_a, in_b) in
            [(sound(LOW, [1.0, 2.0]), String::new()), (String::new(), sound(LOW, [11.0, -3.0]))]
        {
            let mix = Mix::of(&two_rooms(link, &in_a, &in_b), &moves);
            assert!(mix.click() < 3e-4, "{link}: {}", mix.click());
            let gains = Vec::from_iter((10..120).map(|tick| mix.gain(LOW, tick..tick + 1)));
            for [before, after] in gains.array_windows() {
                let change = (before[0] - after[0]).hypot(before[1] - after[1]);
                assert!(change < 0.03 && after[0] + after[1] > 0.1, "{link}: {before:?} {after:?}");
            }
        }
    }
}

#[test]
fn a_plain_crossing_sounds_like_the_same_walk_in_one_room() {
    let moves = "0.05 0\n".repeat(80);
    let through = Mix::of(&two_rooms("", "", &sound(MIDDLE, [13.0, 0.5])), &moves);
    let plain = Mix::of(&room(&sound(MIDDLE, [5.0, 0.5])), &moves);
    let mut pairs = through.0.as_flattened().iter().zip(plain.0.as_flattened());
    assert!(plain.peak(0..80) > 0.2 && pairs.all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn even_a_leap_out_of_earshot_and_back_is_smooth_and_keeps_its_place_in_the_loop() {
    let level = room(&sound(LOW, [1.0, 0.0]));
    let (away, still) =
        (Mix::of(&level, "wait 7\n50 0\nwait 12\n-50 0\nwait 19"), Mix::of(&level, "wait 40"));
    assert!(away.click() < 4e-4 && away.peak(11..20) == 0.0, "{}", away.click());
    let mut pairs = away.part(30..40).as_flattened().iter().zip(still.part(30..40).as_flattened());
    assert!(pairs.all(|(a, b)| (a - b).abs() < 1e-4));
}

#[test]
fn an_actor_carries_its_sound() {
    let level = room(
        "actor = [{ at = [-3, 2], velocity = [3, 0], sound = { file = '600.wav', range = 9 } }]",
    );
    let mix = Mix::of(&level, "wait 120");
    let ([left, right], [later_left, later_right]) = (mix.gain(MIDDLE, 5..10), mix.last(MIDDLE));
    assert!(left > 2.0 * right && later_right > 2.0 * later_left && later_right > 0.3);
}
