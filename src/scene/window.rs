//! The part of the picture that one view fills, and fitting polygons to it.
//!
//! The stencil makes the exact edge. Cutting here only saves the GPU from far-flung corners and
//! from pixels that it would throw away.

use glam::DVec2;

use crate::{
    geometry::{Bounds, HalfPlane, cut},
    sight::{End, Wedge},
};

/// How far beyond a view its polygons may reach before they are cut, in pixels.
const MARGIN: f64 = 24.0;

/// Wedges are drawn a little too large, so that no crack opens between them. A corner within this
/// many pixels of a portal's line is therefore moved that far beyond it: a shape that ends at the
/// portal then covers the overlap, and one that begins behind it stays out.
const SEAM: f64 = 1.0 / 20.0;

#[derive(Default)]
pub(super) struct Window {
    pub bounds: Bounds,
    /// The two outermost rays, if they are less than a half turn apart.
    flanks: Option<[HalfPlane; 2]>,
    /// The flanks, then the portals by which the view is entered and left.
    seams: Vec<HalfPlane>,
    /// What the current figure is near.
    near_seams: Vec<HalfPlane>,
    cuts: Vec<HalfPlane>,
    seam_width: f64,
}

impl Window {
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

    /// Fits a convex polygon of the admitted figure.
    pub fn fit(&self, polygon: &mut Vec<DVec2>) {
        let width = self.seam_width;
        for corner in polygon.iter_mut() {
            let at = *corner;
            let on_seam = self.near_seams.iter().filter(|seam| seam.excess(at).abs() < width);
            // In a sharp corner one push undoes part of another, so they are made twice.
            for seam in on_seam.clone().chain(on_seam) {
                *corner += seam.normal * (width - seam.excess(*corner)).max(0.0);
            }
            *corner = at + (*corner - at).clamp_length_max(4.0 * width);
        }
        self.cuts.iter().for_each(|&border| cut(polygon, border));
    }
}
