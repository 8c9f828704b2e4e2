//! Any run of typing, half-drawn walls, second editors, deleted files, quits and kills.
//!
//! Each piece of work is a string that nothing else makes, so it can be looked for in any text.

use std::fs;

use egui::{Key, Role};
use fastrand::Rng;

use crate::app::Screen;
use crate::app::editor::BLANK;
use crate::app::editor::tests::{Folder, rig::Rig};
use crate::level::write::Value;
use crate::property;

struct User {
    rig: Rig,
    /// What they have made, and have not agreed to lose.
    work: Vec<String>,
    /// Whether they have chosen their own version over the file's.
    may_overwrite: bool,
}

#[test]
fn no_run_of_mishaps_loses_work_unasked_or_calls_it_saved() {
    property::run(3, |rng| {
        let folder = Folder::with(format!("look = 'flat'\n{BLANK}"));
        let mut users = vec![User::open(&folder, Vec::new())];
        for step in 0..30 {
            let before = file(&folder);
            rng.shuffle(&mut users);
            let mut user = users.pop().unwrap();
            let mut stays = true;
            match rng.u8(..16) {
                0..=6 => user.work(rng, &format!("w{step}x")),
                7 => user.rig.press(rng.choice(["Select", "Add room", "Level settings"]).unwrap()),
                8 | 9 => user.rig.command(Key::S),
                10 => {
                    let with_copies = rng.bool();
                    for name in
                        folder.names().iter().filter(|it| with_copies || *it == "level.toml")
                    {
                        fs::remove_file(folder.path("work").join(name)).unwrap();
                    }
                }
                11 | 12 if users.is_empty() => users.push(User::open(&folder, Vec::new())),
                11..=13 => stays = !user.quit(rng),
                _ => {
                    let User { rig, work, .. } = user;
                    drop(rig);
                    user = User::open(&folder, work);
                }
            }
            let after = file(&folder);
            if let Some(after) = after.as_ref().filter(|_| after != before) {
                let is_lost =
                    |it: &String| before.iter().any(|old| old.contains(it)) && !after.contains(it);
                for other in &mut users {
                    assert!(user.may_overwrite || !other.work.iter().any(is_lost), "{after}");
                    other.work.retain(|it| !is_lost(it));
                }
            }
            match stays {
                true => users.push(user),
                false => user.assert_is_in(&after.unwrap_or_default()),
            }
            if users.is_empty() {
                users.push(User::open(&folder, Vec::new()));
            }
            users.iter_mut().for_each(|user| user.look(&folder, rng));
        }
    });
}

fn file(folder: &Folder) -> Option<String> {
    fs::read_to_string(folder.level()).ok()
}

impl User {
    /// `work` is that of an editor which was killed.
    fn open(folder: &Folder, work: Vec<String>) -> Self {
        let mut rig = Rig::open(folder);
        rig.editor().state.grid.snaps = false;
        let may_overwrite = rig.shows("Restore unsaved work?");
        may_overwrite.then(|| rig.press("Restore"));
        let user = Self { rig, work, may_overwrite };
        user.assert_is_in(user.rig.text());
        user
    }

    /// Begins something, and leaves it unfinished.
    fn work(&mut self, rng: &mut Rng, word: &str) {
        let (rig, choice) = (&mut self.rig, rng.u8(..4));
        rig.press(["Wall", "Sign", "Level settings", "Select"][usize::from(choice)]);
        if rig.shows("Use this") || rig.shows("Keep mine") {
            return;
        }
        let mut click = |rig: &mut Rig| rig.click(property::point(rng, 3.0).into());
        match choice {
            0 => {
                (0..3).for_each(|_| click(rig));
                let corners = &rig.editor().state.sketch.points;
                let corners = corners.iter().filter(|_| corners.len() > 1);
                return self.work.extend(corners.map(|&it| Value::from(it).to_string()));
            }
            1 => click(rig),
            _ => {
                if choice == 3 {
                    rig.editor().state.selection.clear();
                    rig.settle();
                }
                rig.click_widget(Role::TextInput, if choice == 2 { "title" } else { "name" });
                rig.key(Key::End);
            }
        }
        // A name with a space is refused.
        rig.type_on(&format!("{}{word}", if rng.bool() { " " } else { "-" }));
        self.work.push(word.into());
    }

    /// True if the editor has closed.
    fn quit(&mut self, rng: &mut Rng) -> bool {
        if self.rig.editor().may_close() {
            return true;
        }
        self.rig.settle();
        self.rig.press(if rng.bool() { "Save and close" } else { "Cancel" });
        self.rig.0.state().is_closed
    }

    /// Answers what is asked in a way that keeps their work, and checks what the editor claims.
    fn look(&mut self, folder: &Folder, rng: &mut Rng) {
        // In place of the wait for the watch.
        let editor = self.rig.editor();
        editor.saver.check_disk(&mut editor.state);
        self.rig.settle();
        if self.rig.shows("Use this") {
            let text = self.rig.editor().state.typing.as_ref().unwrap().text.replace(' ', "-");
            self.rig.type_in(Role::TextInput, "Mended text", &format!("{text}{}", rng.u16(..)));
            self.rig.press("Use this");
        }
        if self.rig.shows("Keep mine") {
            self.rig.press("Keep mine");
            self.may_overwrite = true;
        }
        if self.rig.says_saved() {
            assert_eq!(file(folder).as_deref(), Some(self.rig.text()));
            self.assert_is_in(self.rig.text());
        }
    }

    #[track_caller]
    fn assert_is_in(&self, text: &str) {
        assert_eq!(self.work.iter().find(|it| !text.contains(*it)), None, "is lost from\n{text}");
    }
}
