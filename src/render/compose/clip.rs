//! The part of the picture that one view fills, and fitting polygons to it.
//!
//! The stencil makes the exact edge. Cutting here only saves the GPU from far-flung corners and
//! from pixels that it would throw away.

use glam::DVec2;

use crate::geometry::{Bounds, HalfPlane, area, cut};
use crate::space::sight::{End, Wedge};

/// How far beyond a view its polygons may reach before they are cut, in pixels.
pub(super) const MARGIN: f64 = 8.0;

/// Wedges are drawn a little too large, so that no crack opens between them. A corner within this
/// many pixels of a portal's line is therefore moved that far beyond it: a shape that ends at the
/// portal then covers the overlap, and one that begins behind it stays out.
const SEAM: f64 = 1.0 / 20.0;
/// As a share of that: less than shadows overlap by, and more than the rasteriser rounds by.
const HARMLESS_TILT: f64 = 0.2;

#[derive(Default)]
pub(super) struct Clip {
    pub bounds: Bounds,
    /// The two outermost rays, if they are less than a half turn apart.
    flanks: Option<[HalfPlane; 2]>,
    /// The flanks, then the portals by which the view is entered and left.
    seams: Vec<HalfPlane>,
    /// What the current figure is near.
    near_seams: Vec<HalfPlane>,
    cuts: Vec<HalfPlane>,
    seam_width: f64,
    given: Vec<DVec2>,
}

impl Clip {
    pub fn open<'a>(&mut self, wedges: impl Iterator<Item = &'a (Wedge, [DVec2; 4])> + Clone) {
        self.bounds = Bounds::of(wedges.clone().flat_map(|(_, corners)| *corners));
        let rays = wedges.clone().map(|(wedge, _)| wedge.rays);
        let outermost = rays.clone().reduce(|[low, high], [from, to]| {
            [
                if from.perp_dot(low) > 0.0 { from } else { low },
                if high.perp_dot(to) > 0.0 { to } else { high },
            ]
        });
        let holds_all = |[low, high]: &[DVec2; 2]| {
            low.perp_dot(*high) > 0.0
                && rays.flatten().all(|ray| low.perp_dot(ray) >= 0.0 && ray.perp_dot(*high) >= 0.0)
        };
        self.flanks = (outermost.filter(holds_all))
            .map(|[low, high]| [[DVec2::ZERO, low], [high, DVec2::ZERO]].map(HalfPlane::left_of));

        self.seams.clear();
        self.seams.extend(self.flanks.iter().flatten());
        let (mut entry, mut exit) = ([DVec2::ZERO; 2], End::Range);
        for (wedge, _) in wedges {
            if std::mem::replace(&mut entry, wedge.near) != wedge.near {
                self.seams.push(HalfPlane::left_of([wedge.near[1], wedge.near[0]]));
            }
            if matches!(wedge.end, End::Gate(_))
                && std::mem::replace(&mut exit, wedge.end) != wedge.end
            {
                self.seams.push(HalfPlane::left_of(wedge.far));
            }
        }
    }

    /// Opens on a plain rectangle.
    pub fn open_on(&mut self, bounds: Bounds) {
        (self.bounds, self.flanks) = (bounds, None);
        self.seams.clear();
    }

    /// Makes ready for the polygons of a figure with these bounds. False if it cannot show.
    pub fn admit(&mut self, figure: Bounds, pixel: f64) -> bool {
        self.seam_width = SEAM * pixel;
        let (centre, half) = (figure.centre(), figure.size() / 2.0);
        // The least and the most by which the figure may stick out of a half-plane.
        let excess = |plane: &HalfPlane| {
            let (middle, spread) = (plane.excess(centre), plane.normal.abs().dot(half));
            (middle - spread, middle + spread)
        };
        let flanks = self.flanks.iter().flatten();
        if !self.bounds.meets(figure) || flanks.clone().any(|flank| excess(flank).0 > 0.0) {
            return false;
        }
        self.cuts.clear();
        let borders = self.bounds.sides().into_iter().chain(flanks.copied());
        self.cuts.extend(
            borders.map(|b| b.grown(MARGIN * pixel)).filter(|border| excess(border).1 > 0.0),
        );
        self.near_seams.clear();
        self.near_seams.extend(self.seams.iter().filter(|seam| {
            let (least, most) = excess(seam);
            least < self.seam_width && most > -self.seam_width
        }));
        true
    }

    /// Fits a convex polygon of the admitted figure. Polygons that share a side still do, unless
    /// they are `opaque`: then they may overlap, and in return no side gives up any ground.
    pub fn fit(&mut self, polygon: &mut Vec<DVec2>, opaque: bool) {
        if !self.near_seams.is_empty() {
            self.given.clone_from(polygon);
            polygon.clear();
            let (given, turn) = (&self.given, area(&self.given).signum());
            for (i, &at) in given.iter().enumerate() {
                let push = self.push(at);
                let pin =
                    |step: usize, turn| self.pin([at, given[(i + step) % given.len()]], push, turn);
                if opaque && push != DVec2::ZERO {
                    let corners = [pin(given.len() - 1, -turn), Some(at + push), pin(1, turn)];
                    polygon.extend(corners.into_iter().flatten());
                } else {
                    polygon.push(at + push);
                }
            }
        }
        self.cuts.iter().for_each(|&border| cut(polygon, border));
    }

    /// One more corner for a side that its first end's `push` would leave wrong. `turn` is 1 if the
    /// polygon is on the side's left, and -1 if not.
    fn pin(&self, [at, next]: [DVec2; 2], push: DVec2, turn: f64) -> Option<DVec2> {
        let (width, side) = (self.seam_width, next - at);
        let runs_along =
            |seam: &&HalfPlane| seam.excess(at).abs().max(seam.excess(next).abs()) < width;
        if let Some(seam) = self.near_seams.iter().find(runs_along) {
            // In a very sharp corner, no one short push gets past both seams.
            let falls_short = seam.excess(at + push) < 0.8 * width;
            return falls_short.then(|| at + seam.normal * (width - seam.excess(at)));
        }
        // If it tilted inward, the floor would show between it and a shadow that begins there.
        let inward = turn * side.perp_dot(push) / side.length();
        let share = 3.0 * width * push.length() / side.dot(push).abs();
        let clear = at + side * share;
        (inward > width * HARMLESS_TILT && share < 0.5 && self.push(clear) == DVec2::ZERO)
            .then_some(clear)
    }

    /// What takes a corner past the seams that it lies on.
    fn push(&self, corner: DVec2) -> DVec2 {
        let width = self.seam_width;
        let on_seam = self.near_seams.iter().filter(|seam| seam.excess(corner).abs() < width);
        // In a sharp corner one push undoes part of another, so they are made twice.
        let push = on_seam.clone().chain(on_seam).fold(DVec2::ZERO, |push, seam| {
            push + seam.normal * (width - seam.excess(corner + push)).max(0.0)
        });
        push.clamp_length_max(4.0 * width)
    }
}
