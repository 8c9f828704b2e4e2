//! Lines drawn over the picture: highlighted portals, and the walls of a plan.

use glam::DVec2;

use super::figure::{Figure, Material};
use crate::assets::Color;
use crate::scene::{Form, Kind, Scene};
use crate::space::sight::{End, Sight};
use crate::world::Part;

const PORTAL_COLOR: Color = Color::rgb(0x30, 0xd8, 0xff);
/// The width of a line, as a share of the picture's height.
const WIDTH: f64 = 1.0 / 260.0;

/// In view space.
pub(super) fn lines(scene: &Scene<'_>, sight: &Sight) -> impl Iterator<Item = Figure> {
    let segments = if scene.plan { &scene.world.rooms[scene.eye.room].segments[..] } else { &[] };
    let walls = segments.iter().map(|segment| {
        let linked = |portal: u32| scene.world.portals[portal as usize].is_linked();
        let color = match segment.part {
            Part::Portal(portal) if linked(portal) => PORTAL_COLOR,
            _ => segment.color,
        };
        (segment.ends.map(|end| sight.views[0].to_view(end)), color)
    });
    let wedges = if scene.highlight_portals { &sight.wedges[..] } else { &[] };
    let portals = wedges.iter().filter(|wedge| matches!(wedge.end, End::Gate(_)));
    walls.chain(portals.map(|wedge| (wedge.far_ends(), PORTAL_COLOR))).map(
        |(ends, color): ([DVec2; 2], Color)| {
            let material = Material::plain(Kind::Mark, color.to_rgba());
            Figure::new(Form::strip(ends, scene.view * WIDTH), material)
        },
    )
}
