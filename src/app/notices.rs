//! Short news at the top of the window, which goes away by itself.

use std::time::Duration;

use egui::{Align2, Context, Label, Order, RichText, Stroke, Ui};

use super::{terminal, theme};
use crate::assets::Error;

#[derive(Default)]
pub(crate) struct Notices {
    current: Option<Notice>,
}

struct Notice {
    text: String,
    is_error: bool,
    /// On egui's clock. It starts when the notice is first shown.
    until: Option<f64>,
}

impl Notices {
    pub fn say(&mut self, text: impl Into<String>) {
        self.current = Some(Notice { text: text.into(), is_error: false, until: None });
    }

    /// In the terminal too.
    pub fn record(&mut self, text: String) {
        terminal::tell(&text);
        self.say(text);
    }

    /// In the terminal too.
    pub fn error(&mut self, error: &Error) {
        terminal::tell(&error.report());
        self.current = Some(Notice { text: error.report(), is_error: true, until: None });
    }

    pub fn clear(&mut self) {
        self.current = None;
    }

    pub(super) fn show(&mut self, context: &Context) {
        let Some(notice) = &mut self.current else { return };
        let now = context.input(|input| input.time);
        let left =
            *notice.until.get_or_insert(now + if notice.is_error { 10.0 } else { 2.5 }) - now;
        if left <= 0.0 {
            return self.clear();
        }
        context.request_repaint_after(Duration::from_secs_f64(left));
        let (place, order) = (Align2::CENTER_TOP, Order::Foreground);
        theme::floating(context, "notice", place, order, |ui| match notice.is_error {
            true => error_card(ui, &notice.text, None),
            false => {
                theme::card_frame().show(ui, |ui| ui.label(theme::shortened(&notice.text, 3)));
            }
        });
    }
}

/// The start of an error's report, with a line of comfort under it.
pub(super) fn error_card(ui: &mut Ui, report: &str, footer: Option<&str>) {
    theme::card_frame().stroke(Stroke::new(2.0, theme::FAULT)).show(ui, |ui| {
        ui.add(Label::new(RichText::new(theme::shortened(report, 14)).monospace()).wrap());
        if let Some(footer) = footer {
            ui.label(RichText::new(footer).small().weak());
        }
    });
}
