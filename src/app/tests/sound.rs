//! What the screens give the speaker.

use super::reload::until;
use super::*;
use crate::assets::{Clip, Location};

/// The music, and whether a game is heard.
fn audible(rig: &mut Rig) -> (Option<Clip>, bool) {
    let audible = rig.shell.screens.last_mut().unwrap().audible();
    (audible.music.map(|it| it.file), audible.game.is_some() && !audible.is_paused)
}

#[test]
fn a_title_has_its_own_music_and_a_pause_keeps_the_levels() {
    let folder = Folder::new();
    let game = "game = { name = 'G', id = 'g', levels = ['a.toml'] }\ntitle.music = 'calm'";
    folder.save("a.toml", "music = 'tense'\nlook = 'flat'\n[[room]]\nname = 'a'");
    let mut rig = Rig::playing(folder.save("game.toml", game).parent().unwrap());
    assert_eq!(audible(&mut rig), (Clip::built_in("calm"), false));
    for (key, is_playing) in [(Key::Enter, true), (Key::Escape, false), (Key::Escape, true)] {
        rig.tap(key);
        assert_eq!(audible(&mut rig), (Clip::built_in("tense"), is_playing));
    }
}

#[test]
fn saving_a_sound_reloads_it_and_what_is_already_so_makes_none() {
    let folder = Folder::new();
    let save = |name: &str| {
        let bytes = Location::built_in(&format!("sounds/{name}.ogg")).read(u64::MAX).unwrap();
        std::fs::write(folder.path("draft"), bytes).unwrap();
        std::fs::rename(folder.path("draft"), folder.path("own.ogg")).unwrap();
        Clip::load(&Location::disk(folder.path("own.ogg"))).unwrap()
    };
    save("pop");
    let level = "look = 'flat'\n[[room]]\nname = 'a'\nsound = [{ file = 'own.ogg', at = [0, 0] }]
        pickup = [{ at = [1, 0], key = 'k' }]\ndoor = [{ points = [[0, 3], [1, 3]], key = 'k' }]";
    let mut rig = Rig::playing(&folder.save("a.toml", level));
    rig.hold(Key::D, 0.5);
    let new = save("click");
    until(&mut rig, |rig| rig.game().world().objects[0].sounds[0].source.sound.file == new);
    let game = rig.shell.screens.last_mut().unwrap().audible().game.unwrap();
    game.tick(glam::DVec2::ZERO).unwrap();
    assert!(game.rules.locks.open[0] && game.effects.cues.is_empty());
}
