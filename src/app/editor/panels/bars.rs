//! The bar of commands at the top, and the line of advice at the bottom.

use egui::{Align, Button, ComboBox, Label, Layout, RichText, Ui};
use glam::DVec2;

use super::{plain, switch};
use crate::app::editor::{commands::Command, state::State};
use crate::app::theme;
use crate::assets::Location;
use crate::geometry::to_places;

const GRID_STEPS: [f64; 7] = [0.01, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0];

pub(crate) fn top(
    ui: &mut Ui,
    state: &mut State,
    is_unsaved: bool,
    shows_text: bool,
    asked: &mut Vec<Command>,
) {
    let mut offer = |ui: &mut Ui, button: Button<'_>, can: bool, tip: &str, command| {
        if ui.add_enabled(can, button).on_hover_text(tip).clicked() {
            asked.push(command);
        }
    };
    ui.spacing_mut().button_padding = egui::vec2(9.0, 3.0);
    ui.horizontal(|ui| {
        offer(ui, Button::new("Save"), true, "Ctrl+S", Command::Save);
        offer(ui, Button::new("Save as"), true, "Ctrl+Shift+S", Command::SaveAs);
        ui.separator();
        let steps = state.document.next_steps().map(|step| step.map(|action| action.name));
        let [undo, redo] = steps.map(Option::unwrap_or_default);
        offer(
            ui,
            Button::new("Undo"),
            !undo.is_empty(),
            &format!("{undo} (Ctrl+Z)"),
            Command::Undo,
        );
        offer(
            ui,
            Button::new("Redo"),
            !redo.is_empty(),
            &format!("{redo} (Ctrl+Y)"),
            Command::Redo,
        );
        ui.separator();
        let play = switch("Play", true);
        let tip = "From the start (F5). Space plays from the pointer.";
        offer(ui, play, true, tip, Command::PlayFromStart);
        ui.separator();
        ui.checkbox(&mut state.grid.snaps, "Snap")
            .on_hover_text("To corners, walls and the grid (G). Hold Ctrl for the opposite.");
        ui.name_inputs("Grid step", |ui| {
            let menu = ComboBox::from_id_salt("step").width(60.0);
            menu.selected_text(state.grid.step.to_string()).show_ui(ui, |ui| {
                for step in GRID_STEPS {
                    ui.selectable_value(&mut state.grid.step, step, step.to_string());
                }
            })
        });
        offer(ui, Button::new("Fit"), true, "Show the whole room (F)", Command::Fit);
        ui.separator();
        let tip = "The level's file, as it would be saved (F2)";
        offer(ui, switch("Text", shows_text), true, tip, Command::ToggleText);
        offer(ui, Button::new("Help"), true, "F1", Command::Help);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            file_state(ui, state, is_unsaved)
        });
    });
}

fn file_state(ui: &mut Ui, state: &State, is_unsaved: bool) {
    let (status, color) = match (is_unsaved, state.document.is_on_disk()) {
        (true, _) => ("unsaved", theme::ACCENT),
        (false, true) => ("saved", theme::QUIET),
        (false, false) => ("new file", theme::QUIET),
    };
    if ui.available_width() > 120.0 {
        ui.label(RichText::new(status).small().color(color));
        ui.add(Label::new(plain(&Location::disk(state.document.path()).name())).truncate());
    }
}

pub(crate) fn bottom(ui: &mut Ui, hint: &str, aim: Option<DVec2>) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if let Some(DVec2 { x, y }) = aim {
            let [x, y] = [x, y].map(|number| to_places(number, 6));
            ui.label(RichText::new(format!("[{x}, {y}]")).monospace().weak());
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(hint).truncate())
        });
    });
}
