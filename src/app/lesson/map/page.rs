//! A drawing, as scenery.

use glam::DVec2;

use crate::assets::Color;
use crate::geometry::area;
use crate::level::{Outline, Paint, Scenery, Shape, Sign};

/// Each thing lies on top of those before it.
pub(super) struct Page {
    pub scenery: Scenery,
    layer: i32,
}

impl Page {
    pub fn new(paper: Color) -> Self {
        let floor = Paint { color: paper, pattern: None };
        Self { scenery: Scenery { floor, ..Scenery::default() }, layer: 0 }
    }

    /// Rings with no area to speak of are left out.
    pub fn polygon(&mut self, points: Vec<DVec2>, holes: Vec<Vec<DVec2>>, color: Color) {
        if let Some(outline) = ring(points) {
            self.shape(outline, holes.into_iter().filter_map(ring).collect(), color);
        }
    }

    pub fn disc(&mut self, at: DVec2, radius: f64, color: Color) {
        self.shape(Outline::Circle { at, radius }, Vec::new(), color);
    }

    /// It runs half its width past each end, so that two lines make a clean corner.
    pub fn line(&mut self, [from, to]: [DVec2; 2], width: f64, color: Color) {
        let over = (to - from).normalize_or_zero() * width / 2.0;
        let (from, to, side) = (from - over, to + over, over.perp());
        self.polygon(vec![from - side, to - side, to + side, from + side], Vec::new(), color);
    }

    /// Centred on `at`.
    pub fn text(&mut self, text: &str, at: DVec2, size: f64, color: Color) {
        let (text, font, layer) = (text.to_owned(), Vec::new(), self.layer);
        self.scenery.signs.push(Sign {
            span: 0..0,
            text,
            font,
            at,
            size,
            angle: 0.0,
            color,
            layer,
        });
        self.layer += 1;
    }

    /// Text on a strip with round ends.
    pub fn label(&mut self, text: &str, at: DVec2, size: f64, [ink, paper]: [Color; 2]) {
        let reach = DVec2::X * size * 0.22 * (text.chars().count() as f64 - 1.0);
        let [left, right] = [at - reach, at + reach];
        // The rim shows it on a floor of its own colour.
        for (radius, color) in [(0.7 * size, self.scenery.floor.color), (0.62 * size, paper)] {
            let up = DVec2::Y * radius;
            [left, right].into_iter().for_each(|end| self.disc(end, radius, color));
            self.polygon(vec![left - up, right - up, right + up, left + up], Vec::new(), color);
        }
        self.text(text, at, size, ink);
    }

    fn shape(&mut self, outline: Outline, holes: Vec<Outline>, color: Color) {
        let (paint, layer) = (Paint { color, pattern: None }, self.layer);
        let (solid, hidden) = (false, false);
        self.scenery.shapes.push(Shape { span: 0..0, outline, holes, paint, solid, hidden, layer });
    }
}

fn ring(mut points: Vec<DVec2>) -> Option<Outline> {
    points.dedup();
    if points.first() == points.last() {
        points.pop();
    }
    // A polygon that crosses itself can have parts whose areas cancel.
    let has_area = |three: &[DVec2]| area(&[points[0], three[0], three[1]]).abs() > 1e-9;
    points.windows(2).any(has_area).then_some(Outline::Polygon(points))
}
