//! The left panel: the tools and the rooms.

use egui::{
    Align2, Button, Color32, FontId, Painter, Rect, Response, Role, ScrollArea, Sense, Shape,
    Stroke, Ui, Vec2, WidgetInfo, vec2,
};

use super::{caption, plain, switch};
use crate::app::editor::tools::{self, IconPart, Tool};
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

/// A button with room for a small picture before its name. It gives that square, and its ink.
fn row(ui: &mut Ui, name: &str, width: f32, is_chosen: bool) -> (Response, Rect, Color32) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, ROW), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let (fill, ink) = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (theme::ACCENT, theme::BACKGROUND),
        (_, true) => (theme::EDGE, theme::TEXT),
        _ => (theme::SURFACE, theme::TEXT),
    };
    ui.painter().rect_filled(rect, 5.0, fill);
    let start = rect.left_center() + vec2(29.0, 0.0);
    ui.painter_at(rect).text(start, Align2::LEFT_CENTER, name, FontId::proportional(14.0), ink);
    (response, Rect::from_center_size(rect.left_center() + vec2(15.0, 0.0), Vec2::splat(16.0)), ink)
}

fn tool_button(ui: &mut Ui, state: &State, tool: &Tool, width: f32) -> bool {
    let is_chosen = state.tool == tool;
    let (response, square, ink) = row(ui, tool.name, width, is_chosen);
    paint_icon(ui.painter(), tool.icon, square, ink);
    if let Some(key) = tool.key {
        let (end, font) = (response.rect.right_center() - vec2(6.0, 0.0), FontId::monospace(10.5));
        let ink = if is_chosen { ink } else { theme::QUIET };
        ui.painter().text(end, Align2::RIGHT_CENTER, key.name(), font, ink);
    }
    response.on_hover_text(tool.hint).clicked()
}

fn paint_icon(painter: &Painter, icon: &[IconPart], square: Rect, color: Color32) {
    let place = |&[x, y]: &[i8; 2]| square.min + vec2(x.into(), y.into());
    let stroke = Stroke::new(1.4, color);
    painter.extend(icon.iter().map(|part| match part {
        IconPart::Line(points) => Shape::line(points.iter().map(place).collect(), stroke),
        IconPart::Loop(points) => Shape::closed_line(points.iter().map(place).collect(), stroke),
        IconPart::Ring(at, radius) => Shape::circle_stroke(place(at), *radius, stroke),
        IconPart::Dot(at, radius) => Shape::circle_filled(place(at), *radius, color),
    }));
}

fn rooms(ui: &mut Ui, state: &mut State) {
    let (now, width) = (state.now(), ui.available_width());
    let list = ScrollArea::vertical().id_salt("rooms").max_height(7.5 * (ROW + 3.0));
    list.min_scrolled_height(3.5 * ROW).show_rows(ui, ROW, now.names().rooms.len(), |ui, rooms| {
        for room in rooms {
            let name = Some(plain(&now.names().rooms[room].name)).filter(|name| !name.is_empty());
            let name = name.unwrap_or_else(|| format!("room {}", room + 1));
            let (response, square, _) = row(ui, &name, width, room == state.room);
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
