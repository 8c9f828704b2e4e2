//! What buttons and keys ask for.

use egui::{Event, InputState, Key, Modifiers};
use glam::DVec2;

use super::text::Address;
use super::tools::{self, Tool};
use crate::app::FileKind;

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Command {
    Save,
    SaveAs,
    Undo,
    Redo,
    PlayFromStart,
    PlayFromPointer,
    Use(&'static Tool),
    Duplicate,
    Copy,
    Paste(String),
    /// The selection, or the last corner of what is being drawn.
    Delete,
    SelectAll,
    /// By this many steps of the grid.
    Nudge(DVec2),
    /// Ends a line.
    Finish,
    Cancel,
    Fit,
    /// So many rooms down the list.
    TurnRoom(isize),
    ToggleSnap,
    ToggleText,
    /// Opens the chooser for a value or, with none, for the palette.
    Choose(FileKind, Option<Address>),
    Help,
    Licenses,
}

/// What has the keyboard.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Plan,
    /// A widget whose every change goes into the document at once.
    Widget,
    /// A field with an undo of its own.
    Field,
}

/// Takes the events that are commands out of the input, in order.
pub(super) fn take(input: &mut InputState, focus: Focus) -> Vec<Command> {
    let mut commands = Vec::new();
    input.events.retain(|event| {
        let found = match event {
            &Event::Key { key, pressed: true, repeat, modifiers, .. } => {
                let command = of_key(key, modifiers).filter(|command| command.works_in(focus));
                command.filter(|it| !repeat || it.repeats()).into_iter().collect()
            }
            _ if focus != Focus::Plan => Vec::new(),
            Event::Copy => vec![Command::Copy],
            Event::Cut => vec![Command::Copy, Command::Delete],
            Event::Paste(text) => vec![Command::Paste(text.clone())],
            _ => Vec::new(),
        };
        let is_other = found.is_empty();
        commands.extend(found);
        is_other
    });
    commands
}

fn of_key(key: Key, modifiers: Modifiers) -> Option<Command> {
    if modifiers.alt {
        return None;
    }
    Some(match (modifiers.command, key) {
        (true, Key::S) if modifiers.shift => Command::SaveAs,
        (true, Key::S) => Command::Save,
        (true, Key::Z) if modifiers.shift => Command::Redo,
        (true, Key::Z) => Command::Undo,
        (true, Key::Y) => Command::Redo,
        (true, Key::D) => Command::Duplicate,
        (true, Key::A) => Command::SelectAll,
        (true, _) => return None,
        (_, Key::Space) => Command::PlayFromPointer,
        (_, Key::F5) => Command::PlayFromStart,
        (_, Key::Delete | Key::Backspace) => Command::Delete,
        (_, Key::ArrowLeft) => Command::Nudge(DVec2::NEG_X),
        (_, Key::ArrowRight) => Command::Nudge(DVec2::X),
        (_, Key::ArrowUp) => Command::Nudge(DVec2::Y),
        (_, Key::ArrowDown) => Command::Nudge(DVec2::NEG_Y),
        (_, Key::Enter) => Command::Finish,
        (_, Key::Escape) => Command::Cancel,
        (_, Key::F) => Command::Fit,
        (_, Key::PageUp) => Command::TurnRoom(-1),
        (_, Key::PageDown) => Command::TurnRoom(1),
        (_, Key::G) => Command::ToggleSnap,
        (_, Key::F2) => Command::ToggleText,
        (_, Key::F1) => Command::Help,
        (_, Key::F4) => Command::Licenses,
        _ => Command::Use(tools::BUILDING.iter().find(|tool| tool.key == Some(key))?),
    })
}

impl Command {
    fn works_in(&self, focus: Focus) -> bool {
        match self {
            Self::Save | Self::SaveAs | Self::PlayFromStart | Self::ToggleText => true,
            Self::Help | Self::Licenses => true,
            Self::Undo | Self::Redo => focus != Focus::Field,
            _ => focus == Focus::Plan,
        }
    }

    fn repeats(&self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Nudge(_) | Self::TurnRoom(_))
    }
}
