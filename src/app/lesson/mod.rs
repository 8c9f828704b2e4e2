//! Tools for a geometry lesson: a trail, a beam, a triangle, a readout and a map.

mod holonomy;
mod map;
#[cfg(test)]
mod tests;
mod trail;
mod triangle;

use crate::{
    assets::Color,
    scene::{Drawable, Form, Kind, Scene},
    world::{Leg, Pause, Pose, Purpose, Ray, Stop, Trip},
};
use glam::{DMat2, DVec2};
pub(crate) use holonomy::Holonomy;
pub(crate) use map::Map;
use trail::Trail;
pub(crate) use triangle::{Refusal, Triangle};

const TRAIL_COLOR: Color = Color::rgb(0xff, 0x5c, 0x8a);
pub(crate) const CORNER_COLORS: [Color; 3] =
    [Color::rgb(0xff, 0x7a, 0x5c), Color::rgb(0x5c, 0xe0, 0x9a), Color::rgb(0x6c, 0xb4, 0xff)];
const BEAM_COLOR: Color = Color::rgb(0xff, 0xe0, 0x40);
/// Under each line, so that it shows on a floor of any colour.
const CASING: Color = Color::rgb(0x12, 0x14, 0x1c);

/// In heights of the picture. The beam leaves a wide screen, and does not fill a torus.
const BEAM_LENGTH: f64 = 1.5;
const LINE_WIDTH: f64 = 0.005;
/// Every leg is drawn in every view of its room, so a line is not followed for ever.
const MOST_CROSSINGS: u32 = 400;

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
    pub fn put_corner(&mut self, scene: &Scene<'_>, at: DVec2) -> Result<(), Refusal> {
        match line_of_sight(scene, scene.eye, at) {
            (Trip { stop: Stop::Arrived, pose, .. }, _) => {
                self.triangle.add(scene, pose, self.unrolled + at)
            }
            _ => Err(Refusal::OutOfSight),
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
            add_line(&legs, width, color, marks);
        }
        marks.extend(self.triangle.corner_dots(width));
    }
}

/// The straight line from the eye through the pointer and onward, until something stops it.
fn beam(scene: &Scene<'_>) -> Vec<Leg> {
    let by = scene.pointer.normalize_or(DVec2::X) * scene.view * BEAM_LENGTH;
    line_of_sight(scene, scene.eye, by).1
}

fn line_of_sight(scene: &Scene<'_>, from: Pose, by: DVec2) -> (Trip, Vec<Leg>) {
    let ray = Ray {
        from,
        by,
        purpose: Purpose::Sight,
        doors: scene.doors,
        most_crossings: MOST_CROSSINGS,
        pause: Pause::Never,
    };
    let mut legs = Vec::new();
    (scene.world.follow(ray, |leg| legs.push(leg)), legs)
}

/// The width is in each leg's own view units, so the line is unbroken at a portal that scales.
fn add_line(legs: &[Leg], width: f64, color: Color, marks: &mut Vec<Drawable>) {
    for (half, color) in [(0.85 * width, CASING), (0.5 * width, color)] {
        marks.extend(legs.iter().filter_map(|leg| {
            let (direction, to_room) = (leg.by().try_normalize()?, leg.frame.inverse());
            // Running a little past each end fills the notch at a bend or at a slanted portal.
            let (over, side) = (to_room * direction * half, to_room * direction.perp() * half);
            let [from, to] = [leg.ends[0] - over, leg.ends[1] + over];
            let form = Form::Quad([from - side, to - side, to + side, from + side]);
            Some(Drawable::in_room(leg.room, form, color).with_kind(Kind::Mark))
        }));
    }
}
