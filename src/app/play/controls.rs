//! Keys and the mouse, as a way to walk, as commands and as the game's buttons.

use std::rc::Rc;

use egui::{Event, InputState, Key, PointerButton, Pos2};
use glam::DVec2;

use super::buttons::{Button, Change, Switch};
use super::keymap::{Command, Keymap};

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
    pub down: Vec<Rc<str>>,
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
    /// `takes` says whether a switch works its button, given the command that it would else give.
    pub fn read(
        &mut self,
        input: &InputState,
        keymap: &Keymap,
        takes: impl Fn(&Button, Switch, Option<Command>) -> bool,
    ) -> Intent {
        let mut intent = Intent::default();
        // A tap that is over within one frame still counts for that frame.
        let mut tapped = [false; 8];
        for event in &input.events {
            let mut is_taken = |switch: Switch, pressed: bool, command| {
                let change =
                    keymap.button(switch).filter(|it| !pressed || takes(it, switch, command));
                intent.buttons.extend(change.map(|button| (button.name.clone(), pressed)));
                pressed && change.is_some()
            };
            match *event {
                Event::WindowFocused(false) => {
                    (*self, tapped) = Default::default();
                    intent.buttons.extend(keymap.buttons.iter().map(|it| (it.name.clone(), false)));
                }
                Event::PointerButton { button, pressed, pos, .. } => {
                    let is_free = !is_taken(Switch::Mouse(button), pressed, None) && pressed;
                    if button == PointerButton::Primary {
                        self.button_held = is_free;
                        intent.press = is_free.then_some(pos).or(intent.press);
                    } else if button == PointerButton::Secondary && keymap.allows(Command::Corner) {
                        intent.corners.extend(is_free.then_some(pos));
                    }
                }
                Event::Key { key, physical_key, pressed, repeat, modifiers } => {
                    let is_plain = !(modifiers.ctrl || modifiers.alt || modifiers.command);
                    let (place, command) = (physical_key.unwrap_or(key), keymap.command(key));
                    let switch = Switch::Key(place);
                    // A key that repeats may have gone down on another screen, as Enter in the menu.
                    let is_news = !pressed || (is_plain && !repeat);
                    if let Some(way) = WALKING.iter().position(|&(walks, _)| walks == place) {
                        self.held[way] = pressed && is_plain;
                        tapped[way] |= self.held[way];
                    } else if !(is_news && is_taken(switch, pressed, command))
                        && pressed
                        && is_plain
                    {
                        let is_free =
                            keymap.button(switch).is_none_or(|it| !takes(it, switch, command));
                        let counts = |it: &Command| !repeat || (is_free && it.repeats());
                        intent.commands.extend(command.filter(counts));
                    }
                }
                _ => {}
            }
        }
        for (name, is_down) in &intent.buttons {
            self.down.retain(|it| it != name);
            self.down.extend(is_down.then(|| name.clone()));
        }
        let active = (0..WALKING.len()).filter(|&way| self.held[way] || tapped[way]);
        let sum: DVec2 = active.map(|way| WALKING[way].1).sum();
        let direction = sum.clamp(DVec2::NEG_ONE, DVec2::ONE).normalize_or_zero();
        Intent { direction, button_held: self.button_held, ..intent }
    }
}
