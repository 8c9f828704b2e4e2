//! What is written over the picture while playing. With nothing to say, nothing is drawn.

use egui::{Align2, Context, RichText, Ui};

use super::Play;
use crate::app::{Stage, notices::error_card, theme};

/// The seconds for which a level's name and the first keys are shown, unless the player walks off.
const GREETING: f64 = 6.0;
/// The seconds for which a goal that leads nowhere is announced.
const APPLAUSE: f64 = 8.0;
/// The widest that a line of reading gets, in points.
const READING_WIDTH: f32 = 560.0;

impl Play {
    pub(super) fn show_hud(&self, stage: &Stage) {
        let (context, game) = (&stage.context, &self.level.game);
        let is_within = |end: f64| {
            let left = end - self.attempt.time;
            context.request_repaint_after_secs(left as f32);
            left > 0.0
        };
        if let Some(fault) = self.level.fault() {
            theme::floating(context, "fault", Align2::LEFT_TOP, |ui| {
                error_card(
                    ui,
                    &fault.report(),
                    Some("This is the last version that worked. Save again to retry."),
                );
            });
        } else if self.shown.statistics {
            statistics(stage);
        }
        if self.shown.help {
            return;
        }
        if self.attempt.won.is_some_and(|won| is_within(won + APPLAUSE)) {
            self.applause(context);
        } else if let Some(message) = game.message() {
            caption(context, "message", |ui| {
                ui.label(RichText::new(theme::shortened(message, 12)).size(18.0));
            });
        } else if self.attempt.log.is_empty() && is_within(GREETING) {
            self.greeting(context);
        }
    }

    fn greeting(&self, context: &Context) {
        caption(context, "greeting", |ui| {
            ui.heading(theme::shortened(&self.level.title(), 1));
            if let Some(description) = &self.level.game.world().level.description {
                ui.label(theme::shortened(description, 4));
            }
            hints(ui, &[("W A S D", "walk"), ("H", "help"), self.way_out()]);
        });
    }

    fn applause(&self, context: &Context) {
        let game = &self.level.game;
        let names_next = game.goal().is_some_and(|goal| goal.next.is_some());
        let is_last = self.catalog.as_ref().map(|catalog| catalog.ends_a_game(self.place));
        caption(context, "goal", |ui| {
            let words =
                if is_last == Some(true) && !names_next { "The end" } else { "Goal reached" };
            ui.label(RichText::new(words).size(28.0).color(theme::ACCENT));
            if let Some(message) = game.message() {
                ui.label(theme::shortened(message, 12));
            }
            match is_last {
                Some(_) if names_next && !self.attempt.led_on => {}
                Some(false) => hints(ui, &[("N", "next level"), ("R", "again"), self.way_out()]),
                _ => hints(ui, &[("R", "again"), self.way_out()]),
            }
        });
    }

    fn way_out(&self) -> (&'static str, &'static str) {
        ("Esc", if self.catalog.is_some() { "menu" } else { "editor" })
    }
}

/// A card at the bottom, narrow enough to read.
fn caption(context: &Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    theme::card(context, name, Align2::CENTER_BOTTOM, |ui| {
        ui.set_max_width(ui.available_width().min(READING_WIDTH));
        contents(ui);
    });
}

pub(super) fn hints(ui: &mut Ui, hints: &[(&str, &str)]) {
    ui.horizontal(|ui| {
        for &(key, text) in hints {
            theme::key_caps(ui, key);
            ui.label(RichText::new(text).small().weak());
            ui.add_space(4.0);
        }
    });
}

fn statistics(stage: &Stage) {
    let (stats, [width, height]) = (stage.renderer.last_stats(), stage.size);
    let text = format!(
        "frame {:7.1} ms\nviews {:7}\ndraws {:7}",
        stage.frame_ms, stats.views, stats.draw_calls
    );
    theme::card(&stage.context, "statistics", Align2::LEFT_TOP, |ui| {
        ui.monospace(text);
        let adapter = stage.gpu.adapter.get_info().name;
        ui.label(RichText::new(format!("{width}×{height}\n{adapter}")).small().weak());
    });
}
