//! What a page needs of a level that is being played.

use egui::PointerButton;

use super::buttons::{Button, Switch};
use super::{LiveLevel, Play, keymap::Command, origin::Origin};
use crate::app::{LookChoice, Start, subject::Subject};
use crate::assets::{Error, Location};

impl Play {
    /// With no menu behind it, as it is exported.
    pub fn alone(file: Location, start: &Start, look: LookChoice) -> Result<Self, Error> {
        let level = LiveLevel::open(file, start, look.clone())?;
        Ok(Self::new(Origin::Alone, level, start.clone(), look).begun())
    }

    pub(super) fn as_subject(&self) -> Subject {
        let game = &self.level.game;
        let is_at_start = game.pose() == game.world().start();
        Subject {
            file: self.level.file.clone(),
            start: if is_at_start {
                Start::default()
            } else {
                Start::at(game.world(), game.pose())
            },
            look: self.level.look.as_chosen(),
            title: game.world().about.title.clone(),
            fault: self.fault(false).map(|(fault, _)| fault.clone()),
            pad: Some(self.pad()),
        }
    }

    fn pad(&self) -> Vec<(String, &'static str)> {
        if self.shown.help {
            return vec![("close".into(), "Escape")];
        }
        let is_used = |it: &&Button| it.is_declared() || self.listens_to(&it.name);
        // A touch on the picture is the main mouse button already.
        let is_touch = |it: &Button| it.switches.contains(&Switch::Mouse(PointerButton::Primary));
        let own = self.keymap.buttons.iter().filter(is_used).filter(|it| !is_touch(it)).map(|it| {
            let name = match it.switches[0] {
                Switch::Key(key) => key.name(),
                Switch::Mouse(PointerButton::Secondary) => "MouseRight",
                Switch::Mouse(_) => "MouseMiddle",
            };
            (it.label.clone().unwrap_or(it.name.to_string()), name)
        });
        let help = self.keymap.cap(Command::Help).map(|key| ("help".into(), key));
        let way_out = self.origin.way_out().map(|(_, text)| (text.into(), "Escape"));
        let right = self.keymap.button(Switch::Mouse(PointerButton::Secondary)).filter(is_used);
        let is_free = right.is_none() && self.keymap.allows(Command::Corner);
        own.chain(is_free.then(|| ("corner".into(), "MouseRight")))
            .chain(help)
            .chain(way_out)
            .collect()
    }
}
