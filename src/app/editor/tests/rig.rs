//! The editor under egui_kittest, worked by its labels and by points of the plan.

use std::{sync::Arc, thread, time::Duration};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role, Ui, vec2};
use egui_kittest::{Harness, kittest::Queryable};
use glam::DVec2;

use super::{Folder, at};
use crate::app::editor::Editor;
use crate::app::{Host, Next, Screen, theme};
use crate::game::Game;
use crate::render::Gpu;
use crate::world::{Pose, World};

pub(super) struct Rig(pub Harness<'static, Window>);

/// As much of the shell as the editor needs.
pub(super) struct Window {
    pub editor: Editor,
    pub playtest: Option<Box<dyn Screen>>,
    pub is_closed: bool,
    pub host: Option<Host>,
}

impl Window {
    fn frame(ui: &mut Ui, window: &mut Self) {
        let Self { editor, playtest, is_closed, host } = window;
        let host = host.get_or_insert_with(|| {
            let mut host = Host::new(Gpu::headless().unwrap(), ui.ctx().clone());
            editor.enter(&mut host);
            host
        });
        match playtest.as_mut().map(|playtest| playtest.update(ui, host)) {
            Some(Next::Stay) => editor.update_covered(ui.ctx()),
            Some(_) => {
                *playtest = None;
                editor.enter(host);
            }
            None => match editor.update(ui, host) {
                Next::Stay => {}
                Next::Open(screen) => playtest.insert(screen).enter(host),
                Next::Back => *is_closed = true,
            },
        }
    }
}

impl Rig {
    pub fn open(folder: &Folder) -> Self {
        let editor = Editor::new(folder.open()).unwrap();
        let window = Window { editor, playtest: None, is_closed: false, host: None };
        let builder = Harness::builder().with_size(vec2(1280.0, 900.0));
        let mut rig =
            Self(builder.with_context_setup(theme::apply).build_ui_state(Window::frame, window));
        rig.settle();
        rig
    }

    pub fn editor(&mut self) -> &mut Editor {
        &mut self.0.state_mut().editor
    }

    pub fn settle(&mut self) {
        self.0.run_steps(4);
    }

    /// For what comes from the watch on the files.
    #[track_caller]
    pub fn wait_until(&mut self, mut is_done: impl FnMut(&mut Self) -> bool) {
        for _ in 0..3000 {
            self.settle();
            if is_done(self) {
                return;
            }
            thread::sleep(Duration::from_millis(20));
        }
        panic!("the change to the file was not noticed");
    }

    /// In place of the wait for the watch.
    pub fn check_disk(&mut self) {
        let editor = self.editor();
        editor.saver.check_disk(&mut editor.state);
        self.settle();
    }

    /// Whether the bar or the news says so.
    pub fn says_saved(&self) -> bool {
        self.0.query_by_label("saved").is_some() || self.news().starts_with("Saved")
    }

    pub fn text(&self) -> &str {
        self.0.state().editor.state.document.text()
    }

    /// The value at a path such as `room.0.name`, as TOML; empty if there is none.
    pub fn value(&self, path: &str) -> String {
        let value = self.0.state().editor.state.now().tree.value(&at(path));
        value.map(|value| value.to_string()).unwrap_or_default()
    }

    pub fn shows(&self, words: &str) -> bool {
        self.0.query_all_by_label_contains(words).next().is_some()
    }

    /// What is written over the plan.
    pub fn news(&self) -> &str {
        self.0.state().editor.state.news.as_ref().map_or("", |news| &news.text)
    }

    #[track_caller]
    pub fn press(&mut self, button: &str) {
        self.click_widget(Role::Button, button);
    }

    #[track_caller]
    pub fn click_widget(&mut self, role: Role, label: &str) {
        self.0.get_by_role_and_label(role, label).click();
        self.settle();
    }

    /// Replaces a field's text, and leaves the caret in it.
    #[track_caller]
    pub fn type_in(&mut self, role: Role, label: &str, text: &str) {
        self.click_widget(role, label);
        self.command(Key::A);
        self.type_on(text);
    }

    /// As a keyboard does it: a key, and then its letter.
    pub fn type_on(&mut self, text: &str) {
        let key = text.get(..1).and_then(Key::from_name);
        key.into_iter().for_each(|key| self.0.key_press(key));
        self.0.event(Event::Text(text.to_owned()));
        self.settle();
    }

    pub fn key(&mut self, key: Key) {
        self.0.key_press(key);
        self.settle();
    }

    pub fn command(&mut self, key: Key) {
        self.0.key_press_modifiers(Modifiers::COMMAND, key);
        self.settle();
    }

    /// Where a point of the room is. No hand is exact, so it is a little off.
    #[track_caller]
    pub fn position(&self, point: [f64; 2]) -> Pos2 {
        let position = self.0.state().editor.plan.camera.in_window(point.into()) + vec2(2.0, -1.0);
        assert!(self.0.get_by_label("Plan").rect().contains(position), "{point:?} is off the plan");
        position
    }

    #[track_caller]
    pub fn hover(&mut self, point: [f64; 2]) {
        self.0.hover_at(self.position(point));
        self.settle();
    }

    #[track_caller]
    pub fn click(&mut self, point: [f64; 2]) {
        self.drag(point, point);
    }

    #[track_caller]
    pub fn drag(&mut self, from: [f64; 2], to: [f64; 2]) {
        self.drag_with(PointerButton::Primary, Modifiers::NONE, from, to);
    }

    #[track_caller]
    pub fn drag_with(
        &mut self,
        button: PointerButton,
        modifiers: Modifiers,
        from: [f64; 2],
        to: [f64; 2],
    ) {
        for (pos, pressed) in [(self.position(from), true), (self.position(to), false)] {
            self.0.hover_at(pos);
            self.0.event(Event::PointerButton { pos, button, pressed, modifiers });
        }
        self.0.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }
}

/// The room and the pose after one move from the start of a saved level.
pub(super) fn walk(folder: &Folder, by: [f64; 2]) -> (String, Pose) {
    let mut game = Game::new(Arc::new(World::load(folder.level()).unwrap()));
    game.step(DVec2::from(by)).unwrap();
    (game.world().room_name(game.pose().room()).to_owned(), game.pose())
}
