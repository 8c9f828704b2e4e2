//! Tools for a geometry lesson: a trail, a beam, a triangle, a readout and a map.

mod beam;
mod heading;
mod holonomy;
mod line;
mod map;
#[cfg(test)]
mod tests;
mod trail;
mod triangle;

use crate::assets::Color;
use crate::scene::{Drawable, Scene};
use crate::world::{Leg, Pose, Stop, Trip};
pub(crate) use beam::{Beam, BeamEnd};
use glam::{DMat2, DVec2};
pub(crate) use heading::Heading;
pub(crate) use holonomy::Holonomy;
use line::{add_line, line_of_sight};
pub(crate) use map::Map;
use trail::Trail;
pub(crate) use triangle::{BadCorner, CORNER_COLORS, Triangle};

const TRAIL_COLOR: Color = Color::rgb(0xff, 0x5c, 0x8a);
const BEAM_COLOR: Color = Color::rgb(0xff, 0xe0, 0x40);

/// In heights of the picture. The beam leaves a wide screen, and does not fill a torus.
const BEAM_LENGTH: f64 = 1.5;
const LINE_WIDTH: f64 = 0.005;

pub(crate) struct Lesson {
    pub shows_trail: bool,
    pub shows_beam: bool,
    pub triangle: Triangle,
    /// What the readout is measured from.
    pub start_frame: DMat2,
    /// Laid all the time, so that it can be turned on to see how one got here.
    trail: Trail,
    /// The sum of all moves: where the player would be if the world were flat.
    unrolled: DVec2,
}

impl Lesson {
    pub fn new(start: Pose) -> Self {
        Self {
            shows_trail: false,
            shows_beam: false,
            triangle: Triangle::default(),
            start_frame: start.frame,
            trail: Trail::default(),
            unrolled: DVec2::ZERO,
        }
    }

    /// Takes in the player's path in one step.
    pub fn follow(&mut self, legs: &[Leg]) {
        for &leg in legs {
            self.unrolled += leg.by();
            self.trail.add(leg);
        }
    }

    pub fn clear(&mut self) {
        (self.trail, self.triangle) = Default::default();
    }

    /// Puts a corner of the triangle at a point of the view. A fourth begins a new triangle.
    pub fn put_corner(&mut self, scene: &Scene<'_>, at: DVec2) -> Result<(), BadCorner> {
        match line_of_sight(scene, scene.eye, at) {
            (Trip { stop: Stop::Arrived, pose, .. }, _) => {
                self.triangle.add(scene, pose, self.unrolled + at)
            }
            _ => Err(BadCorner::OutOfSight),
        }
    }

    pub fn holonomy(&self, now: Pose) -> Holonomy {
        Holonomy::of(now.frame * self.start_frame.inverse())
    }

    /// Nothing while the trail is hidden.
    fn trail(&self) -> impl Iterator<Item = &Leg> + Clone {
        self.trail.legs().filter(|_| self.shows_trail)
    }

    /// The trail, the triangle's sides and the beam, each with its colour.
    pub fn lines(&self, scene: &Scene<'_>) -> [(Vec<Leg>, Color); 3] {
        [
            (self.trail().copied().collect(), TRAIL_COLOR),
            (self.triangle.legs().copied().collect(), Color::WHITE),
            (if self.shows_beam { beam(scene) } else { Vec::new() }, BEAM_COLOR),
        ]
    }

    /// Adds all that the tools draw in the world.
    pub fn add_marks(&self, scene: &Scene<'_>, marks: &mut Vec<Drawable>) {
        let width = scene.view * LINE_WIDTH;
        marks.extend(self.triangle.corner_marks(width));
        for (legs, color) in self.lines(scene) {
            add_line(scene, &legs, width, color, marks);
        }
        marks.extend(self.triangle.corner_dots(width));
    }
}

/// The straight line from the eye through the pointer and onward, until something stops it.
fn beam(scene: &Scene<'_>) -> Vec<Leg> {
    let by = scene.pointer.normalize_or(DVec2::X) * scene.view * BEAM_LENGTH;
    line_of_sight(scene, scene.eye, by).1
}
