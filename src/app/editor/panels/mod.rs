//! The widgets round the plan.

pub(super) mod bars;
mod fields;
pub(super) mod help;
pub(super) mod live_view;
pub(super) mod problems;
pub(super) mod properties;
pub(super) mod sidebar;
pub(super) mod source;
mod typing;
mod widgets;

use egui::{Button, Frame, Margin, RichText, Ui};
pub(super) use typing::Typing;

use crate::app::theme;

pub(super) fn frame() -> Frame {
    Frame::new().fill(theme::BACKGROUND).inner_margin(Margin::symmetric(10, 8))
}

/// The title of a part of a panel.
fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).size(11.5).extra_letter_spacing(1.0).weak());
}

/// A button that is lit while `is_on`.
pub(super) fn switch(name: &str, is_on: bool) -> Button<'static> {
    match is_on {
        true => Button::new(RichText::new(name).color(theme::BACKGROUND)).fill(theme::ACCENT),
        false => Button::new(name.to_owned()),
    }
}

fn note(ui: &mut Ui, text: &str) {
    ui.add(egui::Label::new(RichText::new(theme::shortened(text, 6)).small().weak()).wrap());
}

/// A name from the file, as one short line.
fn plain(name: &str) -> String {
    theme::shortened(name, 1).replace('\n', " ")
}
