//! Any run of typing, half-drawn walls, Esc, undo, playtests, second editors, other programs,
//! deleted files, quits and kills, on a level that may be faulty.
//!
//! Each piece of work is a string that nothing else makes, so it can be looked for in any text.

use std::fs;

use egui::Key;
use fastrand::Rng;

use super::user::User;
use crate::app::editor::{BLANK, tests::Folder};
use crate::property;

/// Lines for the end of a level. After the last, nothing can be added.
const FAULTS: [&str; 3] = ["wobble = 1\n", "= =\n", "color = \'\'\'red\n"];

#[test]
fn no_run_of_mishaps_loses_work_unasked_or_calls_it_saved() {
    property::run(3, |rng| {
        let folder = Folder::with(some_level(rng));
        let mut users = vec![User::open(&folder)];
        // All that anyone has made.
        let mut made = Vec::new();
        for step in 0..40 {
            let (before, word) = (folder.text(), format!("90{step}0909"));
            rng.shuffle(&mut users);
            let mut user = users.pop().unwrap();
            let (mut stays, action) = (true, rng.u8(..24));
            let is_by_hand = action < 15;
            match action {
                _ if is_by_hand && !user.come_back(rng) => {}
                0..=7 => user.begin_something(rng, &word),
                8 => user.rig.press(rng.choice(["Select", "Add room", "Level settings"]).unwrap()),
                9 | 10 => user.rig.command(Key::S),
                11 => user.cancel_and_redo(),
                12 | 13 => user.undo_and_redo(rng, &folder),
                14 => user.rig.key(Key::F5),
                15 => delete(&folder, rng.bool()),
                16 => folder.write("level.toml", ""),
                17 | 18 => {
                    let old = Some(before.clone()).filter(|it| !it.is_empty());
                    let old = old.unwrap_or_else(|| some_level(rng));
                    folder.write("level.toml", format!("# {word}\n{old}"));
                }
                19 if users.is_empty() => users.push(User::open(&folder)),
                19..=21 => stays = !user.quit(rng),
                _ => user = user.kill(&folder),
            }
            made.extend([word].into_iter().chain(user.work.clone()));
            let after = folder.text();
            if !after.is_empty() {
                for lost in made.iter().filter(|it| before.contains(*it) && !after.contains(*it)) {
                    assert!(user.overruled.contains(lost), "{lost} is overwritten by\n{after}");
                    users.iter_mut().for_each(|other| other.work.retain(|it| it != lost));
                }
            }
            match stays {
                true => users.push(user),
                false => user.assert_is_in(&after),
            }
            if users.is_empty() {
                users.push(User::open(&folder));
            }
            users.iter_mut().for_each(|user| user.look(&folder, rng));
        }
    });
}

fn some_level(rng: &mut Rng) -> String {
    let fault = rng.choice(FAULTS).filter(|_| rng.bool()).unwrap_or_default();
    format!("look = 'flat'\n{BLANK}{fault}")
}

fn delete(folder: &Folder, with_copies: bool) {
    for name in folder.names().iter().filter(|it| with_copies || *it == "level.toml") {
        fs::remove_file(folder.path("work").join(name)).unwrap();
    }
}
