//! The list of keys. Each line is a button too, for a keyboard that lacks the key.

use egui::{Align2, Button, Context, Grid, ScrollArea, Ui};

use super::buttons::CLICK;
use super::controls::{Binding, Command, LEARNING, MAKING, PLAYING};
use crate::app::theme;

const WALKING: [(&str, &str); 4] = [
    ("W A S D", "Walk, as the arrows do"),
    ("Mouse", "Hold to walk toward the pointer"),
    ("Mouse", "Double-click to walk there"),
    ("Shift", "Hold to run"),
];

/// The window's width, in points, from which the help has two columns.
const WIDE: f32 = 720.0;

/// Gives the command that was clicked. `buttons` are the game's own.
pub(super) fn show(
    context: &Context,
    leaving: &[Binding],
    buttons: &[(&str, &str)],
) -> Option<Command> {
    let has_mouse = buttons.iter().all(|&(_, name)| name != CLICK);
    let walking = Vec::from_iter(WALKING.into_iter().filter(|it| has_mouse || it.0 != "Mouse"));
    let mut clicked = None;
    let mut section = |ui: &mut Ui, heading, notes: &[(&str, &str)], bindings: &[&[Binding]]| {
        ui.heading(heading);
        ui.add_space(4.0);
        Grid::new(heading).min_col_width(36.0).spacing([12.0, 5.0]).show(ui, |ui| {
            for &(keys, text) in notes {
                theme::key_caps(ui, keys);
                ui.label(text);
                ui.end_row();
            }
            for &Binding(command, _, keys, text) in bindings.iter().copied().flatten() {
                theme::key_caps(ui, keys);
                if ui.add(Button::new(text).frame(false)).clicked() {
                    clicked = Some(command);
                }
                ui.end_row();
            }
        });
        ui.add_space(8.0);
    };
    theme::card(context, "help", Align2::CENTER_CENTER, |ui| {
        let is_wide = context.content_rect().width() >= WIDE;
        ui.spacing_mut().scroll.floating_allocated_width = 14.0;
        ScrollArea::both().show(ui, |ui| {
            let layout = match is_wide {
                true => egui::Layout::left_to_right(egui::Align::Min),
                false => egui::Layout::top_down(egui::Align::Min),
            };
            ui.with_layout(layout, |ui| {
                ui.vertical(|ui| {
                    if !buttons.is_empty() {
                        section(ui, "This level", buttons, &[]);
                    }
                    section(ui, "Play", &walking, &[PLAYING, leaving]);
                });
                ui.add_space(if is_wide { 24.0 } else { 0.0 });
                ui.vertical(|ui| {
                    section(ui, "Understand", &[], &[LEARNING]);
                    section(ui, "Make", &[], &[MAKING]);
                });
            });
        });
    });
    clicked
}
