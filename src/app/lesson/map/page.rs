//! A drawing as plain data, from which a scene or an SVG is made.

use glam::{DAffine2, DVec2};

use crate::assets::{Color, font};
use crate::geometry::Bounds;
use crate::level::Sign;

/// An outline, and then its holes.
pub(super) type Region = Vec<Vec<DVec2>>;

pub(super) enum Mark {
    Area(Region, Color),
    /// With their width.
    Lines(Vec<[DVec2; 2]>, f64, Color),
    /// A box whose left and right ends are half circles. A square one is a disc.
    Pill(Bounds, Color),
    Text(Sign),
}

/// It is measured in points from its middle, with y up. Each mark lies on top of those before it.
pub(super) struct Page {
    pub size: DVec2,
    pub paper: Color,
    pub marks: Vec<Mark>,
}

impl Page {
    pub fn lines(&mut self, lines: Vec<[DVec2; 2]>, width: f64, color: Color) {
        if !lines.is_empty() {
            self.marks.push(Mark::Lines(lines, width, color));
        }
    }

    /// With the colours of its rim and of its middle.
    pub fn pill(&mut self, place: Bounds, rim_width: f64, [rim, middle]: [Color; 2]) {
        self.marks.extend((rim != middle).then_some(Mark::Pill(place, rim)));
        self.marks
            .push(Mark::Pill(place.grown(if rim == middle { 0.0 } else { -rim_width }), middle));
    }

    /// Gives the box round it.
    pub fn dot(&mut self, at: DVec2, radius: f64, colors: [Color; 2]) -> Bounds {
        let place = Bounds::of([at]).grown(radius);
        self.pill(place, radius / 3.5, colors);
        place
    }

    pub fn triangle(&mut self, corners: [DVec2; 3], color: Color) {
        self.marks.push(Mark::Area(vec![corners.into()], color));
    }

    /// Centred on `at`.
    pub fn text(&mut self, text: &str, at: DVec2, size: f64, color: Color) {
        let (text, font) = (text.to_owned(), Vec::new());
        let sign = Sign { span: 0..0, text, font, at, size, angle: 0.0, color, layer: 0 };
        self.marks.push(Mark::Text(sign));
    }
}

/// Its right wing, its tip, which is `onward` from `at`, and its left wing.
pub(super) fn arrowhead(at: DVec2, onward: DVec2) -> [DVec2; 3] {
    let (base, side) = (at - onward * 0.6, onward.perp() * 0.75);
    [base - side, at + onward, base + side]
}

/// Of a text whose lines are 1 high, as wide on both sides of its middle.
pub(super) fn text_width(text: &str, own: &[font::Font]) -> f64 {
    let reach = font::lay_out(text, own).into_iter().flat_map(|glyph| {
        let Bounds { min, max } = glyph.outline.bounds();
        [min, max].map(|corner| glyph.place(corner).x.abs())
    });
    2.0 * reach.fold(0.0, f64::max)
}

/// The corners of what a sign covers.
pub(super) fn text_box(sign: &Sign) -> [DVec2; 4] {
    let size = DVec2::new(text_width(&sign.text, &sign.font), sign.text.lines().count() as f64);
    let map =
        DAffine2::from_scale_angle_translation(size * sign.size, sign.angle.to_radians(), sign.at);
    Bounds::of([DVec2::ZERO]).grown(0.5).corners().map(|corner| map.transform_point2(corner))
}
