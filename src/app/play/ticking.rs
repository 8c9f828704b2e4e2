//! Time in the game: when it ticks, sleeps and pauses, and what goes into each tick and comes of it.

use std::error::Error as AnyError;

use glam::DVec2;

use super::Play;
use super::attempt::{Attempt, Run, Win};
use super::buttons::{Button, Switch};
use super::keymap::Command;
use super::pace::STEP;
use crate::app::{Canvas, Rules, saves::Score, terminal};
use crate::assets::{Error, moves::Input};
use crate::game::{BodyId, Game};
use crate::shot::tell_prints;

impl Play {
    /// Whether anything can read the buttons and the pointer.
    fn has_listeners(&self) -> bool {
        self.rules.is_some() || self.level.game.has_scripts()
    }

    pub(super) fn listens_to(&self, button: &str) -> bool {
        self.level.game.listens_to(button)
            || self.rules.as_ref().is_some_and(|rules| rules.buttons().contains(&button))
    }

    /// Whether the game gets a press of a button's switch, which would else give `command`.
    pub(super) fn takes(
        &self,
        button: &Button,
        switch: Switch,
        command: Option<Command>,
        is_pointing: bool,
    ) -> bool {
        let is_wanted = button.is_declared() || self.listens_to(&button.name);
        match command.filter(|&it| it != Command::EndPlaytest || self.origin.is_editor()) {
            _ if matches!(switch, Switch::Mouse(_)) => is_pointing && is_wanted,
            Some(_) => is_wanted,
            None => self.has_listeners(),
        }
    }

    /// While the player cannot see or work the game, time passes only as they walk.
    pub(super) fn is_paused(&self) -> bool {
        self.shown.help || self.tools.map.is_whole() || self.is_typing
    }

    fn is_still(&self) -> bool {
        let (game, attempt) = (&self.level.game, &self.attempt);
        let rules = self.rules.as_ref().filter(|_| attempt.rules_fault.is_none());
        attempt.buttons.is_empty()
            && !attempt.is_unsettled
            && game.is_still()
            && rules.is_none_or(|rules| rules.is_still(game))
    }

    /// Counts the ticks that the game has slept through, as a frame begins.
    pub(super) fn wake(&mut self) {
        let Some(until) = &mut self.attempt.slept_until else { return };
        let ticks = ((self.attempt.time - *until) / STEP).floor().max(0.0);
        *until += ticks * STEP;
        self.level.game.idle(ticks as u64);
        self.attempt.log.wait(ticks as u64);
    }

    /// How many ticks this frame is to make.
    pub(super) fn ticks_due(&mut self, is_walking: bool) -> u32 {
        let is_running = is_walking || !(self.is_paused() || self.is_still());
        self.attempt.pace.steps_due(self.attempt.time, is_running)
    }

    /// As a frame ends. False if the game needs another at once.
    pub(super) fn may_sleep(&mut self) -> bool {
        let (is_paused, is_resting) = (self.is_paused(), self.attempt.pace.is_resting());
        let sleeps = is_resting && !is_paused && self.is_still();
        let attempt = &mut self.attempt;
        attempt.slept_until = sleeps.then(|| attempt.slept_until.unwrap_or(attempt.time));
        sleeps || (is_resting && is_paused)
    }

    /// Gives the part of the move that was not walked.
    pub(super) fn tick(&mut self, by: DVec2) -> DVec2 {
        let has_input = self.give_input();
        self.call_rules(|rules, game| rules.tick(game));
        self.follow_game();

        // The log cannot tell -0.0 from a wait.
        let (game, by) = (&mut self.level.game, by + DVec2::ZERO);
        let moved = game.tick(by);
        self.attempt.log.add(Input::step(by));
        tell_prints(game);
        let legs = &game.bodies[BodyId::PLAYER].legs;
        let is_active =
            has_input || by != DVec2::ZERO || legs.iter().any(|it| it.by() != DVec2::ZERO);
        let has_news = !(game.events().is_empty() && game.touches().is_empty());
        self.tools.lesson.follow(legs);
        self.attempt.is_unsettled = (is_active || has_news) && self.has_listeners();
        if is_active {
            self.attempt.last_active = Some(self.attempt.time);
        }
        let lost = moved.map(|moved| by - moved.by).map_err(|fault| self.show_script_fault(fault));
        self.follow_game();
        lost.unwrap_or_default()
    }

    /// Gives whether a button changed.
    fn give_input(&mut self) -> bool {
        let is_aimed = self.has_listeners() && self.pointer != self.level.game.pointer();
        let (game, log) = (&mut self.level.game, &mut self.attempt.log);
        if is_aimed && game.aim(self.pointer).is_ok() {
            log.add(Input::Aim(self.pointer));
        }
        let changes = self.attempt.buttons.next_tick();
        for (name, is_down) in &changes {
            let (name, is_down) = (&**name, *is_down);
            if is_down {
                game.press(name)
            } else {
                game.release(name)
            }
            log.add(Input::Button { name: name.into(), is_down });
        }
        !changes.is_empty()
    }

    /// Keeps up with what scripts and rules have done: a restart, a jump, or a change to portals.
    fn follow_game(&mut self) {
        if self.attempt.run.number != self.level.game.run {
            let Run { won, led_on, leaving, .. } = std::mem::take(&mut self.attempt.run);
            self.begin_run();
            self.attempt.run.leaving = leaving;
            // What catches the player just after the goal does not undo the win.
            if self.origin.is_game() {
                (self.attempt.run.won, self.attempt.run.led_on) = (won, led_on);
            }
            self.tools.start_over(&self.level.game);
        }
        let (game, run) = (&self.level.game, &mut self.attempt.run);
        if std::mem::replace(&mut run.jumps, game.jumps) != game.jumps {
            run.auto_walk = None;
        }
        self.tools.follow_portals(game);
        self.note_end();
    }

    pub(super) fn note_end(&mut self) {
        let (game, Attempt { run, time, .. }) = (&self.level.game, &mut self.attempt);
        if run.won.is_some() || run.is_left || run.leaving.is_some() {
            return;
        }
        let next = game.next_level().map(|next| self.level.file.parent().join(next));
        if game.is_left() {
            (run.is_left, run.leaving) = (true, Some((*time, next)));
        } else if game.goal_reached() {
            let (seconds, found) = (game.ticks() as f64 * STEP, game.pickups_taken());
            let score = Score { seconds, found, pickups: found + game.pickups_left() };
            run.won = Some(Win { time: *time, score, next });
        }
    }

    pub(super) fn begin_run(&mut self) {
        self.call_rules(|rules, game| rules.start(game));
        let game = &mut self.level.game;
        self.attempt.run = Run { number: game.run, jumps: game.jumps, ..Run::default() };
        tell_prints(game);
        if let Some(fault) = game.script_fault().filter(|_| self.attempt.script_fault.is_none()) {
            let fault = fault.clone();
            self.show_script_fault(fault);
        }
    }

    /// A fault in `start` comes again from the first tick.
    fn show_script_fault(&mut self, fault: Error) {
        if self.attempt.script_fault.as_ref() != Some(&fault) {
            terminal::tell(&fault.report());
        }
        self.attempt.script_fault = Some(fault);
    }

    pub(super) fn let_rules_draw(&mut self) {
        let (mut drawables, share) =
            (std::mem::take(&mut self.drawn_by_rules), self.attempt.pace.share());
        drawables.clear();
        self.call_rules(|rules, game| {
            rules.draw(game, &mut Canvas { game, share, drawables: &mut drawables })
        });
        self.drawn_by_rules = drawables;
    }

    fn call_rules(
        &mut self,
        call: impl FnOnce(&mut dyn Rules, &mut Game) -> Result<(), Box<dyn AnyError>>,
    ) {
        let rules = self.rules.as_mut().filter(|_| self.attempt.rules_fault.is_none());
        if let Some(Err(fault)) = rules.map(|rules| call(&mut **rules, &mut self.level.game)) {
            let fault = fault.downcast().map_or_else(|it| Error::new(it.to_string()), |own| *own);
            terminal::tell(&fault.report());
            self.attempt.rules_fault = Some(fault);
        }
    }
}
