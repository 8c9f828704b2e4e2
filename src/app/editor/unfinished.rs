//! Work that is on screen but not yet in the document: a field's text, and what is half drawn.

use glam::DVec2;

use super::document::Action;
use super::state::State;
use super::text::{Address, Change};
use super::tools::{Gesture, Work};
use super::typing::Typing;
use crate::assets::quoted;
use crate::level::{ItemKind, keys::Type, write::Value};

impl State {
    /// Whether anything on screen is not in the file.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_unsaved() || self.typing.is_some() || self.sketch.is_begun()
    }

    /// The changes that would put it in the document.
    pub fn unfinished(&self) -> Vec<Change> {
        [self.typed(), self.drawn()].concat()
    }

    /// False if the text is refused. It is then still held, with the reason.
    pub fn finish_typing(&mut self) -> bool {
        let Some(typing) = self.typing.take() else { return true };
        let action = Action { room: Some(self.room), ..Action::new("Change") };
        let outcome = typing.changes(&self.now()).and_then(|it| self.document.edit(action, it));
        self.typing = outcome.err().map(|why| Typing { refusal: Some(why), ..typing });
        self.forget_what_is_gone();
        self.typing.is_none()
    }

    /// Makes what has been typed for a value so far a part of the same step as the last letters.
    pub fn apply_typing(&mut self, address: &Address) {
        let Some(typing) = self.typing.take_if(|it| it.address == *address) else { return };
        let action = Action { room: Some(self.room), target: Some(address.clone()), name: "Type" };
        let outcome = typing.changes(&self.now()).and_then(|it| self.document.edit(action, it));
        self.typing = outcome.is_err().then_some(typing);
    }

    /// The first is refused if the text could not take the item, since no copy of it could be kept.
    pub fn add_corner(&mut self, kind: ItemKind, gesture: Gesture, at: DVec2) {
        let now = self.now();
        let trial = || now.add(self.room, vec![(kind, Value::table([]))]).changes;
        if !self.sketch.is_begun()
            && let Err(why) = now.tree_after(trial())
        {
            self.refuse(why);
        } else if let Some(place) = self.sketch.click(kind, gesture, at) {
            self.draw(kind, place);
        }
    }

    /// Ends a line or a polygon that has enough corners.
    pub fn finish_sketch(&mut self) {
        if let Some((kind, place)) = self.sketched() {
            self.draw(kind, place);
        }
    }

    /// The same, but one with too few is dropped.
    pub fn leave_sketch(&mut self) {
        match self.sketched() {
            Some((kind, place)) => self.draw(kind, place),
            None => self.sketch.points.clear(),
        }
    }

    /// Drops a field's text or else what is half drawn, as a step that Redo makes. False if there
    /// was neither.
    pub fn cancel_unfinished(&mut self) -> bool {
        let (typed, drawn) = (self.typed(), self.drawn());
        let changes = match self.typing.take() {
            Some(_) => typed,
            None if std::mem::take(&mut self.sketch).is_begun() => drawn,
            None => return false,
        };
        let action = Action { room: Some(self.room), ..Action::new("What was cancelled") };
        if self.document.set_aside(action, changes) {
            self.say("Cancelled. Redo brings it back.");
        }
        true
    }

    /// Adds the item that the tool in hand has placed. If it has a text, typing goes there next.
    fn draw(&mut self, kind: ItemKind, place: Value) {
        let addition = self.now().add_new(self.room, kind, place, &self.tool_image());
        if !self.make_addition(self.tool.name, addition) {
            return;
        }
        self.sketch.points.clear();
        let text = kind.table().keys.iter().find(|key| matches!(key.ty, Type::Text));
        let item = self.selection.first();
        self.wanted_field = item.zip(text).map(|(item, key)| item.address().key(key.name));
        let now = self.now();
        if let Some((room, _)) = self.selection.get(1).and_then(|&key| now.thing(key)) {
            let room = quoted(&now.names().rooms[room].name);
            self.say(format!("Its key lies in {room}, where the player can reach it."));
        }
        self.selection.truncate(1);
    }

    fn typed(&self) -> Vec<Change> {
        let Some(typing) = &self.typing else { return Vec::new() };
        typing.changes(&self.now()).unwrap_or_else(|_| vec![typing.as_it_is()])
    }

    fn drawn(&self) -> Vec<Change> {
        self.now().add(self.room, Vec::from_iter(self.sketched())).changes
    }

    fn sketched(&self) -> Option<(ItemKind, Value)> {
        let Work::Draw(kind, gesture) = self.tool.work else { return None };
        Some((kind, self.sketch.place(gesture)?))
    }
}
