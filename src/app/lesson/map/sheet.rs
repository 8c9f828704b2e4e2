//! A page that knows where it is still free, and puts labels there.

use std::f64::consts::TAU;

use glam::DVec2;

use super::occupancy::{Occupancy, Quad, segment};
use super::page::{Page, text_width};
use super::palette::Palette;
use crate::assets::Color;
use crate::geometry::Bounds;

/// With more of a kind than this, their labels would only hide the map.
pub(super) const MOST_LABELS: usize = 200;
/// Between a label and anything else. It is over half the width of every line.
pub(super) const CLEAR: f64 = 2.5;
/// The directions in which a label is tried.
const TURNS: u32 = 12;

pub(super) struct Sheet {
    pub page: Page,
    pub palette: Palette,
    /// What the widths of lines and the sizes of dots are multiplied by: less where rooms are small.
    pub pen: f64,
    /// The part of the page that labels may use.
    area: Bounds,
    /// No label meets one of these, or is parted by one from what it names.
    pub outlines: Occupancy,
    /// No label meets one of these.
    pub things: Occupancy,
    /// A label covers one of these only if it has no other place.
    pub details: Occupancy,
}

pub(super) struct Label {
    pub text: String,
    /// The height of its line.
    size: f64,
    half: DVec2,
}

/// A place for a label: it lies `gap` away from `anchor`, or on it if `toward` is zero.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub anchor: DVec2,
    pub toward: DVec2,
    pub gap: f64,
}

impl Sheet {
    pub fn new(page: Page, palette: Palette, pen: f64, area: Bounds) -> Self {
        let (outlines, things, details) = Default::default();
        Self { page, palette, pen, area, outlines, things, details }
    }

    /// `size` is for rooms that are large on the page.
    pub fn label(&self, text: String, size: f64) -> Label {
        let size = size * self.pen.max(0.75);
        let width = (text_width(&text, &[]) + 0.45).max(1.2);
        Label { half: DVec2::new(width, 1.2) * size / 2.0, text, size }
    }

    /// The box at the first of the spots that is free, and that `suits` too.
    pub fn find(
        &mut self,
        label: &Label,
        spots: &[Spot],
        mut suits: impl FnMut(Bounds) -> bool,
    ) -> Option<Bounds> {
        let mut second_best = None;
        for &Spot { anchor, toward, gap } in spots {
            let at = anchor + toward * (gap + (label.half + CLEAR).dot(toward.abs()));
            let place = Bounds { min: at - label.half, max: at + label.half };
            let kept = place.grown(CLEAR);
            let is_taken = !self.area.holds(place)
                || self.things.meets(kept.corners())
                || self.outlines.meets(kept.corners())
                || self.outlines.meets(segment([anchor + toward * 0.5, at]))
                || !suits(place);
            if !is_taken && !self.details.meets(kept.corners()) {
                return Some(place);
            }
            second_best = second_best.or((!is_taken).then_some(place));
        }
        second_best
    }

    /// With the colours of its text, its rim and its ground.
    pub fn write(&mut self, label: &Label, place: Bounds, [ink, rim, ground]: [Color; 3]) {
        self.things.add([place.corners()]);
        self.page.pill(place, 1.1, [rim, ground]);
        self.page.text(&label.text, place.centre(), label.size, ink);
    }

    /// Writes a plain label if it has room.
    pub fn note(
        &mut self,
        label: &Label,
        spots: &[Spot],
        suits: impl Fn(Bounds) -> bool,
        ink: Color,
    ) {
        if let Some(place) = self.find(label, spots, suits) {
            self.write_plain(label, place, ink);
        }
    }

    pub fn write_plain(&mut self, label: &Label, place: Bounds, ink: Color) {
        self.write(label, place, [ink, self.page.paper, self.page.paper]);
    }

    pub fn arrow(&mut self, corners @ [a, b, c]: [DVec2; 3], color: Color) {
        self.page.triangle(corners, color);
        self.things.add([[a, b, c, c]]);
    }

    pub fn dot(&mut self, at: DVec2, radius: f64, colors: [Color; 2]) {
        let place = self.page.dot(at, radius, colors);
        // It is round, and a label may come near it from any side.
        self.things.add([place.grown(-0.2 * radius).corners()]);
    }
}

pub(super) fn segments(lines: &[[DVec2; 2]]) -> impl Iterator<Item = Quad> {
    lines.iter().copied().map(segment)
}

/// All round a point: the nearest first, and of those the ones most nearly `outward`.
pub(super) fn spots_round(anchor: DVec2, outward: DVec2) -> Vec<Spot> {
    let turns = (0..=TURNS).flat_map(|turn| [1.0, -1.0].map(|way| way * f64::from(turn)));
    let ways =
        turns.map(|turn| outward.rotate(DVec2::from_angle(turn * TAU / f64::from(2 * TURNS))));
    let ring = |gap| ways.clone().map(move |toward| Spot { anchor, toward, gap });
    [2.0, 5.0, 9.0, 14.0, 20.0].into_iter().flat_map(ring).collect()
}
