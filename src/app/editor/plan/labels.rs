//! Words on the plan, laid out so that none covers another.

use std::sync::Arc;

use egui::{Align2, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use crate::app::theme;

const PADDING: Vec2 = vec2(5.0, 2.0);
/// Between two labels, in the window's points.
const GAP: f32 = 2.0;
/// How far a label may move: sideways by halves of its width, and up or down by its height.
const MOST_STEPS: [i8; 2] = [2, 3];

pub(super) struct Label {
    /// What it is about.
    anchor: Pos2,
    toward: Vec2,
    plate: Rect,
    galley: Arc<Galley>,
    color: Color32,
}

#[derive(Default)]
pub(super) struct Labels {
    /// The earlier ones get the better places.
    pub names: Vec<Label>,
    /// These follow the pointer. They hide the names under them, which would otherwise jump about.
    pub tips: Vec<Label>,
    /// What no name may lie on.
    pub taken: Vec<Rect>,
}

impl Label {
    /// Words on a dark plate, which lies beyond a position in a direction of the window.
    pub fn new(painter: &Painter, anchor: Pos2, toward: Vec2, text: &str, color: Color32) -> Self {
        let text = theme::shortened(text, 4);
        let width = (painter.clip_rect().width() - 2.0 * PADDING.x).clamp(40.0, 420.0);
        let galley = painter.layout(text, FontId::proportional(13.0), color, width);
        let size = galley.size() + 2.0 * PADDING;
        let clearance = toward.abs().dot(size) / 2.0;
        let plate = Align2::CENTER_CENTER.anchor_size(anchor + toward * clearance, size);
        Self { anchor, toward, plate, galley, color }
    }

    /// Its plate moved by an offset, and then as far as it must be to lie within the plan.
    fn moved(&self, by: Vec2, plan: Rect) -> Rect {
        let corner = (self.plate.min + by).min(plan.max - self.plate.size()).max(plan.min);
        Rect::from_min_size(corner, self.plate.size())
    }

    /// The nearest that is free, and on its own side of the anchor if that can be.
    fn free_place(&self, plan: Rect, taken: &[Rect]) -> Option<Rect> {
        let step = (self.plate.size() + Vec2::splat(2.0 * GAP)) * vec2(0.5, 1.0);
        let [across, up] = MOST_STEPS.map(|most| (-most..=most).map(f32::from));
        let mut offsets: Vec<_> =
            across.flat_map(|x| up.clone().map(move |y| vec2(x, y) * step)).collect();
        let cost = |offset: &Vec2| offset.length() - offset.dot(self.toward).min(0.0);
        offsets.sort_by(|a, b| cost(a).total_cmp(&cost(b)));
        let mut plates = offsets.into_iter().map(|offset| self.moved(offset, plan));
        plates.find(|plate| !covers(*plate, taken))
    }

    fn paint(&self, painter: &Painter, plate: Rect) {
        painter.rect_filled(plate, 4.0, theme::BACKGROUND.gamma_multiply(0.85));
        painter.galley(plate.min + PADDING, self.galley.clone(), self.color);
    }
}

impl Labels {
    /// A name that has been moved gets a line to its place. One with no room is left out.
    pub fn paint(mut self, painter: &Painter) {
        let (plan, mut names) = (painter.clip_rect(), Vec::new());
        for label in self.names.iter().filter(|label| plan.contains(label.anchor)) {
            let place = label.free_place(plan, &self.taken);
            self.taken.extend(place);
            names.extend(place.map(|plate| (label, plate)));
        }
        for tip in &self.tips {
            let plate = tip.moved(Vec2::ZERO, plan);
            names.retain(|&(_, other)| !covers(plate, &[other]));
            names.push((tip, plate));
        }
        for (label, plate) in &names {
            let end = plate.clamp(label.anchor);
            if end.distance(label.anchor) > label.plate.distance_to_pos(label.anchor) + GAP {
                painter.line_segment([label.anchor, end], Stroke::new(3.0, theme::SURFACE));
                painter.line_segment([label.anchor, end], Stroke::new(1.0, label.color));
            }
        }
        names.into_iter().for_each(|(label, plate)| label.paint(painter, plate));
    }
}

fn covers(plate: Rect, others: &[Rect]) -> bool {
    others.iter().any(|other| other.intersects(plate.expand(GAP)))
}
