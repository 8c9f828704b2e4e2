//! What every part of the editor works on: the document, and the user's place in it.

use std::rc::Rc;

use glam::DVec2;

use super::document::edits::{Addition, Item};
use super::document::{Action, Document, Snapshot, Subject};
use super::sketch::Sketch;
use super::text::{Address, Change};
use super::tools::{self, Tool};
use super::typing::Typing;
use crate::assets::Error;
use crate::level::write::Value;

pub(super) struct State {
    pub document: Document,
    /// The room on the plan, by its place in the text. A faulty level may have none.
    pub room: usize,
    pub selection: Vec<Subject>,
    pub tool: &'static Tool,
    /// The image that was last picked for the tools that place one.
    pub image: Option<String>,
    pub sketch: Sketch,
    pub typing: Option<Typing>,
    pub grid: Grid,
    /// Shown over the plan until the user does something else.
    pub news: Option<News>,
    /// Whether the plan is to show the whole room.
    pub wants_fit: bool,
    /// A point of the room for the plan to bring into sight.
    pub wanted_point: Option<DVec2>,
    /// A line, counted from 1, for the text to scroll to.
    pub wanted_line: Option<usize>,
    /// A value whose field is to be given the keyboard.
    pub wanted_field: Option<Address>,
}

#[derive(Clone, Copy)]
pub(super) struct Grid {
    pub snaps: bool,
    pub step: f64,
}

pub(super) struct News {
    pub text: String,
    pub kind: NewsKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum NewsKind {
    Plain,
    Refusal,
    /// It goes as soon as anything is unsaved.
    Saved,
}

impl State {
    pub fn new(document: Document) -> Self {
        Self {
            room: document.now().world().player.room,
            document,
            selection: Vec::new(),
            tool: tools::SELECT,
            image: None,
            sketch: Sketch::default(),
            typing: None,
            grid: Grid { snaps: true, step: 0.5 },
            news: None,
            wants_fit: false,
            wanted_point: None,
            wanted_line: None,
            wanted_field: None,
        }
    }

    pub fn now(&self) -> Rc<Snapshot> {
        self.document.now()
    }

    pub fn has_room(&self) -> bool {
        self.room < self.now().names().rooms.len()
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.news = Some(News { text: text.into(), kind: NewsKind::Plain });
    }

    pub fn refuse(&mut self, why: impl ToString) {
        self.news = Some(News { text: why.to_string(), kind: NewsKind::Refusal });
    }

    /// Makes the changes as one step, or says why not. True if they were made.
    pub fn edit(&mut self, name: &'static str, changes: Result<Vec<Change>, Error>) -> bool {
        self.edit_value(name, None, changes)
    }

    /// Sets a value or, with `None`, leaves it out.
    pub fn set(&mut self, address: &Address, value: Option<Value>) {
        self.edit_value("Change", Some(address.clone()), self.now().set(address, value));
    }

    /// Adds items to the room, and selects them.
    pub fn add(&mut self, name: &'static str, items: Vec<Item>) {
        if !self.has_room() {
            return self.refuse("Add a room first.");
        }
        self.make_addition(name, self.now().add(self.room, items));
    }

    /// True if it was made. What it adds is then selected.
    pub fn make_addition(&mut self, name: &'static str, addition: Addition) -> bool {
        let is_made = !addition.subjects.is_empty() && self.edit(name, Ok(addition.changes));
        if is_made {
            self.selection = addition.subjects;
        }
        is_made
    }

    /// A line that cannot be ended keeps its tool.
    pub fn take_tool(&mut self, tool: &'static Tool) {
        self.leave_sketch();
        if !self.sketch.is_begun() {
            self.tool = tool;
        }
    }

    /// The path that a new sprite gets.
    pub fn tool_image(&self) -> String {
        let first = || self.now().files().images.first().cloned();
        self.image.clone().or_else(first).unwrap_or_else(|| "sprite.png".to_owned())
    }

    /// Makes changes that add a room, and goes to it.
    pub fn add_room(&mut self, name: &'static str, changes: Vec<Change>) {
        self.leave_sketch();
        if self.edit(name, Ok(changes)) {
            self.open_room(self.now().names().rooms.len().saturating_sub(1));
        }
    }

    pub fn delete(&mut self, subjects: &[Subject]) {
        self.leave_sketch();
        if subjects == [Subject::Start] {
            self.refuse("The start can be moved, but not deleted.");
        } else if self.edit("Delete", self.now().delete(subjects)) {
            self.selection.clear();
        }
    }

    pub fn open_room(&mut self, room: usize) {
        self.leave_sketch();
        self.room = room;
        self.selection.clear();
    }

    /// Goes to the room in which a step that was undone or redone was made.
    pub fn revisit(&mut self, verb: &str, action: Option<Action>) {
        let Some(Action { name, room, .. }) = action else { return };
        if let Some(room) = room.filter(|&room| room != self.room) {
            self.open_room(room);
        }
        self.say(format!("{verb}: {name}"));
        self.forget_what_is_gone();
    }

    pub fn forget_what_is_gone(&mut self) {
        let now = self.now();
        self.room = self.room.min(now.names().rooms.len().saturating_sub(1));
        let is_there =
            |it: &Subject| *it == Subject::Start || now.tree.get(&it.address()).is_some();
        self.selection.retain(is_there);
    }

    fn edit_value(
        &mut self,
        name: &'static str,
        target: Option<Address>,
        changes: Result<Vec<Change>, Error>,
    ) -> bool {
        let action = Action { name, room: Some(self.room), target };
        let outcome = changes.and_then(|changes| self.document.edit(action, changes));
        self.forget_what_is_gone();
        outcome.map_err(|error| self.refuse(error)).is_ok()
    }
}
