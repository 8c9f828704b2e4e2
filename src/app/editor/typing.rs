//! A text field that has been typed in.
//!
//! A name that is half typed could be another thing's, so a field's text is held here until the
//! user leaves it.

use egui::{Context, Event, Id, Rect};

use super::document::Snapshot;
use super::text::{Address, Change};
use crate::assets::Error;
use crate::level::{keys::Range, write::Value};

pub(super) struct Typing {
    pub field: Id,
    pub rect: Rect,
    pub address: Address,
    pub text: String,
    pub form: Form,
    pub is_required: bool,
    /// Why the text could not be used when the user left the field.
    pub refusal: Option<Error>,
}

/// What a field's text stands for.
#[derive(Clone, PartialEq)]
pub(super) enum Form {
    /// A string's contents, on one line.
    Line,
    Lines,
    Toml,
    Number(Slot),
}

/// One of the numbers in a value, which need not be written in the level yet.
#[derive(Clone, PartialEq)]
pub(super) struct Slot {
    pub value: Value,
    /// The way to it through the value's lists.
    pub indices: Vec<usize>,
    pub range: Range,
}

impl Slot {
    pub fn parse(&self, text: &str) -> Result<f64, Error> {
        let Range { least, most, whole } = self.range;
        let fits = |it: &f64| (least..=most).contains(it) && (!whole || it.fract() == 0.0);
        let kind = if whole { "a whole number" } else { "a number, as in `1.5`," };
        let refusal = || Error::new(format!("Give {kind} from {least} to {most}."));
        text.trim().parse().ok().filter(fits).ok_or_else(refusal)
    }

    /// The value with this in the number's place.
    pub fn filled(&self, with: Value) -> Value {
        let mut value = self.value.clone();
        *self.indices.iter().fold(&mut value, |value, &index| match value {
            Value::List(parts) => &mut parts[index],
            other => other,
        }) = with;
        value
    }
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
        let value = match (&self.form, self.text.as_str()) {
            (_, "") if !self.is_required => None,
            (Form::Line | Form::Lines, text) => Some(text.into()),
            (Form::Toml, text) => {
                Some(Value::parse(text).ok_or_else(|| Error::new("That is not a TOML value."))?)
            }
            (Form::Number(slot), text) => Some(slot.filled(slot.parse(text)?.into())),
        };
        level.set(&self.address, value)
    }

    /// Puts text that is refused in the level as a string, which is an error that can be mended.
    pub fn as_it_is(&self) -> Change {
        let text = self.text.as_str().into();
        let value = if let Form::Number(slot) = &self.form { slot.filled(text) } else { text };
        Change::Set(self.address.clone(), value)
    }
}
