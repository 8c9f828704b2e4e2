//! A level as the screen of its game works it: played, paused, or left to run behind the title.

use glam::DVec2;

use super::keymap::Keymap;
use super::origin::{Origin, Role};
use super::{LiveLevel, Onward, Play};
use crate::app::{Host, LookChoice, Start, saves::Score};
use crate::assets::{Error, Location};
use crate::level::GameFile;

impl Play {
    pub(in crate::app) fn in_game(
        game: &GameFile,
        file: Location,
        role: Role,
        look: &LookChoice,
    ) -> Result<Self, Error> {
        let level = LiveLevel::open(file, &Start::default(), look.clone())?;
        let plain = Self::new(Origin::Game(role), level, Start::default(), look.clone());
        Ok(Self { keymap: Keymap::of_player(game), ..plain }.begun())
    }

    /// For a new version of the game file.
    pub(in crate::app) fn recast(&mut self, game: &GameFile, role: Role) {
        self.origin = Origin::Game(role);
        self.change_keymap(Keymap::of_player(game));
    }

    /// Keys that were held in the level before go on working.
    pub(in crate::app) fn take_over_from(&mut self, before: Self) {
        self.controls = before.controls;
    }

    /// From the moment that a goal is reached: how well, and the level that it names.
    pub(in crate::app) fn win(&self) -> Option<(Score, Option<&Location>)> {
        self.attempt.run.won.as_ref().map(|win| (win.score, win.next.as_ref()))
    }

    pub(in crate::app) fn take_onward(&mut self) -> Option<Onward> {
        self.onward.take()
    }

    /// A frame with no input, and nothing written over the picture.
    pub(in crate::app) fn run_unattended(&mut self, now: f64, host: &mut Host) {
        self.begin_frame(now, host);
        for _ in 0..self.ticks_due(false) {
            self.tick(DVec2::ZERO);
        }
        self.end_frame(host);
    }

    /// A frame in which no time passes, nor has since the last.
    pub(in crate::app) fn stand_still(&mut self, now: f64, host: &mut Host) {
        (self.attempt.begun, self.attempt.slept_until) = (Some(now - self.attempt.time), None);
        self.clock.skip_to(now);
        self.begin_frame(now, host);
    }
}
