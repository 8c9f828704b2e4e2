//! Long lines lie in every copy of a room. Where that is too much to draw, the far copies fade out.

use glam::DVec2;

use super::figure::{Figure, Material};
use crate::geometry::Bounds;

/// The copies of fading figures that a picture may take, beyond those in the views at the eye.
const BUDGET: usize = 16_000;

#[derive(Default)]
pub(super) struct Fade {
    /// The distance from the eye at which nothing is left, if the budget runs out.
    reach: Option<f64>,
    /// The distance of each view that has fading figures, and their count.
    views: Vec<(f64, usize)>,
}

impl Fade {
    /// From the bounds of each view, and the count of the fading figures in its room.
    pub fn update(&mut self, views: impl Iterator<Item = (Bounds, usize)>) {
        self.views.clear();
        self.views.extend(views.filter(|view| view.1 > 0).map(|view| (distance(view.0), view.1)));
        self.views.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut spent = 0;
        self.reach = self.views.iter().find_map(|&(distance, count)| {
            spent += count;
            (spent > BUDGET && distance > 0.0).then_some(distance)
        });
    }

    /// Of the fading figures in the view with these bounds.
    pub fn opacity(&self, view: Bounds) -> f64 {
        self.reach.map_or(1.0, |reach| (1.5 * (1.0 - distance(view) / reach)).clamp(0.0, 1.0))
    }
}

fn distance(bounds: Bounds) -> f64 {
    DVec2::ZERO.max(bounds.min).min(bounds.max).length()
}

/// `None` if that changes nothing.
pub(super) fn faded(figure: &Figure, opacity: f64) -> Option<Figure> {
    (opacity < 1.0).then(|| {
        let mut material = Material { opaque: false, ..figure.material.clone() };
        material.rgba[3] = (f64::from(material.rgba[3]) * opacity).round() as u8;
        Figure { form: figure.form.clone(), material, ..*figure }
    })
}
