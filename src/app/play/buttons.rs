//! The buttons that a game can have, and the changes to them that wait for a tick.

use std::{collections::VecDeque, rc::Rc};

use egui::{Key, PointerButton};

use crate::game::Game;
use crate::level;

/// Each one's name, and its keys as a game file would give them.
const USUAL: [(&str, &[&str]); 14] = [
    ("fire", &["Space"]),
    ("use", &["E", "Enter"]),
    ("alt", &["Q"]),
    ("click", &["MouseLeft"]),
    ("right-click", &["MouseRight"]),
    ("1", &["1"]),
    ("2", &["2"]),
    ("3", &["3"]),
    ("4", &["4"]),
    ("5", &["5"]),
    ("6", &["6"]),
    ("7", &["7"]),
    ("8", &["8"]),
    ("9", &["9"]),
];

/// What a finger presses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Switch {
    /// By its place on a US keyboard.
    Key(Key),
    Mouse(PointerButton),
}

impl Switch {
    /// From one of the words of a game file.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "MouseLeft" => Self::Mouse(PointerButton::Primary),
            "MouseRight" => Self::Mouse(PointerButton::Secondary),
            "MouseMiddle" => Self::Mouse(PointerButton::Middle),
            key => Self::Key(Key::from_name(key)?),
        })
    }

    /// As the help names it.
    pub fn cap(self) -> &'static str {
        match self {
            Self::Key(key) => key.symbol_or_name(),
            Self::Mouse(PointerButton::Primary) => "Click",
            Self::Mouse(PointerButton::Secondary) => "Right-click",
            Self::Mouse(_) => "Middle-click",
        }
    }
}

pub(super) struct Button {
    pub name: Rc<str>,
    /// Never empty.
    pub switches: Vec<Switch>,
    /// Only one of a game file has this, and such a one takes its keys from any other job.
    pub label: Option<String>,
}

impl Button {
    pub fn is_declared(&self) -> bool {
        self.label.is_some()
    }

    /// Its keys, and a word for it.
    fn described(&self) -> (String, String) {
        let caps = match (&self.label, self.switches[0]) {
            (Some(_), _) => Vec::from_iter(self.switches.iter().map(|it| it.cap())).join(" "),
            (None, Switch::Mouse(_)) => "Mouse".into(),
            (None, key) => key.cap().into(),
        };
        (caps, self.label.clone().unwrap_or(self.name.to_string()))
    }
}

/// A button's name, and whether it goes down.
pub(super) type Change = (Rc<str>, bool);

/// Those of a game file, and what they leave of the usual ones.
pub(super) fn with_usual(declared: &[level::Button]) -> Vec<Button> {
    let mut all = Vec::from_iter(declared.iter().map(|it| Button {
        name: it.name.value.as_str().into(),
        switches: it.keys.iter().filter_map(|key| Switch::named(key.value)).collect(),
        label: Some(it.label.clone().unwrap_or(it.name.value.clone())),
    }));
    for (name, keys) in USUAL {
        let is_free = |switch: &Switch| all.iter().all(|it| !it.switches.contains(switch));
        let switches = keys.iter().filter_map(|key| Switch::named(key)).filter(is_free).collect();
        if all.iter().all(|it| &*it.name != name) {
            all.push(Button { name: name.into(), switches, label: None });
        }
    }
    all.retain(|button| !button.switches.is_empty());
    all
}

/// The keys of these buttons, each with a word for it. The usual digits share a line.
pub(super) fn described<'a>(listed: impl Iterator<Item = &'a Button>) -> Vec<(String, String)> {
    let is_digit = |it: &&Button| !it.is_declared() && it.name.parse::<u8>().is_ok();
    let (digits, named): (Vec<_>, Vec<_>) = listed.partition(is_digit);
    let digits = Vec::from_iter(digits.into_iter().map(|it| &*it.name)).join(" ");
    let named = named.into_iter().map(Button::described);
    named.chain((!digits.is_empty()).then(|| (digits, "choose".into()))).collect()
}

#[derive(Default)]
pub(super) struct Waiting(VecDeque<Change>);

impl Waiting {
    /// Passes over one that would change nothing.
    pub fn add(&mut self, change: Change, game: &Game) {
        let last = self.0.iter().rev().find(|it| it.0 == change.0);
        if last.map_or_else(|| game.is_held(&change.0), |it| it.1) != change.1 {
            self.0.push_back(change);
        }
    }

    pub fn release_all(&mut self, buttons: &[Button], game: &Game) {
        buttons.iter().for_each(|button| self.add((button.name.clone(), false), game));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// No button changes twice in a tick, so that even the quickest tap is held for one.
    pub fn next_tick(&mut self) -> Vec<Change> {
        let mut changes = Vec::<Change>::new();
        while let Some(next) = self.0.pop_front_if(|next| changes.iter().all(|it| it.0 != next.0)) {
            changes.push(next);
        }
        changes
    }
}
