//! An item that is being drawn.

use glam::DVec2;

use crate::{
    app::editor::{
        document::{Geometry, edits::radius_through},
        text::Value,
        tools::Figure,
    },
    geometry::Bounds,
};

#[derive(Default)]
pub(super) struct Sketch {
    pub points: Vec<DVec2>,
}

impl Sketch {
    /// Adds a click. If that ends the figure, it gives the keys that place the item.
    pub fn click(&mut self, kind: &str, figure: Figure, at: DVec2) -> Option<Value> {
        let is_path = matches!(figure, Figure::Line | Figure::Polygon);
        if self.points.len() > 1 && self.points[0] == at {
            return (self.points.len() > 2)
                .then(|| outline(kind, &std::mem::take(&mut self.points)));
        }
        if self.points.last() == Some(&at) {
            return self.finish(figure);
        }
        let place = match (figure, &self.points[..]) {
            (Figure::Spot, _) => Value::table([("at", at.into())]),
            (_, &[first]) if !is_path => spanning(kind, figure, [first, at])?,
            _ => {
                self.points.push(at);
                return None;
            }
        };
        self.points.clear();
        Some(place)
    }

    /// Ends a line or a polygon, if it has enough corners.
    pub fn finish(&mut self, figure: Figure) -> Option<Value> {
        let enough = match figure {
            Figure::Line => self.points.len() >= 2,
            Figure::Polygon => self.points.len() >= 3,
            _ => false,
        };
        enough.then(|| Value::table([("points", std::mem::take(&mut self.points)[..].into())]))
    }

    /// What it would be with one more click.
    pub fn ghost(&self, kind: &str, figure: Figure, at: DVec2) -> Option<Geometry> {
        let points = [&self.points[..], &[at]].concat();
        match (figure, &points[..]) {
            (_, [_]) => None,
            (Figure::Line, _) => Some(Geometry::Line { points, closed: false }),
            (Figure::Polygon, _) => Some(Geometry::Polygon(points)),
            _ => Geometry::of(kind, &spanning(kind, figure, [points[0], at])?),
        }
    }
}

/// `None` if the figure would have no area.
fn spanning(kind: &str, figure: Figure, ends @ [from, to]: [DVec2; 2]) -> Option<Value> {
    match figure {
        Figure::Circle => {
            let radius = radius_through(from, to);
            let circle = Value::table([("at", from.into()), ("radius", radius.into())]);
            (radius > 0.0).then(|| Value::table([("circle", circle)]))
        }
        Figure::Rectangle => {
            from.cmpne(to).all().then(|| outline(kind, &Bounds::of(ends).corners()))
        }
        _ => Some(Value::table([("points", ends[..].into())])),
    }
}

fn outline(kind: &str, corners: &[DVec2]) -> Value {
    let place = Value::table([("points", corners.into())]);
    if kind == "wall" { place.with("closed", true) } else { place }
}
