//! The order in which the plan's marks are painted, and the marks of the tool in hand.

use egui::epaint::RectShape;
use egui::{Color32, CursorIcon, FontId, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::Plan;
use super::arrows;
use super::grab::{self, Drag, Hit};
use super::linking;
use super::marks;
use super::pen::Pen;
use super::snap;
use crate::app::editor::document::Geometry;
use crate::app::editor::state::{News, NewsKind, State};
use crate::app::editor::tools::{Gesture, Work};
use crate::app::theme;
use crate::geometry::{along, to_figures};

impl Plan {
    pub(super) fn paint(&self, ui: &Ui, rect: Rect, state: &State) {
        let (pen, shown) = (Pen::new(ui.painter_at(rect), self.camera), self.shown(state));
        let selects = state.tool.work == Work::Select;
        let hover = match self.pointer().filter(|_| selects && self.press.is_none()) {
            Some(point) => grab::hit(state, &self.camera, point),
            None => Hit::Nothing,
        };
        let unshown = self.grab.as_ref().filter(|grab| grab.preview.is_none());
        let drag = unshown.and_then(|grab| grab.drag);

        if state.grid.snaps {
            marks::grid(&pen, snap::grid_step(state.grid, &self.camera));
        }
        marks::walls(&pen, &shown, state.room);
        marks::selection(&pen, &shown, state, hover, drag);
        marks::things(&pen, &shown, state.room);
        arrows::paint(
            &pen,
            &shown,
            state,
            if let Hit::Whole(it) = hover { Some(it) } else { None },
        );
        if let ([subject], true) = (&state.selection[..], selects)
            && !matches!(drag, Some(Drag::Move(_)))
        {
            marks::handles(&pen, &shown, *subject, hover);
        }
        self.paint_tool(&pen, state);
        let news = state.news.as_ref().map(|news| news_shapes(&pen, news));
        marks::findings(&pen, &shown, state.room, self.pointer);
        pen.painter.extend(news.into_iter().flatten());
        pen.finish();
        if self.pointer.is_some() {
            ui.ctx().set_cursor_icon(match (state.tool.work, hover) {
                (Work::Select, Hit::Nothing) => CursorIcon::Default,
                (Work::Select, Hit::Whole(_)) | (Work::Link, _) => CursorIcon::PointingHand,
                _ => CursorIcon::Crosshair,
            });
        }
    }

    fn paint_tool(&self, pen: &Pen, state: &State) {
        match (state.tool.work, self.pointer) {
            (Work::Link, _) => {
                let hovered =
                    self.pointer().and_then(|it| linking::side_at(state, &self.camera, it));
                let first = self.first_side.as_ref();
                let here = first.filter(|first| first.end.room == state.room);
                if let Some((first, pointer)) = here.zip(self.pointer()) {
                    pen.dashes(&[along(first.ends, 0.5), pointer], theme::ACCENT);
                }
                arrows::paint_tabs(pen, state, first, hovered.as_ref());
            }
            (Work::Select, _) => {}
            (_, None) => pen.line(&state.sketch.points, 2.0, theme::ACCENT),
            (work, Some(pointer)) => {
                let aim = self.snapped(state, pointer);
                if let Work::Draw(kind, gesture) = work
                    && let Some(ghost) = state.sketch.ghost(kind, gesture, aim.at)
                {
                    pen.line(&ghost.outline(), 2.0, theme::ACCENT);
                    let beside = self.camera.in_window(aim.at) + vec2(14.0, 22.0);
                    pen.tip(beside, Vec2::RIGHT, &measure(&ghost, gesture));
                }
                state.sketch.points.iter().for_each(|&point| pen.dot(point, 3.5, theme::ACCENT));
                pen.dot(aim.at, if aim.touches { 6.0 } else { 4.0 }, Color32::WHITE);
            }
        }
    }
}

/// The length, radius or size that the next click would fix.
fn measure(ghost: &Geometry, gesture: Gesture) -> String {
    let number = |x: f64| to_figures(x, 4);
    match (ghost, ghost.points()) {
        (Geometry::Circle { radius, .. }, _) => format!("radius {radius}"),
        _ if gesture == Gesture::Rectangle => {
            let size = ghost.bounds().size().map(number);
            format!("{} × {}", size.x, size.y)
        }
        (_, [.., a, b]) => number(a.distance(*b)).to_string(),
        _ => String::new(),
    }
}

/// Their place is kept free of labels.
fn news_shapes(pen: &Pen, news: &News) -> [Shape; 2] {
    let (painter, rect) = (&pen.painter, pen.painter.clip_rect());
    let text = theme::shortened(&news.text, 6);
    let galley = painter.layout(text, FontId::proportional(15.0), theme::TEXT, rect.width() - 60.0);
    let corner = rect.center_top() + vec2(-galley.size().x / 2.0, 20.0);
    let plate = Rect::from_min_size(corner, galley.size()).expand2(vec2(14.0, 8.0));
    let rim = if news.kind == NewsKind::Refusal {
        Stroke::new(2.0, theme::FAULT)
    } else {
        Stroke::new(1.0, theme::EDGE)
    };
    pen.reserve(plate);
    let fill = theme::BACKGROUND.gamma_multiply(0.94);
    let plate = RectShape::new(plate, 8.0, fill, rim, StrokeKind::Inside);
    [plate.into(), Shape::galley(corner, galley, theme::TEXT)]
}
