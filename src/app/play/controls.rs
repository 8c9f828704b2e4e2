//! Keys and the mouse, as a way to walk, as commands and as the game's buttons.

use egui::{Event, InputState, Key, PointerButton, Pos2};
use glam::DVec2;

use super::buttons::{self, CLICK, Change, RIGHT_CLICK};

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

pub(super) const IN_A_CATALOG: &[Binding] = &[
    Binding(Command::NextLevel, &[Key::N, Key::PageDown], "N", "Next level"),
    Binding(Command::PreviousLevel, &[Key::P, Key::PageUp], "P", "Previous level"),
    Binding(Command::Leave, &[Key::Escape], "Esc", "Back to the menu"),
];

pub(super) const IN_A_PLAYTEST: &[Binding] =
    &[Binding(Command::EndPlaytest, &[Key::Space, Key::F5], "F5", "Back to the editor")];

pub(super) const IN_A_PROGRAM: &[Binding] =
    &[Binding(Command::Leave, &[Key::Escape], "Esc", "Quit")];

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

/// By their place on a US keyboard, whatever is printed on them.
pub(super) const WALKING: [(Key, DVec2); 8] = [
    (Key::W, DVec2::Y),
    (Key::A, DVec2::NEG_X),
    (Key::S, DVec2::NEG_Y),
    (Key::D, DVec2::X),
    (Key::ArrowUp, DVec2::Y),
    (Key::ArrowLeft, DVec2::NEG_X),
    (Key::ArrowDown, DVec2::NEG_Y),
    (Key::ArrowRight, DVec2::X),
];

#[derive(Default)]
pub(super) struct Controls {
    /// In the order of `WALKING`.
    held: [bool; 8],
    button_held: bool,
    /// The game's buttons that are down, which a new game must be told of again.
    pub down: Vec<&'static str>,
}

/// What one frame's input asks for.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Intent {
    /// Of unit length, or zero.
    pub direction: DVec2,
    /// Whether the main button is down, and has been since the window last had the focus.
    pub button_held: bool,
    /// Where it was pressed in this frame.
    pub press: Option<Pos2>,
    pub commands: Vec<Command>,
    /// Where the other button was pressed. A slow frame can hold several presses.
    pub corners: Vec<Pos2>,
    /// The game's. Any may be let go that was never pressed.
    pub buttons: Vec<Change>,
}

impl Controls {
    /// Walking and buttons go by a key's place, and commands by its letter. The place wins.
    ///
    /// `takes` says whether the game gets a button, given the command that its key would else give.
    pub fn read(
        &mut self,
        input: &InputState,
        takes: impl Fn(&str, Option<Command>) -> bool,
    ) -> Intent {
        let mut intent = Intent::default();
        // A tap that is over within one frame still counts for that frame.
        let mut tapped = [false; 8];
        for event in &input.events {
            let mut is_taken = |button: Option<&'static str>, pressed: bool, command| {
                let change = button.filter(|name| !pressed || takes(name, command));
                intent.buttons.extend(change.map(|name| (name, pressed)));
                pressed && change.is_some()
            };
            match *event {
                Event::WindowFocused(false) => {
                    (*self, tapped) = Default::default();
                    intent.buttons.extend(buttons::names().map(|name| (name, false)));
                }
                Event::PointerButton { button: PointerButton::Primary, pressed, pos, .. } => {
                    self.button_held = !is_taken(Some(CLICK), pressed, None) && pressed;
                    intent.press = self.button_held.then_some(pos).or(intent.press);
                }
                Event::PointerButton { button: PointerButton::Secondary, pressed, pos, .. } => {
                    let is_corner = !is_taken(Some(RIGHT_CLICK), pressed, None) && pressed;
                    intent.corners.extend(is_corner.then_some(pos));
                }
                Event::Key { key, physical_key, pressed, repeat, modifiers } => {
                    let is_plain = !(modifiers.ctrl || modifiers.alt || modifiers.command);
                    let (place, command) = (physical_key.unwrap_or(key), command_of(key));
                    // A key that repeats may have gone down on another screen, as Enter in the menu.
                    let button =
                        buttons::of_key(place).filter(|_| !pressed || (is_plain && !repeat));
                    if let Some(way) = WALKING.iter().position(|&(walks, _)| walks == place) {
                        self.held[way] = pressed && is_plain;
                        tapped[way] |= self.held[way];
                    } else if !is_taken(button, pressed, command) && pressed && is_plain {
                        let is_free = buttons::of_key(place).is_none_or(|it| !takes(it, command));
                        let zooms = |c: &Command| matches!(c, Command::ZoomIn | Command::ZoomOut);
                        intent
                            .commands
                            .extend(command.filter(|it| !repeat || (is_free && zooms(it))));
                    }
                }
                _ => {}
            }
        }
        for &(name, is_down) in &intent.buttons {
            self.down.retain(|&it| it != name);
            self.down.extend(is_down.then_some(name));
        }
        let active = (0..WALKING.len()).filter(|&way| self.held[way] || tapped[way]);
        let sum: DVec2 = active.map(|way| WALKING[way].1).sum();
        let direction = sum.clamp(DVec2::NEG_ONE, DVec2::ONE).normalize_or_zero();
        Intent { direction, button_held: self.button_held, ..intent }
    }
}

fn command_of(key: Key) -> Option<Command> {
    bindings().find(|binding| binding.1.contains(&key)).map(|binding| binding.0)
}

pub(super) fn bindings() -> impl Iterator<Item = &'static Binding> {
    [PLAYING, IN_A_CATALOG, IN_A_PLAYTEST, LEARNING, MAKING].into_iter().flatten()
}
