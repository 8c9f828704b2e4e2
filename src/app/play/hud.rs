//! What is written over the picture while playing. With nothing to say, nothing is drawn.

use egui::{Align2, Color32, Context, Label, RichText, Sense, Stroke, Ui, vec2};

use super::attempt::{Attempt, Win};
use super::{Play, buttons, keymap::Command};
use crate::app::theme::{self, hints};
use crate::app::{
    Host,
    notices::{STILL_PLAYING, fault_card},
};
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
        let is_level = !self.origin.is_stage();
        // An ending's fault is shown beside its text.
        if let Some((fault, footer)) = self.fault(true).filter(|_| is_level) {
            fault_card(context, Align2::LEFT_TOP, fault, &footer);
        } else if self.shown.statistics {
            statistics(host);
        }
        if self.shown.help {
            return;
        }
        carried(context, game);
        let won = self.attempt.run.won.as_ref();
        if let Some(win) = won.filter(|win| is_level && is_within(win.time + GOAL_NOTICE)) {
            self.goal_notice(context, win);
        } else if is_level && !self.tools.is_in_use() && is_within(self.end_of_greeting()) {
            self.greeting(context);
        } else if let Some(text) = game.message() {
            caption(context, "message", |ui| message(ui, text));
        }
    }

    /// With a line on what became of the game. Under a menu, the level has no keys to name.
    pub(in crate::app) fn fault(&self, has_keys: bool) -> Option<(&Error, String)> {
        let of_game_file = self.game_watch.as_ref().and_then(|it| it.fault.as_ref());
        if let Some(fault) = self.level.fault().or(of_game_file) {
            return Some((fault, STILL_PLAYING.into()));
        }
        let (fault, outcome) = match &self.attempt {
            Attempt { script_fault: Some(fault), .. } => {
                (fault, "with the last good version of the script, if there is one")
            }
            Attempt { rules_fault, .. } => (rules_fault.as_ref()?, "without the program's rules"),
        };
        let key = self.keymap.cap(Command::Restart).filter(|_| has_keys);
        let retry = key.map(|key| format!(" Press {key} to retry.")).unwrap_or_default();
        Some((fault, format!("The game goes on {outcome}.{retry}")))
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
            if let Some([number, count]) = self.origin.progress() {
                ui.label(RichText::new(format!("Level {number} of {count}")).small().weak());
            }
            let title = RichText::new(theme::shortened(&self.level.title(), 1));
            ui.label(title.heading().color(theme::accent(context)));
            if let Some(text) = game.message().or(game.world().about.description.as_deref()) {
                message(ui, text);
            }
            let used = self.keymap.buttons.iter().filter(|it| self.listens_to(&it.name));
            let used = buttons::described(used);
            hints(ui, used.iter().map(|(keys, text)| (keys.as_str(), text.as_str())));
            let help = self.hint(Command::Help, "help");
            hints(
                ui,
                [Some(("W A S D", "walk")), help, self.origin.way_out()].into_iter().flatten(),
            );
        });
    }

    fn goal_notice(&self, context: &Context, win: &Win) {
        let (names_next, is_game) = (win.next.is_some(), self.origin.is_game());
        let is_last = self.origin.progress().is_some_and(|[number, count]| number == count);
        let is_end = is_last && !names_next && !is_game;
        caption(context, "goal", |ui| {
            let words = if is_end { "The end" } else { "Goal reached" };
            ui.label(RichText::new(words).size(28.0).color(theme::accent(context)));
            if let Some(text) = self.level.game.message() {
                message(ui, text);
            }
            let next = self.hint(Command::NextLevel, "next level");
            let ways = [next, self.hint(Command::Restart, "again"), self.origin.way_out()];
            if is_game {
                ui.label(RichText::new(win.score.time()).weak());
            } else if is_end || self.origin.catalog().is_none() {
                hints(ui, ways.into_iter().skip(1).flatten());
            } else if !names_next || self.attempt.run.led_on {
                hints(ui, ways.into_iter().flatten());
            }
        });
    }

    fn hint(&self, command: Command, text: &'static str) -> Option<(&'static str, &'static str)> {
        Some((self.keymap.cap(command)?, text))
    }
}

/// A card at the bottom, narrow enough to read.
fn caption(context: &Context, name: &str, contents: impl FnOnce(&mut Ui)) {
    theme::caption(context, name, Align2::CENTER_BOTTOM, |ui| {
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
    theme::caption(context, "carried", Align2::RIGHT_BOTTOM, |ui| {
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
            let color = if taken == all { theme::accent(context) } else { theme::TEXT };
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
