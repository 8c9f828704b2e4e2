//! What is written over the picture while playing. With nothing to say, nothing is drawn.

use egui::{Align2, Color32, Context, Label, Order, RichText, Sense, Stroke, Ui, vec2};

use super::{Play, attempt::Attempt};
use crate::app::theme::{self, hints};
use crate::app::{Host, notices::error_card};
use crate::assets::Error;
use crate::game::Game;

/// The seconds for which a level's name and the first keys are shown to a player who stands.
const GREETING: f64 = 12.0;
/// Characters a second. A player who walks off at once still gets time to read.
const READING_SPEED: f64 = 20.0;
/// The seconds for which a goal that leads nowhere is announced.
const GOAL_NOTICE: f64 = 8.0;
/// The widest that a line of reading gets, in points.
const READING_WIDTH: f32 = 560.0;
/// The narrowest that a fault gets, to fit between other panels.
const FAULT_WIDTH: f32 = 340.0;
/// Of the keys that are carried, the latest so many are listed.
const MOST_KEYS: usize = 8;
/// Of a counter's name, so many characters are shown.
const LONGEST_NAME: usize = 40;

impl Play {
    pub(super) fn show_hud(&self, host: &Host) {
        let (context, game) = (&host.context, &self.level.game);
        let is_within = |end: f64| {
            let left = end - self.attempt.time;
            context.request_repaint_after_secs(left as f32);
            left > 0.0
        };
        if let Some((fault, footer)) = self.fault() {
            let beside = theme::free_part(context).width().max(FAULT_WIDTH);
            theme::floating(context, "fault", Align2::LEFT_TOP, Order::Middle, |ui| {
                ui.set_max_width(ui.available_width().min(beside));
                error_card(ui, &fault.report(), Some(footer));
            });
        } else if self.shown.statistics {
            statistics(host);
        }
        if self.shown.help {
            return;
        }
        carried(context, game);
        if self.attempt.run.won.is_some_and(|won| is_within(won + GOAL_NOTICE)) {
            self.goal_notice(context);
        } else if !self.tools.is_in_use() && is_within(self.end_of_greeting()) {
            self.greeting(context);
        } else if let Some(text) = game.message() {
            caption(context, "message", |ui| message(ui, text));
        }
    }

    /// With a line on what became of the game.
    fn fault(&self) -> Option<(&Error, &'static str)> {
        let Attempt { script_fault, rules_fault, .. } = &self.attempt;
        let faults = [
            (
                self.level.fault(),
                "The last version that worked is still playing. Mend the fault to retry.",
            ),
            (
                script_fault.as_ref(),
                "The game goes on with the last good version of the script, if there is one. Mend it, or press R.",
            ),
            (
                rules_fault.as_ref(),
                "The game goes on without the program's rules. Press R to retry.",
            ),
        ];
        faults.into_iter().find_map(|(fault, footer)| Some((fault?, footer)))
    }

    fn end_of_greeting(&self) -> f64 {
        let description = self.level.game.world().about.description.as_deref().unwrap_or_default();
        match self.attempt.log.is_empty() {
            true => GREETING,
            false if self.attempt.is_first => {
                (2.0 + description.len() as f64 / READING_SPEED).min(GREETING)
            }
            false => 0.0,
        }
    }

    fn greeting(&self, context: &Context) {
        let game = &self.level.game;
        caption(context, "greeting", |ui| {
            if let Some([number, count]) = self.progress() {
                ui.label(RichText::new(format!("Level {number} of {count}")).small().weak());
            }
            let title = RichText::new(theme::shortened(&self.level.title(), 1));
            ui.label(title.heading().color(theme::ACCENT));
            if let Some(text) = game.message().or(game.world().about.description.as_deref()) {
                message(ui, text);
            }
            // A row does not wrap.
            self.with_buttons(|all| all.chunks(3).for_each(|row| hints(ui, row)));
            hints(ui, &[("W A S D", "walk"), ("H", "help"), self.origin.way_out()]);
        });
    }

    fn goal_notice(&self, context: &Context) {
        let game = &self.level.game;
        let names_next = game.next_level().is_some();
        let is_end = !names_next && self.progress().is_some_and(|[number, count]| number == count);
        caption(context, "goal", |ui| {
            let words = if is_end { "The end" } else { "Goal reached" };
            ui.label(RichText::new(words).size(28.0).color(theme::ACCENT));
            if let Some(text) = game.message() {
                message(ui, text);
            }
            if is_end || self.origin.catalog().is_none() {
                hints(ui, &[("R", "again"), self.origin.way_out()]);
            } else if !names_next || self.attempt.run.led_on {
                hints(ui, &[("N", "next level"), ("R", "again"), self.origin.way_out()]);
            }
        });
    }

    fn progress(&self) -> Option<[usize; 2]> {
        self.origin.catalog()?.progress()
    }
}

/// A card at the bottom, narrow enough to read.
fn caption(context: &Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    theme::card(context, name, Align2::CENTER_BOTTOM, |ui| {
        ui.set_max_width(ui.available_width().min(READING_WIDTH));
        contents(ui);
    });
}

fn message(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(theme::shortened(text, 12)).size(17.0));
}

/// The counters, the keys that have been taken, and the count of pick-ups.
fn carried(context: &Context, game: &Game) {
    let (taken, keys) = (game.pickups_taken(), game.keys().count());
    let all = taken + game.pickups_left();
    if all + keys + game.counters().count() == 0 {
        return;
    }
    theme::card(context, "carried", Align2::RIGHT_BOTTOM, |ui| {
        ui.set_max_width(180.0);
        for (name, value) in game.counters() {
            let name = String::from_iter(theme::shortened(name, 1).chars().take(LONGEST_NAME));
            ui.label(RichText::new(format!("{name} {}", written(value))).size(17.0));
        }
        for (name, color) in game.keys().skip(keys.saturating_sub(MOST_KEYS)) {
            ui.horizontal(|ui| {
                key_icon(ui, theme::color(color));
                ui.add(Label::new(theme::shortened(name, 1)).truncate());
            });
        }
        if all > 0 {
            let color = if taken == all { theme::ACCENT } else { theme::TEXT };
            ui.label(RichText::new(format!("Found {taken} of {all}")).size(17.0).color(color));
        }
    });
}

/// A whole number has no point.
fn written(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        size if !(0.01..1e15).contains(&size) => format!("{value:.2e}"),
        size if size.fract() == 0.0 => value.to_string(),
        _ => format!("{value:.2}"),
    }
}

fn key_icon(ui: &mut Ui, color: Color32) {
    let middle = ui.allocate_exact_size(vec2(26.0, 18.0), Sense::hover()).0.center();
    let (at, stroke) = (|x, y| middle + vec2(x, y), Stroke::new(2.5, color));
    ui.painter().circle_stroke(at(-7.0, 0.0), 4.0, stroke);
    for ends in [[(-2.0, 0.0), (12.0, 0.0)], [(6.0, 0.0), (6.0, 5.0)], [(11.0, 0.0), (11.0, 5.0)]] {
        ui.painter().line_segment(ends.map(|(x, y)| at(x, y)), stroke);
    }
}

fn statistics(host: &Host) {
    let (stats, [width, height]) = (host.renderer.last_stats(), host.size);
    let text = format!(
        "frame {:7.1} ms\nviews {:7}\ndraws {:7}\nscale {:7.0} %",
        host.frame_ms,
        stats.views,
        stats.draw_calls,
        host.scale * 100.0
    );
    theme::card(&host.context, "statistics", Align2::LEFT_TOP, |ui| {
        ui.monospace(text);
        let adapter = host.gpu.adapter.get_info().name;
        ui.label(RichText::new(format!("{width}×{height}\n{adapter}")).small().weak());
    });
}
