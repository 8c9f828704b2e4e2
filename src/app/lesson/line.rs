//! Following a straight line, and drawing it in the world.

use glam::DVec2;

use crate::assets::Color;
use crate::scene::{Drawable, Form, Kind, Place, Scene};
use crate::world::{Leg, Pose, Purpose, Ray, Trip};

/// Under each line, so that it shows on a floor of any colour.
pub(super) const CASING: Color = Color::rgb(0x12, 0x14, 0x1c);
/// Every leg is drawn in every view of its room, so a line is not followed for ever.
pub(super) const MOST_CROSSINGS: u32 = 400;

pub(super) fn line_of_sight(scene: &Scene<'_>, from: Pose, by: DVec2) -> (Trip, Vec<Leg>) {
    let ray = Ray::new(from, by, Purpose::Sight, scene.doors(), MOST_CROSSINGS);
    let mut legs = Vec::new();
    (scene.world.follow(ray, |leg| legs.push(leg)), legs)
}

/// The width and colour of each coat of a line, from the bottom up.
pub(super) fn coats(width: f64, color: Color) -> [(f64, Color); 2] {
    [(1.7 * width, CASING), (width, color)]
}

pub(super) fn add_line(
    scene: &Scene<'_>,
    legs: &[Leg],
    width: f64,
    color: Color,
    marks: &mut Vec<Drawable>,
) {
    for (width, color) in coats(width, color) {
        marks.extend(legs.iter().filter_map(|leg| stroke(scene, leg, width, color)));
    }
}

/// The width is in the leg's own view units, so a line is unbroken at a portal that scales.
pub(super) fn stroke(scene: &Scene<'_>, leg: &Leg, width: f64, color: Color) -> Option<Drawable> {
    let (half, to_room) = (leg.by().try_normalize()? * width / 2.0, leg.frame.inverse());
    // Running a little past each end fills the notch at a bend or at a slanted portal.
    let (over, side) = (to_room * half, to_room * half.perp());
    let [from, to] = [leg.ends[0] - over, leg.ends[1] + over];
    let form = Form::Quad([from - side, to - side, to + side, from + side]);
    let stroke = Drawable::new(scene.world.origin(leg.room), form, color).with_kind(Kind::Mark);
    Some(Drawable { place: Place::Fading, ..stroke })
}

/// The mark of a point, for lines of this width.
pub(super) fn dot(pose: Pose, width: f64, color: Color) -> [Drawable; 2] {
    [(2.4, CASING), (1.9, color)]
        .map(|(radius, color)| Drawable::disc(pose, radius * width, color).with_kind(Kind::Mark))
}
