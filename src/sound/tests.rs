//! What only a window asks of the mixer. The rest is tested in the files that `record` writes.

use glam::DVec2;

use super::{Mixer, Output};
use crate::game::Game;
use crate::world::World;

struct Rig(Mixer, Output);

impl Rig {
    fn new() -> Self {
        let (mixer, output) = Mixer::new([1.0; 2]);
        Self(mixer, output)
    }

    /// So many ticks of a game or, with none, of a pause.
    fn hear(&mut self, mut game: Option<&mut Game>, ticks: usize) -> Vec<f32> {
        let mut samples = vec![0.0; 1600 * ticks];
        for tick in samples.chunks_mut(1600) {
            if let Some(game) = &mut game {
                game.tick(DVec2::ZERO).unwrap();
                self.0.set_music(game.music.as_ref());
                self.0.follow(game);
            } else {
                self.0.pause();
            }
            self.1.fill(tick);
        }
        samples
    }
}

fn game(top: &str, items: &str) -> Game {
    Game::new(World::parse(&format!("{top}\n[[room]]\nname = 'a'\n{items}")).unwrap())
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |most, it| it.abs().max(most))
}

#[test]
fn a_pause_stops_the_loops_and_holds_what_plays_once() {
    let begin = || {
        let (mut rig, mut game) = (Rig::new(), game("", ""));
        game.play("calm", None).unwrap();
        rig.hear(Some(&mut game), 30);
        (rig, game)
    };
    let ((mut paused, mut one), (mut unpaused, mut other)) = (begin(), begin());
    assert_eq!(peak(&paused.hear(None, 200)[4 * 1600..]), 0.0);
    // It went on for the three ticks that it took to fade.
    let (resumed, plain) = (paused.hear(Some(&mut one), 30), unpaused.hear(Some(&mut other), 33));
    let gaps = resumed.iter().zip(&plain[3 * 1600..]).skip(4 * 1600).map(|(a, b)| a - b);
    assert!(peak(&resumed) > 0.05 && peak(&Vec::from_iter(gaps)) < 0.02);

    let (mut rig, mut game) = (Rig::new(), game("", "sound = [{ file = 'hum', at = [1, 0] }]"));
    assert!(peak(&rig.hear(Some(&mut game), 10)) > 0.05);
    assert_eq!(peak(&rig.hear(None, 10)[4 * 1600..]), 0.0);
    assert!(peak(&rig.hear(Some(&mut game), 10)) > 0.05);
}

#[test]
fn a_long_sound_ends_with_its_run_of_the_level() {
    for is_restart in [true, false] {
        let (mut rig, mut first) = (Rig::new(), game("", ""));
        first.play("calm", None).unwrap();
        rig.hear(Some(&mut first), 30);
        if is_restart {
            first.restart()
        } else {
            first = game("", "")
        }
        let after = rig.hear(Some(&mut first), 90);
        assert!(peak(&after[..10 * 1600]) > 0.01 && peak(&after[50 * 1600..]) == 0.0);
    }
}

#[test]
fn the_same_music_goes_on_into_the_next_level_and_through_a_pause() {
    let level = || game("music = 'calm'", "");
    let (whole, mut rig) = (Rig::new().hear(Some(&mut level()), 90), Rig::new());
    let parts = [Some(level()), None, Some(level())].map(|mut game| rig.hear(game.as_mut(), 30));
    assert!(peak(&whole) > 0.05 && parts.concat() == whole);
}

#[test]
fn each_volume_works_its_own_sounds() {
    let heard = |top, items, volumes| {
        let mut rig = Rig::new();
        rig.0.set_volumes(volumes);
        peak(&rig.hear(Some(&mut game(top, items)), 30)[10 * 1600..])
    };
    let (music, hum) = ("music = 'calm'", "sound = [{ file = 'hum', at = [1, 0] }]");
    assert_eq!(heard(music, hum, [0.0, 0.0]), 0.0);
    assert!((heard(music, hum, [0.5, 0.0]) / heard("", hum, [1.0, 1.0]) - 0.5).abs() < 1e-3);
    assert!((heard(music, hum, [0.0, 0.25]) / heard(music, "", [1.0, 1.0]) - 0.25).abs() < 1e-3);
}

#[test]
fn what_was_just_played_fades_out_when_the_game_is_left() {
    let (mut rig, mut game) = (Rig::new(), game("", ""));
    game.play("calm", None).unwrap();
    rig.hear(Some(&mut game), 1);
    rig.0.leave();
    let mut after = vec![0.0; 60 * 1600];
    after.chunks_mut(1600).for_each(|tick| rig.1.fill(tick));
    assert!(peak(&after[10 * 1600..]) > 0.01 && peak(&after[50 * 1600..]) == 0.0);
}
