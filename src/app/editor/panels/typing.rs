//! A text field that has been typed in.
//!
//! A name that is half typed could be another thing's, so a field's text is held here until the
//! user leaves it.

use egui::{Context, Event, Id, Key, Rect};

use crate::app::editor::{state::State, text::Address};
use crate::level::write::Value;

pub(crate) struct Typing {
    pub(super) field: Id,
    pub(super) rect: Rect,
    pub(super) address: Address,
    pub(super) text: String,
    /// Whether the text is TOML, and not a string's contents.
    pub(super) is_toml: bool,
    pub(super) is_required: bool,
}

impl Typing {
    /// Ends the typing if the user has left the field. It comes before all else in a frame, since
    /// the click that leaves the field may change what the address means.
    pub fn settle(typing: &mut Option<Self>, context: &Context, state: &mut State) {
        let Some(Self { field, rect, .. }) = *typing else { return };
        let elsewhere = |event: &Event| matches!(event, Event::PointerButton { pos, pressed: true, .. } if !rect.contains(*pos));
        if context.input(|input| input.key_pressed(Key::Escape)) {
            *typing = None;
        } else if !context.memory(|memory| memory.has_focus(field))
            || context.input(|input| input.events.iter().any(elsewhere))
        {
            Self::commit(typing, state);
        }
    }

    pub fn commit(typing: &mut Option<Self>, state: &mut State) {
        let Some(Self { address, text, is_toml, is_required, .. }) = typing.take() else { return };
        let value = if is_toml { Value::parse(&text) } else { Some(text.as_str().into()) };
        match value {
            _ if text.is_empty() && !is_required => state.set(&address, None),
            Some(value) => state.set(&address, Some(value)),
            None => state.refuse("That is not a TOML value, so it was left as it was."),
        }
        state.document.end_gesture();
    }
}
