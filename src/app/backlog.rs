//! Input that waits for a later frame.
//!
//! Widgets take a frame's events in the order of the layout, not of time. So after a slow frame,
//! letters would miss the field that a click has just opened, and a save would miss the letters.

use egui::{Event, Key};

#[derive(Default)]
pub(super) struct Backlog(Vec<Event>);

#[derive(PartialEq)]
enum Kind {
    Click,
    Typing,
    Command,
}

impl Backlog {
    /// Adds the new events, and gives the oldest for as long as they are of one kind.
    pub fn next_frame(&mut self, new: Vec<Event>) -> Vec<Event> {
        self.0.extend(new);
        let first = self.0.iter().find_map(kind);
        let is_other = |event: &Event| kind(event).is_some() && kind(event) != first;
        let end = self.0.iter().position(is_other).unwrap_or(self.0.len());
        self.0.drain(..end).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// `None` for what goes with any kind.
fn kind(event: &Event) -> Option<Kind> {
    use Key::{Enter, Escape, F1, F2, F4, F5, Tab};
    Some(match event {
        Event::PointerButton { .. } => Kind::Click,
        Event::Key { pressed: false, .. } => return None,
        Event::Key { key: Enter | Escape | Tab | F1 | F2 | F4 | F5, .. } => Kind::Command,
        Event::Key { modifiers, .. } if modifiers.command => Kind::Command,
        Event::Key { .. } | Event::Text(_) | Event::Paste(_) | Event::Cut => Kind::Typing,
        _ => return None,
    })
}
