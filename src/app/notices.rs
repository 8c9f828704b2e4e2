//! Short news at the top of the window, which goes away by itself.

use std::time::Duration;

use egui::{Align2, Context, Label, RichText, Stroke, Ui};

use super::{terminal, theme};
use crate::assets::Error;

pub(super) const STILL_PLAYING: &str =
    "The last version that worked is still playing. Mend the fault to retry.";
/// The narrowest that a card gets, to fit between other panels.
const LEAST_WIDTH: f32 = 340.0;

#[derive(Default)]
pub(crate) struct Notices {
    current: Option<Notice>,
}

struct Notice {
    text: String,
    kind: Kind,
    /// On egui's clock. It starts when the notice is first shown.
    until: Option<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It is soon gone.
    News,
    /// It stays through a change of screen.
    Warning,
    Error,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.current = Some(Notice { text: text.into(), kind: Kind::News, until: None });
    }

    /// Of something that the player must not miss, so it joins one that is still shown. In the terminal too.
    pub fn warn(&mut self, text: String) {
        terminal::warn(&text);
        let earlier = self.current.take().filter(|notice| notice.kind == Kind::Warning);
        let text = earlier.map_or(text.clone(), |earlier| format!("{}\n{text}", earlier.text));
        self.current = Some(Notice { text, kind: Kind::Warning, until: None });
    }

    /// In the terminal too.
    pub fn record(&mut self, text: String) {
        terminal::tell(&text);
        self.say(text);
    }

    /// In the terminal too.
    pub fn error(&mut self, error: &Error) {
        terminal::tell(&error.report());
        self.current = Some(Notice { text: error.report(), kind: Kind::Error, until: None });
    }

    pub fn clear(&mut self) {
        self.current.take_if(|notice| notice.kind != Kind::Warning);
    }

    #[cfg(test)]
    pub fn take(&mut self) -> Option<String> {
        self.current.take().map(|notice| notice.text)
    }

    pub(super) fn show(&mut self, context: &Context) {
        let Some(notice) = &mut self.current else { return };
        let now = context.input(|input| input.time);
        let left =
            *notice.until.get_or_insert(now + if notice.kind == Kind::News { 2.5 } else { 10.0 })
                - now;
        if left <= 0.0 {
            self.current = None;
            return;
        }
        context.request_repaint_after(Duration::from_secs_f64(left));
        let (place, layer) = (Align2::CENTER_TOP, theme::Layer::Notice);
        theme::floating(context, "notice", place, layer, |ui| match notice.kind {
            Kind::Error => error_card(ui, &notice.text, None),
            _ => {
                fit_beside_panels(ui);
                theme::card_frame().show(ui, |ui| ui.label(theme::shortened(&notice.text, 3)));
            }
        });
    }
}

/// A fault that lasts, with a line on what became of the game.
pub(super) fn fault_card(context: &Context, place: Align2, fault: &Error, footer: &str) {
    theme::floating(context, &format!("fault {place:?}"), place, theme::Layer::Panel, |ui| {
        error_card(ui, &fault.report(), Some(footer));
    });
}

/// The start of an error's report, with a line of comfort under it.
fn error_card(ui: &mut Ui, report: &str, footer: Option<&str>) {
    fit_beside_panels(ui);
    theme::card_frame().stroke(Stroke::new(2.0, theme::FAULT)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(theme::shortened(report, 14)).monospace()).wrap());
        if let Some(footer) = footer {
            ui.label(RichText::new(footer).small().weak());
        }
    });
}

fn fit_beside_panels(ui: &mut Ui) {
    let beside = (theme::free_part(ui.ctx()).width() - theme::GAP).max(LEAST_WIDTH);
    ui.set_max_width(ui.available_width().min(beside));
}
