//! Moving the player: by the keys, by the held button, or to a place that was clicked.

use egui::{CursorIcon, Response, Ui};
use glam::DVec2;

use super::Play;
use super::auto_walk::{AutoWalk, WalkError};
use super::controls::Intent;
use super::double_click::Presses;
use super::pace::STEP;
use crate::app::{Host, lesson::place_at};
use crate::assets::limits;
use crate::game::BodyId;
use crate::level::Tool;

/// How many times as fast the player goes with Shift held.
const RUN: f64 = 2.0;

impl Play {
    /// Makes the ticks of a frame, in which the player may stand still.
    pub(super) fn walk(&mut self, ui: &Ui, intent: &Intent, picture: &Response, host: &mut Host) {
        if let Err(why) = self.take_clicks(ui, intent, picture) {
            self.give_up_walk(why, host);
        }
        let mut wish = intent.direction;
        let is_led = intent.button_held && self.keymap.has(Tool::MouseWalk);
        if wish == DVec2::ZERO && is_led && picture.is_pointer_button_down_on() {
            // Near the middle the pace drops, for fine steps.
            wish = (self.pointer / (self.view() / 10.0)).clamp_length_max(1.0);
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        let is_running = self.keymap.has(Tool::Run) && ui.input(|input| input.modifiers.shift);
        let haste = if is_running { RUN } else { 1.0 };
        let stride = self.stride(haste);
        let auto_walk = &mut self.attempt.run.auto_walk;
        auto_walk.take_if(|it| wish != DVec2::ZERO || stride == 0.0 || it.is_done());
        let is_walking = wish * stride != DVec2::ZERO || auto_walk.is_some();
        for _ in 0..self.ticks_due(is_walking) {
            if let Err(why) = self.take_step(wish, self.stride(haste)) {
                self.give_up_walk(why, host);
            }
        }
    }

    /// How far the player goes in a tick. A script can change their speed.
    fn stride(&self, haste: f64) -> f64 {
        let speed = self.level.game.bodies[BodyId::PLAYER].speed * haste;
        (speed * STEP).min(limits::MOVE_LENGTH / 2.0)
    }

    fn give_up_walk(&mut self, why: WalkError, host: &mut Host) {
        self.attempt.run.auto_walk = None;
        match why {
            WalkError::NoWay => host.notices.say("There is no way there"),
            WalkError::Hindered => host.notices.say("Something is in the way"),
            WalkError::Failed(error) => host.notices.error(&error),
        }
    }

    fn take_clicks(
        &mut self,
        ui: &Ui,
        intent: &Intent,
        picture: &Response,
    ) -> Result<(), WalkError> {
        if !self.keymap.has(Tool::PathWalk) {
            return Ok(());
        }
        let now = ui.input(|input| input.time);
        if let Some(spot) = intent.press.filter(|_| picture.contains_pointer()) {
            let at = self.in_view(spot, picture);
            let place = place_at(&self.level.game.scene_at(self.attempt.pace.share()), at);
            let presses = Presses::after(self.attempt.run.presses.take(), spot, now, place);
            (self.attempt.run.presses, self.attempt.run.auto_walk) = (Some(presses), None);
        }
        let presses = self.attempt.run.presses.as_ref();
        if let Some(presses) = presses.filter(|it| picture.clicked() && it.is_double_click(now)) {
            let (goal, finder) = (presses.place(), &mut self.tools.lesson.finder);
            let auto_walk = AutoWalk::new(&self.level.game, goal.ok_or(WalkError::NoWay)?, finder)?;
            self.attempt.run.auto_walk = Some(auto_walk);
        }
        Ok(())
    }

    fn take_step(&mut self, wish: DVec2, stride: f64) -> Result<(), WalkError> {
        let by = match &mut self.attempt.run.auto_walk {
            Some(auto_walk) => auto_walk.step(stride),
            None => self.attempt.run.steering.steer(&self.level.game, wish * stride),
        };
        let lost = self.tick(by);
        let Some(auto_walk) = &mut self.attempt.run.auto_walk else { return Ok(()) };
        auto_walk.keep_on_course(lost, &self.level.game, &mut self.tools.lesson.finder)
    }
}
