//! The left panel: the tools and the rooms.

use egui::{Align2, Button, FontId, ScrollArea, Ui, vec2};

use super::{
    caption, plain, switch,
    widgets::{paint_icon, row},
};
use crate::app::editor::tools::{self, Tool};
use crate::app::editor::{commands::Command, document::Subject, state::State};
use crate::app::theme;

const ROW: f32 = 26.0;

pub(crate) fn show(ui: &mut Ui, state: &mut State, asked: &mut Vec<Command>) {
    ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, tools) in [("Build", &tools::BUILDING[..]), ("Place", &tools::OBJECTS)] {
            caption(ui, title);
            let width = (ui.available_width() - 3.0) / 2.0;
            for pair in tools.chunks(2) {
                ui.horizontal(|ui| {
                    let clicked = pair.iter().filter(|tool| tool_button(ui, state, tool, width));
                    asked.extend(clicked.map(Command::Use));
                });
            }
            ui.add_space(8.0);
        }
        caption(ui, "Rooms");
        rooms(ui, state);
        let wide = vec2(ui.available_width(), ROW);
        if ui.add(Button::new("Add room").min_size(wide)).clicked() {
            state.add_room("Add room", state.now().add_room(state.room));
        }
        ui.add_space(8.0);
        let settings = switch("Level settings", state.selection == [Subject::Level]);
        if ui.add(settings.min_size(wide)).clicked() {
            state.selection = vec![Subject::Level];
        }
    });
}

fn tool_button(ui: &mut Ui, state: &State, tool: &Tool, width: f32) -> bool {
    let is_chosen = state.tool == tool;
    let (response, square, ink) = row(ui, tool.name, vec2(width, ROW), is_chosen);
    paint_icon(ui.painter(), tool.icon, square, ink);
    if let Some(key) = tool.key {
        let (end, font) = (response.rect.right_center() - vec2(6.0, 0.0), FontId::monospace(10.5));
        let ink = if is_chosen { ink } else { theme::QUIET };
        ui.painter().text(end, Align2::RIGHT_CENTER, key.name(), font, ink);
    }
    response.on_hover_text(tool.hint).clicked()
}

fn rooms(ui: &mut Ui, state: &mut State) {
    let (now, width) = (state.now(), ui.available_width());
    let list = ScrollArea::vertical().id_salt("rooms").max_height(7.5 * (ROW + 3.0));
    list.min_scrolled_height(3.5 * ROW).show_rows(ui, ROW, now.names().rooms.len(), |ui, rooms| {
        for room in rooms {
            let name = Some(plain(&now.names().rooms[room].name)).filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| format!("room {}", room + 1));
            let (response, square, _) = row(ui, &name, vec2(width, ROW), room == state.room);
            if let Some(sound) = now.world().scenery.get(room) {
                let (floor, rim) = (theme::color(sound.floor.color), (1.0, theme::BACKGROUND));
                ui.painter().rect(square, 3.0, floor, rim, egui::StrokeKind::Outside);
            }
            let findings = now.findings.iter().filter(|it| it.room() == Some(room));
            if let Some(severity) = findings.map(|it| it.diagnostic.severity).min() {
                let at = response.rect.right_center() - vec2(12.0, 0.0);
                let color = super::problems::color(severity);
                ui.painter().circle(at, 4.0, color, (1.5, theme::BACKGROUND));
            }
            if response.clicked() {
                state.open_room(room);
            }
        }
    });
}
