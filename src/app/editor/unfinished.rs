//! Work that is on screen but not yet in the document: a field's text, and what is half drawn.

use super::document::Action;
use super::state::State;
use super::text::{Address, Change};
use super::tools::Work;
use super::typing::Typing;
use crate::assets::quoted;
use crate::level::{ItemKind, keys::Type, write::Value};

impl State {
    /// Whether anything on screen is not in the file.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_unsaved() || self.typing.is_some() || !self.sketch.points.is_empty()
    }

    /// The changes that would put it in the document. Text that would be refused goes in as a
    /// string, which is then an error that can be mended.
    pub fn unfinished(&self) -> Vec<Change> {
        let now = self.now();
        let typed = self.typing.iter().flat_map(|typing| {
            let as_it_is =
                |_| vec![Change::Set(typing.address.clone(), typing.text.as_str().into())];
            typing.changes(&now).unwrap_or_else(as_it_is)
        });
        let drawn = self.sketched().map(|item| now.add(self.room, vec![item]).changes);
        typed.chain(drawn.into_iter().flatten()).collect()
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

    /// Drops all of it, but as a step that Redo makes again. False if there was none.
    pub fn cancel_unfinished(&mut self) -> bool {
        let was_begun = self.typing.is_some() || !self.sketch.points.is_empty();
        let (before, changes) = (self.now(), self.unfinished());
        let action = Action { room: Some(self.room), ..Action::new("What was cancelled") };
        if !changes.is_empty()
            && self.document.edit(action, changes).is_ok()
            && self.document.text() != before.tree.text
        {
            self.document.undo();
            self.say("Cancelled. Redo brings it back.");
        }
        self.typing = None;
        self.sketch.points.clear();
        was_begun
    }

    /// Adds the item that the tool in hand has placed. If it has a text, typing goes there next.
    pub fn draw(&mut self, kind: ItemKind, place: Value) {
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

    fn sketched(&self) -> Option<(ItemKind, Value)> {
        let Work::Draw(kind, gesture) = self.tool.work else { return None };
        Some((kind, self.sketch.place(gesture)?))
    }
}
