//! Between the window's points and a room's.

use egui::{Pos2, Rect, Vec2, pos2};
use glam::DVec2;

use crate::assets::limits;
use crate::geometry::Bounds;

/// The fewest and the most of the window's points to a room's unit.
const SCALES: [f64; 2] = [0.005, 1e6];

/// It spans the whole window, as the renderer's picture does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    pub window: Rect,
    /// The room's point in the middle of the window.
    pub centre: DVec2,
    /// The window's points to a room's unit.
    pub scale: f64,
}

impl Default for Camera {
    fn default() -> Self {
        Self { window: Rect::ZERO, centre: DVec2::ZERO, scale: 40.0 }
    }
}

impl Camera {
    pub fn in_room(&self, position: Pos2) -> DVec2 {
        self.centre + self.room_vector(position - self.window.center())
    }

    pub fn in_window(&self, point: DVec2) -> Pos2 {
        let offset = ((point - self.centre) * self.scale).as_vec2();
        pos2(self.window.center().x + offset.x, self.window.center().y - offset.y)
    }

    /// A length in the window's points, in the room's units.
    pub fn units(&self, points: f64) -> f64 {
        points / self.scale
    }

    pub fn seen_in(&self, rect: Rect) -> Bounds {
        Bounds::of([rect.min, rect.max].map(|corner| self.in_room(corner)))
    }

    /// The height of the window in the room's units.
    pub fn view(&self) -> f64 {
        self.units(self.window.height().into()).clamp(limits::SCALE.recip(), limits::SCALE)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.move_to(self.centre - self.room_vector(by));
    }

    /// Moves so that a point of the room shows at a position.
    pub fn put(&mut self, point: DVec2, position: Pos2) {
        self.move_to(self.centre + point - self.in_room(position));
    }

    pub fn zoom(&mut self, factor: f64, about: Pos2) {
        let fixed = self.in_room(about);
        self.scale = (self.scale * factor).clamp(SCALES[0], SCALES[1]);
        self.put(fixed, about);
    }

    pub fn fit(&mut self, bounds: Bounds, rect: Rect) {
        let space = DVec2::new(rect.width().into(), rect.height().into()).max(DVec2::ONE);
        self.scale = (0.78 * (space / bounds.size()).min_element()).clamp(SCALES[0], SCALES[1]);
        self.put(bounds.centre(), rect.center());
    }

    fn move_to(&mut self, centre: DVec2) {
        let limit = DVec2::splat(limits::COORDINATE);
        self.centre = centre.clamp(-limit, limit);
    }

    fn room_vector(&self, vector: Vec2) -> DVec2 {
        DVec2::new(vector.x.into(), (-vector.y).into()) / self.scale
    }
}
