//! A figure as convex polygons in view space.

use std::f64::consts::PI;
use std::ops::Range;

use glam::{DAffine2, DVec2};

use crate::geometry::{Bounds, HalfPlane, area, circle, cut, edges, scales};
use crate::scene::Form;

/// How far the polygon of a circle may stray from it, in pixels.
pub(super) const ROUNDNESS: f64 = 0.1;
const MOST_SIDES: usize = 1024;
/// A polygon with more corners is split, since fitting one to a tile costs their square.
const MOST_CORNERS: usize = 64;

/// In pixels. A shorter side has no direction to speak of, and a part not much larger cannot show.
const SHORTEST: f64 = 1e-5;

/// A side of a part. An inner one is no edge of the picture, since the figure goes on beyond it.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub line: HalfPlane,
    pub inner: bool,
}

#[derive(Clone)]
pub(super) struct Part {
    pub bounds: Bounds,
    corners: Range<usize>,
    sides: Range<usize>,
}

/// Keeps its memory from one figure to the next.
#[derive(Default)]
pub(super) struct Parts {
    pub all: Vec<Part>,
    corners: Vec<DVec2>,
    sides: Vec<Side>,
    /// Where the figure may show, the tile that it is cut to, and whether sides are wanted.
    window: Bounds,
    within: Vec<HalfPlane>,
    with_sides: bool,
    shortest: f64,
    /// Each corner with whether the side that begins there is inner.
    ring: Vec<(DVec2, bool)>,
    polygon: Vec<DVec2>,
    /// A unit circle with as many sides as the last one drawn.
    circle: Vec<DVec2>,
}

impl Parts {
    /// Begins a figure, of which only what meets `window` is kept. It is cut to the sides `within`,
    /// which are in the coordinates that `to_own` gives.
    pub fn begin(
        &mut self,
        window: Bounds,
        (within, to_own): (&[HalfPlane], &DAffine2),
        with_sides: bool,
    ) {
        self.all.clear();
        self.corners.clear();
        self.sides.clear();
        (self.window, self.with_sides) = (window, with_sides);
        self.within.clear();
        self.within.extend(within.iter().map(|side| side.before(to_own)));
    }

    /// Gives how many corners that took. A circle that must be `covered` lies inside its polygon.
    pub fn add(&mut self, form: &Form, to_view: &DAffine2, pixel: f64, covered: bool) -> usize {
        self.shortest = SHORTEST * pixel;
        let add = |parts: &mut Self, corners: &mut dyn Iterator<Item = (DVec2, bool)>| {
            parts.ring.clear();
            parts.ring.extend(corners.map(|(at, inner)| (to_view.transform_point2(at), inner)));
            parts.split();
            parts.ring.len()
        };
        match *form {
            Form::Quad(corners) => add(self, &mut corners.into_iter().map(|at| (at, false))),
            Form::Fill(ref fill) => (fill.parts())
                .map(|(at, inner)| add(self, &mut at.iter().copied().zip(inner.iter().copied())))
                .sum(),
            Form::Disc { at, radius } => {
                let pixels = radius * scales(to_view.matrix2)[1] / pixel;
                let sides = (PI * (pixels / (4.0 * ROUNDNESS)).sqrt()) as usize;
                let sides = sides.clamp(8, MOST_SIDES).next_multiple_of(4);
                let mut unit = std::mem::take(&mut self.circle);
                if unit.len() != sides {
                    unit.clear();
                    unit.extend(circle(DVec2::ZERO, 1.0, sides));
                }
                let inner = (PI / sides as f64).cos();
                let radius = radius / if covered { inner } else { (1.0 + inner) / 2.0 };
                add(self, &mut unit.iter().map(|&corner| (at + corner * radius, false)));
                self.circle = unit;
                sides
            }
        }
    }

    /// Anticlockwise.
    pub fn corners(&self, part: &Part) -> &[DVec2] {
        &self.corners[part.corners.clone()]
    }

    /// In no useful order, and some may not touch it.
    pub fn sides(&self, part: &Part) -> &[Side] {
        &self.sides[part.sides.clone()]
    }

    /// Keeps `ring`: whole, or as caps round a core.
    fn split(&mut self) {
        let count = self.ring.len();
        if count <= MOST_CORNERS {
            return self.keep(0..count, |_| false);
        }
        let step = count.isqrt();
        for first in (0..count).step_by(step) {
            let last = (first + step).min(count);
            self.keep(first..last + 1, |i| i == last);
        }
        self.keep((0..count).step_by(step), |i| i + 1 < count);
    }

    /// Keeps the polygon of these places in `ring`, of which some begin a chord.
    fn keep(&mut self, places: impl Iterator<Item = usize> + Clone, chord: impl Fn(usize) -> bool) {
        let Self { ring, polygon, .. } = self;
        polygon.clear();
        polygon.extend(places.clone().map(|i| ring[i % ring.len()].0));
        let turn = area(polygon);
        let bounds = Bounds::of(polygon.iter().copied());
        let is_speck = bounds.size().max_element() < MOST_CORNERS as f64 * self.shortest;
        if turn == 0.0 || is_speck || !bounds.meets(self.window) {
            return;
        }
        let first_side = self.sides.len();
        if self.with_sides {
            let sides =
                edges(polygon).zip(places).filter(|([a, b], _)| !a.abs_diff_eq(*b, self.shortest));
            self.sides.extend(sides.map(|([a, b], i)| Side {
                line: HalfPlane::left_of(if turn < 0.0 { [b, a] } else { [a, b] }),
                inner: chord(i) || ring[i].1,
            }));
            self.sides.extend(self.within.iter().map(|&line| Side { line, inner: true }));
        }
        if turn < 0.0 {
            polygon.reverse();
        }
        self.within.iter().for_each(|&line| cut(polygon, line));
        if polygon.len() > 2 {
            let corners = self.corners.len()..self.corners.len() + polygon.len();
            self.corners.extend(&*polygon);
            let bounds = Bounds::of(polygon.iter().copied());
            self.all.push(Part { bounds, corners, sides: first_side..self.sides.len() });
        }
    }
}
