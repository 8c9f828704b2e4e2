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
    pub fn add(&mut self, events: impl IntoIterator<Item = Event>) {
        self.0.extend(events);
    }

    /// Gives the oldest events for as long as they are of one kind, and at most one click or command.
    pub fn next_frame(&mut self) -> Vec<Event> {
        let first = self.0.iter().find_map(kind);
        let is_other = |event: &Event| kind(event).is_some() && kind(event) != first;
        // A key that is held repeats faster than slow frames come.
        let is_after_last = |[one, next]: &[Event; 2]| ends_frame(one) && one != next;
        let ends = [
            self.0.iter().position(is_other),
            self.0.array_windows().position(is_after_last).map(|last| last + 1),
        ];
        let end = ends.into_iter().flatten().min().unwrap_or(self.0.len());
        self.0.drain(..end).collect()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether a click or a key is waiting.
    pub fn has_work(&self) -> bool {
        self.0.iter().any(|event| kind(event).is_some())
    }
}

fn ends_frame(event: &Event) -> bool {
    matches!(event, Event::PointerButton { pressed: false, .. })
        || kind(event) == Some(Kind::Command)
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
