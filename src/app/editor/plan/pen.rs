//! Painting over the plan, in a room's coordinates.

use std::cell::RefCell;

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};
use glam::DVec2;

use super::Camera;
use super::labels::{Label, Labels};
use crate::app::theme;
use crate::geometry::Bounds;

/// Under every mark, so that it shows on a floor of any colour.
pub(super) const HALO: Color32 = Color32::from_black_alpha(190);

pub(super) struct Pen {
    pub painter: Painter,
    pub camera: Camera,
    /// What the plan shows, and a margin.
    pub seen: Bounds,
    labels: RefCell<Labels>,
}

impl Pen {
    pub fn new(painter: Painter, camera: Camera) -> Self {
        let seen = camera.seen_in(painter.clip_rect().expand(40.0));
        Self { seen, painter, camera, labels: RefCell::default() }
    }

    pub fn line(&self, points: &[DVec2], width: f32, color: Color32) {
        for stroke in [Stroke::new(width + 2.0, HALO), Stroke::new(width, color)] {
            self.painter.extend(self.pieces(points).map(|ends| Shape::line_segment(ends, stroke)));
        }
    }

    /// A line with round ends, so that corners are whole.
    pub fn beam(&self, ends: [DVec2; 2], stroke: Stroke) {
        for ends in self.pieces(&ends) {
            self.painter.line_segment(ends, stroke);
            self.painter.extend(
                ends.map(|end| Shape::circle_filled(end, stroke.width / 2.0, stroke.color)),
            );
        }
    }

    pub fn dashes(&self, points: &[DVec2], color: Color32) {
        let pieces: Vec<_> = self.pieces(points).collect();
        for run in pieces.chunk_by(|a, b| a[1] == b[0]) {
            let path: Vec<_> = [run[0][0]].into_iter().chain(run.iter().map(|it| it[1])).collect();
            for stroke in [Stroke::new(3.0, HALO.gamma_multiply(0.5)), Stroke::new(1.5, color)] {
                self.painter.extend(Shape::dashed_line(&path, stroke, 6.0, 5.0));
            }
        }
    }

    pub fn dot(&self, at: DVec2, radius: f32, color: Color32) {
        self.painter.circle(self.camera.in_window(at), radius, color, Stroke::new(1.5, HALO));
    }

    pub fn handle(&self, at: DVec2, color: Color32) {
        let square = Rect::from_center_size(self.camera.in_window(at), Vec2::splat(9.0));
        self.painter.rect(square, 1.5, color, Stroke::new(1.5, HALO), StrokeKind::Outside);
    }

    /// A name, which gives way to those before it.
    pub fn tag(&self, position: Pos2, toward: Vec2, text: &str, color: Color32) {
        let label = Label::new(&self.painter, position, toward, text, color);
        self.labels.borrow_mut().names.push(label);
    }

    /// Words about what is under the pointer.
    pub fn tip(&self, position: Pos2, toward: Vec2, text: &str) {
        let label = Label::new(&self.painter, position, toward, text, theme::TEXT);
        self.labels.borrow_mut().tips.push(label);
    }

    /// Keeps names off a part of the window, unless it is already kept for something else.
    pub fn reserve(&self, rect: Rect) -> bool {
        let taken = &mut self.labels.borrow_mut().taken;
        let is_free = !taken.iter().any(|other| other.intersects(rect));
        taken.extend(is_free.then_some(rect));
        is_free
    }

    /// Words are painted last, when it is known which there are.
    pub fn finish(self) {
        self.labels.into_inner().paint(&self.painter);
    }

    /// The parts of a line that show. A line far longer than the window would lose its place in
    /// `f32`, and make dashes without end.
    fn pieces(&self, points: &[DVec2]) -> impl Iterator<Item = [Pos2; 2]> {
        let shown = points.array_windows().filter_map(|&ends| self.seen.clip(ends));
        shown.map(|ends| ends.map(|end| self.camera.in_window(end)))
    }
}

/// The unit vector, in the window, that points to the left of a room's segment.
pub(super) fn leftward([a, b]: [DVec2; 2]) -> Vec2 {
    let normal = (b - a).perp().normalize_or_zero().as_vec2();
    vec2(normal.x, -normal.y)
}
