//! The widgets round the plan.

pub(super) mod bars;
pub(super) mod browser;
pub(super) mod chooser;
mod fields;
pub(super) mod help;
pub(super) mod live_view;
mod numbers;
pub(super) mod palette;
pub(super) mod problems;
pub(super) mod properties;
pub(super) mod sidebar;
pub(super) mod source;
pub(super) mod thumbnails;
mod widgets;

use egui::{Button, Context, Frame, Id, Margin, Modal, ModalResponse, RichText, Ui};

use crate::app::theme;

pub(super) fn frame() -> Frame {
    Frame::new().fill(theme::BACKGROUND).inner_margin(Margin::symmetric(10, 8))
}

/// A card over all else, which takes the input.
pub(super) fn dialog<T>(
    context: &Context,
    name: &str,
    contents: impl FnOnce(&mut Ui) -> T,
) -> ModalResponse<T> {
    let frame = theme::card_frame().fill(theme::SURFACE).inner_margin(20);
    Modal::new(Id::unique(name)).frame(frame).show(context, |ui| {
        ui.set_width(460.0_f32.min(context.content_rect().width() - 60.0).max(100.0));
        ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
        contents(ui)
    })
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
