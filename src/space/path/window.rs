//! A window: the straight lines from one point that pass through a part of a cell's side.

use glam::DVec2;

use super::cover::{Cover, Crossing, nearer};
use crate::geometry::{along, next_side};

/// In radians. A window is not split to make a narrower one.
const THINNEST: f64 = 1e-13;

#[derive(Clone, Copy)]
pub(super) struct Window {
    /// The lines leave the cell by this side or, just after [`Window::through`], enter by it.
    pub side: u32,
    /// Where they come from, unfolded into the cell's coordinates.
    pub root: DVec2,
    /// Of unit length: the right one, then the left.
    pub rays: [DVec2; 2],
}

/// Where a window's rays meet its side.
pub(super) struct Interval {
    /// From the root: the right point, then the left.
    pub points: [DVec2; 2],
    /// Their lengths.
    pub reaches: [f64; 2],
    /// The side's ends, from the root, and its direction.
    ends: [DVec2; 2],
    direction: DVec2,
    /// The root's distance from the side's line.
    height: f64,
}

impl Interval {
    /// A lower bound on a way from the root through it to a target, given such bounds from the
    /// side's two ends. From a point between them, each holds less the distance to that end.
    #[inline]
    pub fn least_by_way_of(&self, estimates: [f64; 2]) -> f64 {
        let [right, left] = self.ends.map(|end| end.dot(self.direction));
        let [low, high] = self.points.map(|point| point.dot(self.direction));
        let through = |place: f64| {
            let place = place.max(low).min(high);
            let rest = (estimates[0] - (place - right)).max(estimates[1] - (left - place));
            (DVec2::new(place, self.height).length(), rest)
        };
        // It is least where the two bounds are equal.
        let (there, rest) = through((estimates[0] - estimates[1] + right + left) / 2.0);
        (there * (1.0 - 1e-12) + rest).max(through(0.0).0)
    }
}

impl Window {
    /// Onto all of a side, from a point of its cell.
    pub fn whole(cover: &Cover, side: u32, root: DVec2) -> Self {
        Self { side, root, rays: cover.ends(side).map(|end| (end - root).normalize_or_zero()) }
    }

    /// The part that goes through one of its side's crossings, as it enters the next cell.
    #[inline]
    pub fn through(mut self, cover: &Cover, crossing: &Crossing) -> Option<Self> {
        if crossing.span != [0.0, 1.0] {
            let point = |place| along(cover.ends(self.side), place) - self.root;
            let [right, left] = crossing.span.map(|place| point(place).normalize_or_zero());
            if crossing.span[0] > 0.0 && self.rays[0].perp_dot(right) > 0.0 {
                self.rays[0] = right;
            }
            if crossing.span[1] < 1.0 && left.perp_dot(self.rays[1]) > 0.0 {
                self.rays[1] = left;
            }
            if self.rays[0].perp_dot(self.rays[1]) <= 0.0 {
                return None;
            }
        }
        if let Some(map) = cover.map(crossing) {
            let [right, left] = self.rays.map(|ray| map.matrix * ray);
            self.rays = if map.matrix.determinant() > 0.0 { [right, left] } else { [left, right] };
            self.root = map.apply(self.root);
        }
        Some(Self { side: crossing.to, ..self })
    }

    /// Whether a point of the cell that it has entered lies in it, or within rounding of it.
    #[inline]
    pub fn holds(&self, point: DVec2, noise: f64) -> bool {
        let way = point - self.root;
        let margin = 4.0 * (noise + THINNEST * way.abs().element_sum());
        self.rays[0].perp_dot(way) >= -margin && way.perp_dot(self.rays[1]) >= -margin
    }

    /// The parts that leave the cell which it has entered, round its apex: by the right side, and by the left.
    #[inline]
    pub fn split(self, apex: DVec2) -> [Option<Self>; 2] {
        let (apex, [right, left]) = (apex - self.root, self.rays);
        let (on_right, on_left) = (right.perp_dot(apex), apex.perp_dot(left));
        let side = next_side(self.side);
        let [by_right, by_left] = [side, next_side(side)].map(|side| Self { side, ..self });
        if on_right.min(on_left) > THINNEST * apex.abs().element_sum() {
            let middle = apex.normalize();
            [
                Some(Self { rays: [right, middle], ..by_right }),
                Some(Self { rays: [middle, left], ..by_left }),
            ]
        } else if on_right > on_left {
            [Some(by_right), None]
        } else {
            [None, Some(by_left)]
        }
    }

    /// Its mirror image in the side that it has entered by, which leaves by that side at once.
    pub fn reflected(self, cover: &Cover) -> Self {
        let normal = cover.sides[self.side as usize].direction.perp();
        let [a, b] = cover.ends(self.side).map(|end| end - self.root);
        let [right, left] = self.rays.map(|ray| ray.reflect(normal));
        Self {
            root: self.root + 2.0 * nearer([a, b]).dot(normal) * normal,
            rays: [left, right],
            ..self
        }
    }

    #[inline]
    pub fn interval(&self, cover: &Cover) -> Interval {
        let direction = cover.sides[self.side as usize].direction;
        let [a, b] = cover.ends(self.side).map(|end| end - self.root);
        let height = nearer([a, b]).perp_dot(direction);
        let reaches = self.rays.map(|ray| {
            // A ray along the side meets it anywhere, so it is kept between the ends.
            let (a, b, reach) = (a.dot(ray), b.dot(ray), height / ray.perp_dot(direction));
            reach.max(a.min(b)).min(a.max(b))
        });
        let [right, left] = self.rays;
        let points = [right * reaches[0], left * reaches[1]];
        Interval { points, reaches, ends: [a, b], direction, height }
    }
}
