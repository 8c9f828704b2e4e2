//! A small drawing for each tool.

use egui::{Color32, Painter, Rect, Shape, Stroke, vec2};

use crate::app::editor::tools::IconPart;

pub(super) fn paint(painter: &Painter, icon: &[IconPart], square: Rect, color: Color32) {
    let place = |&[x, y]: &[i8; 2]| square.min + vec2(x.into(), y.into());
    let stroke = Stroke::new(1.4, color);
    painter.extend(icon.iter().map(|part| match part {
        IconPart::Line(points) => Shape::line(points.iter().map(place).collect(), stroke),
        IconPart::Loop(points) => Shape::closed_line(points.iter().map(place).collect(), stroke),
        IconPart::Ring(at, radius) => Shape::circle_stroke(place(at), *radius, stroke),
        IconPart::Dot(at, radius) => Shape::circle_filled(place(at), *radius, color),
    }));
}
