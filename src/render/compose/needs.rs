//! What follows from a picture's size, samples and look.

use glam::{DVec2, UVec2};

use super::clip::OVERHANG;
use super::figure::Figure;
use super::list::Job;
use crate::geometry::Bounds;
use crate::render::look::Habits;
use crate::scene::Scene;
use crate::space::sight::{PICTURE_BUDGET, Query};
use crate::world::Purpose;

/// What a picture needs, apart from its scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub size: UVec2,
    pub samples: u32,
    pub look: Habits,
}

impl Needs {
    pub fn pixel(&self, scene: &Scene<'_>) -> f64 {
        scene.view / f64::from(self.size.y)
    }

    /// Light is smooth, so its picture has fewer rows. Fewest will do where no wall is near to blend
    /// across, and speed is wanted.
    pub(super) fn light_pixel(&self, has_shadows: bool) -> u32 {
        let rows = match self.size.min_element() {
            _ if self.samples > 1 => 600,
            side if has_shadows || side < 400 => 260,
            _ => 150,
        };
        ((self.size.min_element() + rows / 2) / rows).max(1)
    }

    /// From the middle of the picture to its top right corner, in view units.
    pub fn half(&self, scene: &Scene<'_>) -> DVec2 {
        self.size.as_dvec2() / 2.0 * self.pixel(scene)
    }

    pub(super) fn screen(&self, scene: &Scene<'_>) -> Bounds {
        let half = (self.size.as_dvec2() / 2.0 - 0.01) * self.pixel(scene);
        Bounds { min: -half, max: half }
    }

    pub(super) fn query<'a>(&self, scene: &Scene<'a>, purpose: Purpose) -> Query<'a> {
        // Just short of the picture's edge, but past every sample, so that the GPU need not clip.
        let range = (self.size.as_dvec2() / 2.0 - 1.0 / 12.0) * self.pixel(scene);
        Query { eye: scene.eye, range, purpose, doors: scene.doors(), budget: PICTURE_BUDGET }
    }

    /// Whether anything within these bounds can cover a sample.
    pub(super) fn can_show(&self, bounds: Bounds, pixel: f64) -> bool {
        // Samples lie in the middles of the cells of a grid, which has as many lines as there are samples.
        let place = |at: DVec2| (at / pixel + self.size.as_dvec2() / 2.0) * f64::from(self.samples);
        let Bounds { min, max } = bounds.grown(OVERHANG * pixel);
        place(min).round().cmplt(place(max).round()).all()
    }

    pub(super) fn job(&self, figure: &Figure, on_solid: bool, scene: &Scene<'_>) -> Job {
        match &figure.material {
            _ if on_solid && self.look.wall_height > 0.0 && !scene.plan => Job::Raised,
            material if material.opaque && self.look.keeps_opaque(material.paint.kind) => {
                Job::Opaque
            }
            _ => Job::Blended,
        }
    }
}
