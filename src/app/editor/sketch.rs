//! An item that is being drawn.

use glam::DVec2;

use crate::app::editor::document::{Geometry, edits::radius_through};
use crate::app::editor::tools::Gesture;
use crate::geometry::Bounds;
use crate::level::{ItemKind, write::Value};

#[derive(Default)]
pub(super) struct Sketch {
    pub points: Vec<DVec2>,
}

impl Sketch {
    pub fn is_begun(&self) -> bool {
        !self.points.is_empty()
    }

    /// Adds a click, unless it ends the gesture. Then it gives the keys that place the item.
    pub fn click(&mut self, kind: ItemKind, gesture: Gesture, at: DVec2) -> Option<Value> {
        let is_path = matches!(gesture, Gesture::Line | Gesture::Polygon);
        match (gesture, &self.points[..]) {
            (_, &[first, _, ref rest @ ..]) if first == at => {
                (!rest.is_empty()).then(|| outline(kind, &self.points))
            }
            (_, &[.., last]) if last == at => self.place(gesture),
            (Gesture::Spot, _) => Some(Value::table([("at", at.into())])),
            (_, &[first]) if !is_path => spanning(kind, gesture, [first, at]),
            _ => {
                self.points.push(at);
                None
            }
        }
    }

    /// The keys that place a line or a polygon as it stands, if it has enough corners.
    pub fn place(&self, gesture: Gesture) -> Option<Value> {
        let enough = match gesture {
            Gesture::Line => self.points.len() >= 2,
            Gesture::Polygon => self.points.len() >= 3,
            _ => false,
        };
        enough.then(|| Value::table([("points", self.points[..].into())]))
    }

    /// What it would be with one more click.
    pub fn ghost(&self, kind: ItemKind, gesture: Gesture, at: DVec2) -> Option<Geometry> {
        let points = [&self.points[..], &[at]].concat();
        match (gesture, &points[..]) {
            (_, [_]) => None,
            (Gesture::Line, _) => Some(Geometry::Line { points, closed: false }),
            (Gesture::Polygon, _) => Some(Geometry::Polygon(points)),
            _ => Geometry::of(kind, &spanning(kind, gesture, [points[0], at])?),
        }
    }
}

/// `None` if it would have no area.
fn spanning(kind: ItemKind, gesture: Gesture, ends @ [from, to]: [DVec2; 2]) -> Option<Value> {
    match gesture {
        Gesture::Circle => {
            let radius = radius_through(from, to);
            let circle = Value::table([("at", from.into()), ("radius", radius.into())]);
            (radius > 0.0).then(|| Value::table([("circle", circle)]))
        }
        Gesture::Rectangle => {
            from.cmpne(to).all().then(|| outline(kind, &Bounds::of(ends).corners()))
        }
        _ => Some(Value::table([("points", ends[..].into())])),
    }
}

fn outline(kind: ItemKind, corners: &[DVec2]) -> Value {
    let place = Value::table([("points", corners.into())]);
    if kind == ItemKind::Wall { place.with("closed", true) } else { place }
}
