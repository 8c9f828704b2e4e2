//! Someone at an editor, who answers each question in the way that keeps their work.

use egui::{Key, Role};
use fastrand::Rng;

use crate::app::Screen;
use crate::app::editor::document::Disk;
use crate::app::editor::tests::{Folder, rig::Rig};
use crate::level::write::Value;
use crate::property;

pub(super) struct User {
    pub rig: Rig,
    /// What they have made, and have not agreed to lose.
    pub work: Vec<String>,
    /// The texts of the file over which they have chosen their own.
    pub overruled: String,
}

impl User {
    pub fn open(folder: &Folder) -> Self {
        let mut rig = Rig::open(folder);
        rig.editor().state.grid.snaps = false;
        rig.shows("Restore unsaved work?").then(|| rig.press("Restore"));
        Self { rig, work: Vec::new(), overruled: String::new() }
    }

    /// They open the file again.
    pub fn kill(self, folder: &Folder) -> Self {
        let Self { rig, work, overruled } = self;
        drop(rig);
        let user = Self { work, overruled, ..Self::open(folder) };
        user.assert_is_in(user.rig.text());
        user
    }

    /// Ends a playtest, or goes on with it. True if the editor can then be worked in.
    pub fn come_back(&mut self, rng: &mut Rng) -> bool {
        if self.is_playing() && rng.bool() {
            self.rig.key(Key::F5);
        }
        !self.is_playing() && !self.is_asked()
    }

    /// They leave it unfinished.
    pub fn begin_something(&mut self, rng: &mut Rng, word: &str) {
        let button = rng.choice(["Wall", "Sign", "Ball", "Level settings", "Select"]).unwrap();
        self.rig.press(button);
        if self.is_asked() || !self.rig.editor().state.has_room() {
            return;
        }
        let before = self.rig.text().to_owned();
        match button {
            "Wall" => {
                (0..3).for_each(|_| self.click(rng));
                let corners = self.corners();
                return self.work.extend(corners.iter().filter(|_| corners.len() > 1).cloned());
            }
            "Sign" | "Ball" => self.click(rng),
            "Level settings" => self.rig.click_widget(Role::MultilineTextInput, "title"),
            _ => {
                self.rig.editor().state.selection.clear();
                self.rig.settle();
                self.rig.click_widget(Role::TextInput, "name");
            }
        }
        // A number with a comma is refused, as is a name with a space.
        match button {
            "Sign" | "Ball" if self.rig.text() == before || self.is_asked() => return,
            "Ball" => {
                let text = format!("0{}{word}", rng.choice([',', '.']).unwrap());
                self.rig.type_in(Role::SpinButton, "radius", &text);
            }
            _ => {
                self.rig.key(Key::End);
                self.rig.type_on(&format!("{}{word}", rng.choice([' ', '-']).unwrap()));
            }
        }
        self.work.push(word.into());
    }

    pub fn cancel_and_redo(&mut self) {
        let will_load = self.rig.editor().state.document.disk() == Disk::Changed;
        self.rig.key(Key::Escape);
        self.rig.command(Key::Y);
        // What they cancelled was a change to the version that is now gone.
        if will_load {
            let shown = self.shown();
            self.work.retain(|it| shown.contains(it));
        }
    }

    /// In between they may begin a wall, and think better of it.
    pub fn undo_and_redo(&mut self, rng: &mut Rng, folder: &Folder) {
        self.rig.press("Wall");
        if self.is_asked() {
            return;
        }
        (0..rng.u8(1..4)).for_each(|_| self.rig.command(Key::Z));
        assert!(!self.rig.says_saved() || self.rig.text() == folder.text());
        if rng.bool() {
            (0..2).for_each(|_| self.click(rng));
            self.rig.key(Key::Escape);
        }
        (0..4).for_each(|_| self.rig.command(Key::Y));
    }

    /// True if the editor has closed.
    pub fn quit(&mut self, rng: &mut Rng) -> bool {
        if self.rig.editor().may_close() {
            return true;
        }
        self.rig.0.state_mut().playtest = None;
        self.rig.settle();
        self.rig.press(if rng.bool() { "Save and close" } else { "Cancel" });
        self.rig.0.state().is_closed
    }

    /// Answers what is asked, and checks what the editor shows and claims.
    pub fn look(&mut self, folder: &Folder, rng: &mut Rng) {
        self.rig.check_disk();
        if self.rig.shows("Use this") {
            let text = &self.rig.editor().state.typing.as_ref().unwrap().text;
            let text = format!("{}{}", text.replace(' ', "-").replace(',', "."), rng.u8(..));
            self.rig.type_in(Role::TextInput, "Mended text", &text);
            self.rig.press("Use this");
        }
        if self.rig.shows("Keep mine") {
            self.rig.press("Keep mine");
            self.overruled += &folder.text();
        }
        self.assert_is_in(&self.shown());
        if !self.is_playing() && self.rig.says_saved() {
            assert_eq!(folder.text(), self.shown());
        }
    }

    #[track_caller]
    pub fn assert_is_in(&self, text: &str) {
        assert_eq!(self.work.iter().find(|it| !text.contains(*it)), None, "is lost from\n{text}");
    }

    fn is_playing(&self) -> bool {
        self.rig.0.state().playtest.is_some()
    }

    fn is_asked(&self) -> bool {
        self.rig.0.state().editor.saver.is_asking()
    }

    fn click(&mut self, rng: &mut Rng) {
        let place = self.rig.editor().plan.camera.in_room(egui::pos2(600.0, 400.0));
        self.rig.click((place + property::point(rng, 2.0)).into());
    }

    fn corners(&self) -> Vec<String> {
        let points = &self.rig.0.state().editor.state.sketch.points;
        points.iter().map(|&it| Value::from(it).to_string()).collect()
    }

    /// The level, and then what is unfinished.
    fn shown(&self) -> String {
        let typing = self.rig.0.state().editor.state.typing.as_ref();
        [self.rig.text(), typing.map_or("", |it| &it.text), &self.corners().concat()].concat()
    }
}
