//! The buttons that a game can have, and the changes to them that wait for a tick.

use std::collections::VecDeque;

use egui::Key;

use crate::game::Game;

pub(super) const CLICK: &str = "click";
pub(super) const RIGHT_CLICK: &str = "right-click";

/// Each one's name, its keys by their place on a US keyboard, and how the help names those.
const BUTTONS: [(&str, &[Key], &str); 14] = [
    ("fire", &[Key::Space], "Space"),
    ("use", &[Key::E, Key::Enter], "E"),
    ("alt", &[Key::Q], "Q"),
    (CLICK, &[], "Mouse"),
    (RIGHT_CLICK, &[], "Mouse"),
    ("1", &[Key::Num1], "1"),
    ("2", &[Key::Num2], "2"),
    ("3", &[Key::Num3], "3"),
    ("4", &[Key::Num4], "4"),
    ("5", &[Key::Num5], "5"),
    ("6", &[Key::Num6], "6"),
    ("7", &[Key::Num7], "7"),
    ("8", &[Key::Num8], "8"),
    ("9", &[Key::Num9], "9"),
];

/// A button's name, and whether it goes down.
pub(super) type Change = (&'static str, bool);

pub(in crate::app) fn names() -> impl Iterator<Item = &'static str> + Clone {
    BUTTONS.iter().map(|button| button.0)
}

pub(super) fn of_key(place: Key) -> Option<&'static str> {
    BUTTONS.iter().find(|button| button.1.contains(&place)).map(|button| button.0)
}

/// The keys of these buttons, each with a word for it. The digits share a line.
pub(super) fn described(is_listed: impl Fn(&str) -> bool) -> Vec<(String, &'static str)> {
    let listed = BUTTONS.iter().filter(|button| is_listed(button.0));
    let (digits, named): (Vec<_>, Vec<_>) = listed.partition(|button| button.0 == button.2);
    let digits = Vec::from_iter(digits.into_iter().map(|&(name, ..)| name)).join(" ");
    let named = named.into_iter().map(|&(name, _, keys)| (keys.to_owned(), name));
    named.chain((!digits.is_empty()).then_some((digits, "choose"))).collect()
}

#[derive(Default)]
pub(super) struct Waiting(VecDeque<Change>);

impl Waiting {
    /// Passes over one that would change nothing.
    pub fn add(&mut self, change @ (name, is_down): Change, game: &Game) {
        let last = self.0.iter().rev().find(|it| it.0 == name);
        if last.map_or_else(|| game.is_held(name), |it| it.1) != is_down {
            self.0.push_back(change);
        }
    }

    pub fn release_all(&mut self, game: &Game) {
        names().for_each(|name| self.add((name, false), game));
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
