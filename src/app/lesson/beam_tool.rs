//! The beam that the player carries: how it is aimed, and how it is drawn.

use foldhash::HashMap;
use glam::DVec2;

use super::beam::{Beam, BeamEnd, TYPED_LENGTH};
use super::heading::Heading;
use super::line::{MOST_CROSSINGS, coats, stroke};
use crate::assets::{Color, limits};
use crate::scene::{Drawable, Kind, Place, Scene};
use crate::space::Space;
use crate::world::{ConePoint, Leg, Pose};

pub(super) const BEAM_COLOR: Color = Color::rgb(0xff, 0xe0, 0x40);

/// In heights of the picture. The beam leaves a wide screen, and does not fill a torus.
const USUAL_LENGTH: f64 = 1.5;
/// The opacity of the beam's copies where they are sparse, and the most of a floor that they may hide.
const COPIES: f64 = 0.6;
const MOST_HIDDEN: f64 = 0.2;

#[derive(Default)]
pub(crate) struct BeamTool {
    /// If none is typed, it points at the pointer.
    pub heading: Option<Heading>,
    pub length: Option<f64>,
    /// While the pointer is on the beam's own fields, it does not aim.
    pub is_held: bool,
    /// In the view.
    pointer: DVec2,
    shone: Option<(Aim, Beam)>,
}

/// All that a beam depends on.
#[derive(PartialEq)]
struct Aim {
    from: Pose,
    heading: Heading,
    length: f64,
    doors: Vec<bool>,
}

impl BeamTool {
    pub fn usual_length(&self, scene: &Scene<'_>) -> f64 {
        let heights = if self.heading.is_some() { TYPED_LENGTH } else { USUAL_LENGTH };
        (scene.view * heights).min(limits::MOVE_LENGTH)
    }

    pub fn pointed(&self) -> Heading {
        Heading::along(self.pointer)
    }

    pub fn beam(&self) -> Option<&Beam> {
        self.shone.as_ref().map(|(_, beam)| beam)
    }

    pub(super) fn put_out(&mut self) {
        self.shone = None;
    }

    pub(super) fn shine(&mut self, scene: &Scene<'_>, cones: &[ConePoint]) {
        self.pointer = if self.is_held { self.pointer } else { scene.pointer };
        let aim = Aim {
            from: scene.eye,
            heading: self.heading.unwrap_or(self.pointed()),
            length: self.length.unwrap_or(self.usual_length(scene)),
            doors: scene.doors().into(),
        };
        if self.shone.as_ref().is_none_or(|(old, _)| *old != aim) {
            let space = Space { world: scene.world, doors: scene.doors() };
            let beam = Beam::follow(space, cones, aim.from, aim.heading, aim.length);
            self.shone = beam.ok().map(|beam| (aim, beam));
        }
    }

    /// The beam as the eye sees it, which is one straight line, and its copies on the floor.
    pub(super) fn add_marks(&self, scene: &Scene<'_>, width: f64, marks: &mut Vec<Drawable>) {
        let Some((aim, beam)) = &self.shone else { return };
        add_copies(scene, &beam.legs, 0.6 * width, marks);
        let length = if beam.end == BeamEnd::Closed { aim.length } else { beam.length };
        let [from, to] =
            [scene.world.player.radius.min(length), length].map(|it| aim.heading.direction() * it);
        marks.extend(coats(1.2 * width, BEAM_COLOR).map(|(width, color)| Drawable {
            place: Place::OverPicture,
            ..Drawable::line(scene.eye, from, to, width, color).with_kind(Kind::Mark)
        }));
    }
}

/// They grow fainter as they crowd a room.
fn add_copies(scene: &Scene<'_>, legs: &[Leg], width: f64, marks: &mut Vec<Drawable>) {
    let mut rooms: HashMap<usize, Vec<&Leg>> = HashMap::default();
    legs.iter().for_each(|leg| rooms.entry(leg.room).or_default().push(leg));
    for legs in rooms.values() {
        let legs = &legs[..legs.len().min(MOST_CROSSINGS as usize)];
        let lengths = legs.iter().map(|leg| leg.by()).map(DVec2::length);
        // The longest leg stands for the width of the room.
        let (all, longest) = (lengths.clone().sum::<f64>(), lengths.fold(width, f64::max));
        let opacity = (MOST_HIDDEN * longest * longest / (all * width)).clamp(0.01, COPIES);
        let strokes = legs.iter().filter_map(|leg| stroke(scene, leg, width, BEAM_COLOR));
        marks.extend(strokes.map(|stroke| stroke.with_opacity(opacity)));
    }
}
