use std::{fs, path::Path};

use super::*;
use crate::app::volume::Volume;

/// As the first version wrote it. It is never edited.
const FORMAT_1: &str = include_str!("format-1.json");
const WIN: Option<Score> = Some(Score { seconds: 67.25, found: 2, pickups: 3 });

fn opened(folder: &Path, id: &str) -> (Saves, Notices) {
    let (mut saves, mut notices) = (Saves::new(Storage(Some(folder.into()))), Notices::default());
    saves.open(Some(id), &mut notices);
    (saves, notices)
}

fn win(saves: &mut Saves, notices: &mut Notices, level: &str) {
    saves.now().progress.note(level, WIN);
    saves.keep(notices);
}

#[test]
fn format_1_is_read_as_it_was_meant_however_it_is_saved_again() {
    let levels = [("1.toml".into(), WIN), ("caves/2.toml".into(), None)].into();
    let save = Save {
        volume: Volume { all: 0.8, music: 0.5, is_muted: true },
        is_full_screen: true,
        progress: Progress { current: Some("caves/2.toml".into()), levels },
    };
    let windows = format!("\u{feff}{}", FORMAT_1.replace('\n', "\r\n"));
    for text in [FORMAT_1, &windows, &save.text()] {
        assert_eq!(Save::read(text.as_bytes()), Ok(save.clone()));
    }
    assert_eq!(WIN.unwrap().time(), "1:07.3");
}

#[test]
fn a_save_that_is_cut_short_or_has_a_wrong_value_is_damaged() {
    for end in 0..FORMAT_1.trim_end().len() {
        assert_eq!(Save::read(&FORMAT_1.as_bytes()[..end]), Err(Unfit::Damaged), "{end}");
    }
    for (old, new) in [("0.8", "8"), ("67.25", "-1"), ("null", "7"), ("\"format\"", "\"f\"")] {
        assert_eq!(Save::read(FORMAT_1.replace(old, new).as_bytes()), Err(Unfit::Damaged), "{new}");
    }
}

#[test]
fn each_damaged_save_is_set_aside_under_a_name_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    for (number, rubbish) in [(1, &b"{\"format\": 1"[..]), (2, &[0xff, 0, 0][..])] {
        fs::write(folder.path().join("game-a.json"), rubbish).unwrap();
        let (mut saves, mut notices) = opened(folder.path(), "a");
        let aside = format!("game-a.damaged-{number}.json");
        assert!(notices.take().unwrap().contains(&aside));
        win(&mut saves, &mut notices, "1.toml");
        assert_eq!(notices.take(), None);
        assert_eq!(fs::read(folder.path().join(aside)).unwrap(), rubbish);
        assert_eq!(opened(folder.path(), "a").0.now().progress.best("1.toml"), WIN);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_newer_save_is_left_untouched_with_one_notice() {
    let folder = tempfile::tempdir().unwrap();
    let (file, newer) = (folder.path().join("game-a.json"), r#"{"format": 2, "levels": 7}"#);
    fs::write(&file, newer).unwrap();
    let (mut saves, mut notices) = opened(folder.path(), "a");
    assert!(notices.take().unwrap().contains("newer version"));
    win(&mut saves, &mut notices, "1.toml");
    assert_eq!((notices.take(), fs::read_to_string(file).unwrap()), (None, newer.into()));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn with_nowhere_to_write_there_is_one_notice_and_progress_lasts_while_the_program_runs() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let (mut saves, mut notices) = opened(&file.path().join("data"), "a");
    assert_eq!(notices.take(), None);
    win(&mut saves, &mut notices, "1.toml");
    assert!(notices.take().unwrap().contains("cannot be saved for now"));
    saves.open(None, &mut notices);
    saves.open(Some("a"), &mut notices);
    win(&mut saves, &mut notices, "2.toml");
    assert_eq!((notices.take(), saves.now().progress.levels.len()), (None, 2));
}

#[test]
fn two_windows_of_one_game_keep_both_wins_and_another_game_has_neither() {
    let folder = tempfile::tempdir().unwrap();
    let mut windows = [opened(folder.path(), "a"), opened(folder.path(), "a")];
    for ((saves, notices), level) in windows.iter_mut().zip(["1.toml", "2.toml"]) {
        win(saves, notices, level);
    }
    let count = |id| opened(folder.path(), id).0.now().progress.levels.len();
    assert_eq!([count("a"), count("b"), count("settings")], [2, 0, 0]);

    let (saves, notices) = &mut windows[1];
    saves.now().progress = Progress::default();
    saves.keep(notices);
    assert_eq!(count("a"), 0);
}

#[test]
fn progress_follows_its_files_through_an_update() {
    let order = |names: &str| Vec::from_iter(names.split(' ').map(String::from));
    let mut progress = Progress::default();
    assert_eq!(progress.place_to_go_on(&order("a b")), None);
    ["a", "b"].into_iter().for_each(|level| progress.note(level, WIN));
    assert_eq!(progress.place_to_go_on(&order("a b")), None);

    let updated = order("b new newer a");
    assert_eq!(progress.place_to_go_on(&updated), Some(1));
    assert_eq!([0, 1, 2, 3].map(|it| progress.is_open(&updated, it)), [true, true, false, true]);

    progress.note("a", Some(Score { seconds: 5.0, found: 0, pickups: 3 }));
    progress.note("a", None);
    assert_eq!(progress.best("a"), Some(Score { seconds: 5.0, found: 2, pickups: 3 }));
}

#[test]
fn a_write_that_failed_is_tried_again_on_closing_and_on_opening_another_save() {
    for closes in [true, false] {
        let folder = tempfile::tempdir().unwrap();
        let data = folder.path().join("data");
        let (mut saves, mut notices) = opened(&data, "a");
        fs::write(&data, "in the way").unwrap();
        win(&mut saves, &mut notices, "1.toml");
        assert!(notices.take().is_some());
        if closes {
            saves.open(None, &mut notices);
            fs::remove_file(&data).unwrap();
            saves.keep_all(&mut notices);
        } else {
            fs::remove_file(&data).unwrap();
            saves.open(None, &mut notices);
        }
        assert_eq!(opened(&data, "a").0.now().progress.best("1.toml"), WIN);
    }
}

#[test]
fn a_second_window_writes_only_what_it_has_changed() {
    let folder = tempfile::tempdir().unwrap();
    let [(mut first, mut notices), (mut second, _)] = [0, 1].map(|_| opened(folder.path(), "a"));
    let save = first.now();
    (save.volume.all, save.is_full_screen, save.progress.current) = (0.3, true, Some("3".into()));
    first.keep(&mut notices);
    for music in [0.5, 0.4] {
        second.now().volume.music = music;
        second.keep(&mut notices);
        let volume = Volume { music, ..first.now().volume };
        assert_eq!(*opened(folder.path(), "a").0.now(), Save { volume, ..first.now().clone() });
    }
}
