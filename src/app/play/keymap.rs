//! What each key does: the engine's commands, as far as a game allows them, and the game's buttons.

use egui::Key;

use super::buttons::{self, Button, Switch};
use crate::level::{GameFile, Tool};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Help,
    Leave,
    EndPlaytest,
    Restart,
    NextLevel,
    PreviousLevel,
    NextLook,
    Panel,
    HighlightPortals,
    ZoomIn,
    ZoomOut,
    FullScreen,
    Mute,
    Quieter,
    Louder,
    Screenshot,
    SaveWalk,
    Statistics,
    Licenses,
    Trail,
    Beam,
    Ruler,
    Corner,
    Readout,
    Map,
    Clear,
}

/// A command, its keys, how the help names them, and what it says of it.
pub(super) struct Binding(pub Command, pub &'static [Key], pub &'static str, pub &'static str);

pub(super) const PLAYING: &[Binding] = &[
    Binding(Command::ZoomIn, &[Key::Plus, Key::Equals], "+", "Zoom in, as the wheel does"),
    Binding(Command::ZoomOut, &[Key::Minus], "-", "Zoom out"),
    Binding(Command::Restart, &[Key::R, Key::Home], "R", "Restart"),
    Binding(Command::FullScreen, &[Key::F], "F", "Full screen"),
    Binding(Command::Help, &[Key::H, Key::F1, Key::Questionmark], "H", "This help"),
];

pub(super) const SOUND: &[Binding] = &[
    Binding(Command::Mute, &[Key::V], "V", "Sound off or on"),
    Binding(Command::Quieter, &[Key::F7], "F7", "Quieter"),
    Binding(Command::Louder, &[Key::F8], "F8", "Louder"),
];

pub(super) const SKIPPING: &[Binding] = &[
    Binding(Command::NextLevel, &[Key::N, Key::PageDown], "N", "Next level"),
    Binding(Command::PreviousLevel, &[Key::P, Key::PageUp], "P", "Previous level"),
];

pub(super) const IN_A_CATALOG: &[Binding] = &[leaving("Back to the menu")];
pub(super) const IN_A_GAME: &[Binding] = &[leaving("Pause")];
pub(super) const IN_A_PROGRAM: &[Binding] = &[leaving("Quit")];

pub(super) const IN_A_PLAYTEST: &[Binding] =
    &[Binding(Command::EndPlaytest, &[Key::Space, Key::F5], "F5", "Back to the editor")];

pub(super) const LEARNING: &[Binding] = &[
    Binding(Command::HighlightPortals, &[Key::O, Key::F2], "O", "Outline the portals"),
    Binding(Command::Map, &[Key::M], "M", "Map of the rooms as they really lie"),
    Binding(Command::Trail, &[Key::T], "T", "Trail behind you"),
    Binding(Command::Beam, &[Key::B], "B", "Straight beam, aimed or typed"),
    Binding(Command::Ruler, &[Key::U], "U", "Ruler: shortest way to the pointer"),
    Binding(Command::Corner, &[Key::C], "C", "Corner of a triangle, or right-click"),
    Binding(Command::Readout, &[Key::I], "I", "Turn, scale and mirroring so far"),
    Binding(Command::Clear, &[Key::X], "X", "Clear the trail and the triangle"),
];

pub(super) const MAKING: &[Binding] = &[
    Binding(Command::NextLook, &[Key::L], "L", "Next look"),
    Binding(Command::Panel, &[Key::K, Key::F6], "K", "Sliders and clock of the look"),
    Binding(Command::Statistics, &[Key::F3], "F3", "Frame time, draw calls and scale"),
    Binding(Command::SaveWalk, &[Key::F9], "F9", "Save the moves of this walk"),
    Binding(Command::Screenshot, &[Key::F12], "F12", "Save a screenshot"),
    Binding(Command::Licenses, &[Key::F4], "F4", "Licences"),
];

const fn leaving(text: &'static str) -> Binding {
    Binding(Command::Leave, &[Key::Escape], "Esc", text)
}

pub(super) fn bindings() -> impl Iterator<Item = &'static Binding> {
    [PLAYING, SOUND, SKIPPING, IN_A_CATALOG, IN_A_PLAYTEST, LEARNING, MAKING].into_iter().flatten()
}

impl Command {
    /// Whether a key that is held gives it again and again.
    pub fn repeats(self) -> bool {
        matches!(self, Self::ZoomIn | Self::ZoomOut | Self::Quieter | Self::Louder)
    }

    /// A game that has any of these allows it.
    fn tools(self) -> &'static [Tool] {
        match self {
            Self::Leave | Self::EndPlaytest | Self::Licenses => &[],
            Self::Help => &[Tool::Help],
            Self::Restart => &[Tool::Restart],
            Self::NextLevel | Self::PreviousLevel => &[Tool::Skip],
            Self::NextLook => &[Tool::Looks],
            Self::Panel => &[Tool::LookPanel],
            Self::HighlightPortals => &[Tool::Portals],
            Self::ZoomIn | Self::ZoomOut => &[Tool::Zoom],
            Self::FullScreen => &[Tool::FullScreen],
            Self::Mute | Self::Quieter | Self::Louder => &[Tool::Volume],
            Self::Screenshot => &[Tool::Screenshot],
            Self::SaveWalk => &[Tool::SaveWalk],
            Self::Statistics => &[Tool::Statistics],
            Self::Trail => &[Tool::Trail],
            Self::Beam => &[Tool::Beam],
            Self::Ruler => &[Tool::Ruler],
            Self::Corner => &[Tool::Triangle],
            Self::Readout => &[Tool::Readout],
            Self::Map => &[Tool::Map],
            Self::Clear => &[Tool::Trail, Tool::Triangle],
        }
    }
}

pub(super) struct Keymap {
    pub buttons: Vec<Button>,
    /// `None` for an author, or outside a game: then every command is allowed.
    tools: Option<Vec<Tool>>,
}

impl Keymap {
    /// With every tool.
    pub fn of_author(game: Option<&GameFile>) -> Self {
        Self { buttons: buttons::with_usual(game.map_or(&[], |it| &it.buttons)), tools: None }
    }

    pub fn of_player(game: &GameFile) -> Self {
        Self { tools: Some(game.game.tools.clone()), ..Self::of_author(Some(game)) }
    }

    pub fn has(&self, tool: Tool) -> bool {
        self.tools.as_ref().is_none_or(|tools| tools.contains(&tool))
    }

    pub fn allows(&self, command: Command) -> bool {
        self.tools.is_none()
            || command == Command::Leave
            || command.tools().iter().any(|&tool| self.has(tool))
    }

    pub fn button(&self, switch: Switch) -> Option<&Button> {
        self.buttons.iter().find(|button| button.switches.contains(&switch))
    }

    pub fn command(&self, key: Key) -> Option<Command> {
        let binding = bindings().find(|binding| binding.1.contains(&key))?;
        self.allows(binding.0).then_some(binding.0)
    }

    /// How to name a key that still gives a command, if one does.
    pub fn cap(&self, command: Command) -> Option<&'static str> {
        let &Binding(_, keys, usual, _) = bindings().find(|it| it.0 == command)?;
        let is_free = |&key: &Key| !self.button(Switch::Key(key)).is_some_and(Button::is_declared);
        let cap = match Key::from_name(usual).is_none_or(|key| is_free(&key)) {
            true => Some(usual),
            false => keys.iter().copied().find(is_free).map(Key::symbol_or_name),
        };
        cap.filter(|_| self.allows(command))
    }
}
