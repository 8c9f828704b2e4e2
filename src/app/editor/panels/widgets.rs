//! Small widgets. Those for a value give the new value when the user changes it.

use egui::{Align2, Color32, ComboBox, FontId, Painter, Rect, Response, Role, Sense};
use egui::{Shape, Stroke, Ui, Vec2, WidgetInfo, vec2};

use super::plain;
use crate::app::{editor::tools::IconPart, theme};
use crate::assets::Color;
use crate::level::write::Value;

pub(super) fn swatch(ui: &mut Ui, old: Color) -> Option<Value> {
    let [red, green, blue, _] = old.to_rgba();
    let mut bytes = [red, green, blue];
    let is_picked = ui.color_edit_button_srgb(&mut bytes).changed();
    let new = Color::rgb(bytes[0], bytes[1], bytes[2]);
    (is_picked && new != old).then(|| new.to_string().into())
}

pub(super) fn choice<'a>(
    ui: &mut Ui,
    old: &str,
    choices: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let menu = ComboBox::from_id_salt("choice").width(136.0).truncate().selected_text(plain(old));
    let chosen = menu.show_ui(ui, |ui| {
        let clicked = |it: &&str| ui.selectable_label(*it == old, plain(it)).clicked();
        choices.into_iter().filter(clicked).reduce(|first, _| first)
    });
    chosen.inner.flatten().filter(|new| *new != old)
}

pub(super) fn choices(ui: &mut Ui, old: &[Value], choices: &[&str]) -> Option<Value> {
    let mut new = old.to_vec();
    for &choice in choices {
        let mut is_on = old.contains(&choice.into());
        if ui.checkbox(&mut is_on, choice).changed() {
            new.retain(|other| *other != choice.into());
            new.extend(is_on.then(|| choice.into()));
        }
    }
    (new != old).then_some(Value::List(new))
}

/// A button with nothing on it yet. It gives the ink that shows on it.
pub(super) fn tile(ui: &mut Ui, name: &str, size: Vec2, is_chosen: bool) -> (Response, Color32) {
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, name));
    let (fill, ink) = match (is_chosen, response.hovered() || response.has_focus()) {
        (true, _) => (theme::ACCENT, theme::BACKGROUND),
        (_, true) => (theme::EDGE, theme::TEXT),
        _ => (theme::SURFACE, theme::TEXT),
    };
    ui.painter().rect_filled(rect, 5.0, fill);
    (response, ink)
}

/// A button with room for a small picture before its name. It gives that square, and its ink.
pub(super) fn row(
    ui: &mut Ui,
    name: &str,
    size: Vec2,
    is_chosen: bool,
) -> (Response, Rect, Color32) {
    let (response, ink) = tile(ui, name, size, is_chosen);
    let rect = response.rect;
    let start = rect.left_center() + vec2(size.y + 3.0, 0.0);
    ui.painter_at(rect).text(start, Align2::LEFT_CENTER, name, FontId::proportional(14.0), ink);
    (response, Rect::from_min_size(rect.min + vec2(7.0, 5.0), Vec2::splat(size.y - 10.0)), ink)
}

pub(super) fn paint_icon(painter: &Painter, icon: &[IconPart], square: Rect, color: Color32) {
    let place = |&[x, y]: &[i8; 2]| square.min + vec2(x.into(), y.into());
    let stroke = Stroke::new(1.4, color);
    painter.extend(icon.iter().map(|part| match part {
        IconPart::Line(points) => Shape::line(points.iter().map(place).collect(), stroke),
        IconPart::Loop(points) => Shape::closed_line(points.iter().map(place).collect(), stroke),
        IconPart::Ring(at, radius) => Shape::circle_stroke(place(at), *radius, stroke),
        IconPart::Dot(at, radius) => Shape::circle_filled(place(at), *radius, color),
    }));
}
