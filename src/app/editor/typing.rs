//! A text field that has been typed in.
//!
//! A name that is half typed could be another thing's, so a field's text is held here until the
//! user leaves it.

use egui::{Context, Event, Id, Rect};

use super::document::Snapshot;
use super::text::{Address, Change};
use crate::assets::Error;
use crate::level::write::Value;

pub(super) struct Typing {
    pub field: Id,
    pub rect: Rect,
    pub address: Address,
    pub text: String,
    /// Whether the text is TOML, and not a string's contents.
    pub is_toml: bool,
    pub is_required: bool,
    /// Why the text could not be used when the user left the field.
    pub refusal: Option<Error>,
}

impl Typing {
    /// Whether the user has left the field, or is about to by this frame's click.
    pub fn is_left(&self, context: &Context) -> bool {
        let elsewhere = |event: &Event| match event {
            Event::PointerButton { pos, pressed: true, .. } => !self.rect.contains(*pos),
            _ => false,
        };
        !context.memory(|memory| memory.has_focus(self.field))
            || context.input(|input| input.events.iter().any(elsewhere))
    }

    pub fn changes(&self, level: &Snapshot) -> Result<Vec<Change>, Error> {
        let value = match self.text.as_str() {
            "" if !self.is_required => None,
            text if self.is_toml => {
                Some(Value::parse(text).ok_or_else(|| Error::new("That is not a TOML value."))?)
            }
            text => Some(text.into()),
        };
        level.set(&self.address, value)
    }
}
