//! Moving the player: by the keys, by the held button, or to a place that was clicked.

use egui::{CursorIcon, Response, Ui};
use glam::DVec2;

use super::Play;
use super::auto_walk::{AutoWalk, WalkError};
use super::controls::Intent;
use super::double_click::Presses;
use super::pace::STEP;
use crate::app::{Host, lesson::place_at};
use crate::assets::{Error, limits};
use crate::game::BodyId;

/// How many times as fast the player goes with Shift held.
const RUN: f64 = 2.0;

impl Play {
    pub(super) fn walk(&mut self, ui: &Ui, intent: &Intent, picture: &Response, host: &mut Host) {
        let walked = self.take_clicks(ui, intent, picture);
        if let Err(why) = walked.and_then(|()| self.take_steps(ui, intent, picture)) {
            self.attempt.auto_walk = None;
            match why {
                WalkError::NoWay => host.notices.say("There is no way there"),
                WalkError::Hindered => host.notices.say("Something is in the way"),
                WalkError::Failed(error) => host.notices.error(&error),
            }
        }
    }

    fn take_clicks(
        &mut self,
        ui: &Ui,
        intent: &Intent,
        picture: &Response,
    ) -> Result<(), WalkError> {
        let now = ui.input(|input| input.time);
        if let Some(spot) = intent.press.filter(|_| picture.contains_pointer()) {
            let at = self.in_view(spot, picture);
            let place = place_at(&self.level.game.scene_at(self.attempt.pace.share()), at);
            let presses = Presses::after(self.attempt.presses.take(), spot, now, place);
            (self.attempt.presses, self.attempt.auto_walk) = (Some(presses), None);
        }
        let presses = self.attempt.presses.as_ref();
        if let Some(presses) = presses.filter(|it| picture.clicked() && it.is_double_click(now)) {
            let (goal, finder) = (presses.place(), &mut self.tools.lesson.finder);
            let auto_walk = AutoWalk::new(&self.level.game, goal.ok_or(WalkError::NoWay)?, finder)?;
            self.attempt.auto_walk = Some(auto_walk);
        }
        Ok(())
    }

    fn take_steps(
        &mut self,
        ui: &Ui,
        intent: &Intent,
        picture: &Response,
    ) -> Result<(), WalkError> {
        let (now, running) = ui.input(|input| (input.time, input.modifiers.shift));
        let mut wish = intent.direction;
        if wish == DVec2::ZERO && intent.button_held && picture.is_pointer_button_down_on() {
            // Near the middle the pace drops, for fine steps.
            wish = (self.pointer / (self.view() / 10.0)).clamp_length_max(1.0);
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let speed = self.level.game.world().player.speed * if running { RUN } else { 1.0 };
        let stride = (speed * STEP).min(limits::MOVE_LENGTH / 2.0);
        if self.attempt.pace.is_resting() {
            self.attempt.log.wait_until(now);
        }
        let auto_walk = self.attempt.auto_walk.take();
        let auto_walk = auto_walk.filter(|it| wish == DVec2::ZERO && stride > 0.0 && !it.is_done());
        let is_walking = wish * stride != DVec2::ZERO || auto_walk.is_some();
        let mut ticks = 0..self.attempt.pace.steps_due(now, is_walking);
        let Some(mut auto_walk) = auto_walk else {
            return ticks
                .try_for_each(|_| self.step(wish * stride).map(drop))
                .map_err(WalkError::Failed);
        };
        for _ in ticks {
            let steps = auto_walk.steps(stride).into_iter().map(|by| self.step(by));
            let lost = steps.sum::<Result<_, _>>().map_err(WalkError::Failed)?;
            auto_walk.keep_on_course(lost, &self.level.game, &mut self.tools.lesson.finder)?;
        }
        self.attempt.auto_walk = Some(auto_walk);
        Ok(())
    }

    /// Gives the part that was not walked.
    fn step(&mut self, by: DVec2) -> Result<DVec2, Error> {
        let game = &mut self.level.game;
        let moved = game.step(by)?;
        self.attempt.log.add(by);
        self.tools.lesson.follow(&game.bodies[BodyId::PLAYER].legs);
        Ok(by - moved.by)
    }
}
