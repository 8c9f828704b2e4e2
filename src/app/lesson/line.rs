//! Following a straight line, and drawing it in the world.

use glam::DVec2;

use crate::assets::Color;
use crate::scene::{Drawable, Form, Kind, Scene};
use crate::world::{Leg, Pose, Purpose, Ray, Trip};

/// Under each line, so that it shows on a floor of any colour.
pub(super) const CASING: Color = Color::rgb(0x12, 0x14, 0x1c);
/// Every leg is drawn in every view of its room, so a line is not followed for ever.
const MOST_CROSSINGS: u32 = 400;

pub(super) fn line_of_sight(scene: &Scene<'_>, from: Pose, by: DVec2) -> (Trip, Vec<Leg>) {
    let ray = Ray::new(from, by, Purpose::Sight, scene.doors(), MOST_CROSSINGS);
    let mut legs = Vec::new();
    (scene.world.follow(ray, |leg| legs.push(leg)), legs)
}

/// The width is in each leg's own view units, so the line is unbroken at a portal that scales.
pub(super) fn add_line(
    scene: &Scene<'_>,
    legs: &[Leg],
    width: f64,
    color: Color,
    marks: &mut Vec<Drawable>,
) {
    for (half, color) in [(0.85 * width, CASING), (0.5 * width, color)] {
        marks.extend(legs.iter().filter_map(|leg| {
            let (direction, to_room) = (leg.by().try_normalize()?, leg.frame.inverse());
            // Running a little past each end fills the notch at a bend or at a slanted portal.
            let (over, side) = (to_room * direction * half, to_room * direction.perp() * half);
            let [from, to] = [leg.ends[0] - over, leg.ends[1] + over];
            let form = Form::Quad([from - side, to - side, to + side, from + side]);
            Some(
                Drawable::new(scene.world.origin(leg.room), form, color)
                    .lying()
                    .with_kind(Kind::Mark),
            )
        }));
    }
}
