//! A map of the rooms as they really lie: each in its own coordinates, with the gluing marked.

mod ground;
mod layout;
mod page;

use crate::assets::Color;
use crate::geometry::{Bounds, along};
use crate::level::Side;
use crate::scene::Scene;
use crate::world::{Gate, Part, Pose, Reach, World};
use glam::{DAffine2, DVec2};
use ground::Ground;
use layout::{Placement, lay_out};
use page::Page;

const PAPER: Color = Color::rgb(0x12, 0x14, 0x1c);
const INK: Color = Color::rgb(0xf0, 0xf1, 0xf5);
const QUIET: Color = Color::rgb(0xa4, 0xab, 0xc0);
const LINK_COLORS: [Color; 8] = [
    Color::rgb(0xff, 0xc0, 0x5c),
    Color::rgb(0x5c, 0xd0, 0xff),
    Color::rgb(0xff, 0x7a, 0x9c),
    Color::rgb(0x7c, 0xe8, 0x9a),
    Color::rgb(0xc4, 0x9c, 0xff),
    Color::rgb(0xff, 0x8c, 0x4c),
    Color::rgb(0x4c, 0xe8, 0xd8),
    Color::rgb(0xf0, 0xf0, 0x70),
];

/// With more of a kind than this, their labels would only hide the map.
const MOST_LABELS: usize = 200;

pub(crate) struct Map {
    page: World,
    /// In points. The origin is in the middle.
    height: f64,
    /// By room: to the picture's pixels, counted from its top left corner.
    to_pixels: Vec<DAffine2>,
}

impl Map {
    /// For a picture of `size` pixels, with text and lines for `density` pixels to the point.
    /// `start` is marked if it is given.
    pub fn new(world: &World, size: [u32; 2], density: f64, start: Option<Pose>) -> Self {
        let pixels = DVec2::new(size[0].into(), size[1].into());
        // The page is measured in points, which shrink to make room for many rooms.
        let share = (pixels.element_product() / world.rooms.len() as f64).sqrt();
        let density = density.min(share / 130.0).min(pixels.min_element() / 260.0);
        let half = pixels / density / 2.0;
        let has_legend = half.x > 330.0 && world.rooms.len() <= MOST_LABELS;
        let footer = DVec2::Y * if has_legend { 24.0 } else { 0.0 };

        let grounds = Ground::of(world);
        let bounds: Vec<_> = grounds.iter().map(|ground| ground.bounds).collect();
        let area = Bounds { min: 6.0 - half + footer, max: half - DVec2::new(6.0, 16.0) };
        let placements = lay_out(&bounds, area, 28.0);
        let mut drawing = Drawing { world, page: Page::new(PAPER), placements };
        grounds.iter().enumerate().for_each(|(room, ground)| drawing.room(room, ground));
        drawing.links();
        let has_cone_points = drawing.cone_points();
        if let Some(start) = start {
            let at = drawing.place(start.room, start.at);
            drawing.page.disc(at, 7.0, PAPER);
            drawing.page.disc(at, 5.0, world.player.color);
        }
        if has_legend {
            let mut legend = "Edges with one letter are glued, arrow onto arrow.".to_owned();
            if has_cone_points {
                legend += " Round a marked point, the angle is not 360°.";
            }
            drawing.page.text(&legend, DVec2::new(0.0, 20.0 - half.y), 15.0, QUIET);
        }

        let flip = DVec2::new(density, -density);
        let page_to_pixels = DAffine2::from_scale_angle_translation(flip, 0.0, pixels / 2.0);
        let to_pixels = drawing.placements.iter().map(|room| page_to_pixels * room.map).collect();
        Self {
            page: World::plane(drawing.page.scenery),
            height: (2.0 * half.y).min(1e6),
            to_pixels,
        }
    }

    /// To be drawn with the flat look.
    pub fn scene(&self) -> Scene<'_> {
        Scene { view: self.height, show_player: false, ..Scene::new(&self.page, self.page.start()) }
    }

    /// Where a point of a room is in the picture, from its top left corner.
    pub fn pixel_of(&self, room: usize, at: DVec2) -> DVec2 {
        self.to_pixels[room].transform_point2(at)
    }
}

struct Drawing<'a> {
    world: &'a World,
    page: Page,
    placements: Vec<Placement>,
}

impl Drawing<'_> {
    fn place(&self, room: usize, at: DVec2) -> DVec2 {
        self.placements[room].map.transform_point2(at)
    }

    fn room(&mut self, number: usize, ground: &Ground) {
        let (typed, room) = (&self.world.scenery[number], &self.world.rooms[number]);
        let Placement { map, enlarged, .. } = self.placements[number];
        let placed =
            |points: Vec<DVec2>| points.into_iter().map(|p| map.transform_point2(p)).collect();
        self.page.polygon(placed(ground.bounds.corners().into()), Vec::new(), typed.floor.color);
        // The map has no pictures, so it shows the solids that lie hidden under them.
        let mut shapes = Vec::from_iter(typed.shapes.iter().filter(|it| it.solid || !it.hidden));
        shapes.sort_by_key(|shape| shape.layer);
        for shape in shapes {
            let holes = shape.holes.iter().map(|hole| placed(ground.clip(hole))).collect();
            self.page.polygon(placed(ground.clip(&shape.outline)), holes, shape.paint.color);
        }
        for polygon in ground.outside(&room.mesh) {
            self.page.polygon(placed(polygon), Vec::new(), PAPER);
        }

        let is_wall = |part| match part {
            Part::Portal(portal) => {
                let portal = &self.world.portals[portal as usize];
                !portal.is_linked() && !portal.arrived_at
            }
            part => !matches!(part, Part::Solid(_)),
        };
        for segment in room.segments.iter().filter(|segment| is_wall(segment.part)) {
            let Some(ends) = ground.clip_line(segment.ends) else { continue };
            let is_plain = matches!(segment.part, Part::Wall(_) | Part::Portal(_));
            let color = if is_plain { INK } else { segment.color };
            self.page.line(ends.map(|end| map.transform_point2(end)), 2.0, color);
        }

        if self.placements.len() <= MOST_LABELS {
            let shown = ground.bounds.mapped(&map);
            let name: String = room.name.chars().take(30).collect();
            let name = if enlarged > 1.0 { format!("{name} (×{enlarged})") } else { name };
            self.page.text(&name, DVec2::new(shown.centre().x, shown.max.y + 24.0), 17.0, INK);
        }
    }

    fn links(&mut self) {
        let links: Vec<_> = self.world.gates.chunk_by(|a, b| a.link == b.link).collect();
        let color = |number: usize| LINK_COLORS[number % LINK_COLORS.len()];
        let edges: Vec<_> = links.iter().map(|gates| self.edges_of(gates)).collect();
        for (number, edges) in edges.iter().enumerate() {
            edges.iter().for_each(|edge| edge.draw(&mut self.page, color(number)));
        }
        for (number, edges) in edges.iter().enumerate().filter(|_| links.len() <= MOST_LABELS) {
            for edge in edges {
                let text = format!("{}{}", letters(number), edge.note);
                self.page.label(&text, edge.label_place(&text), 14.0, [PAPER, color(number)]);
            }
        }
    }

    /// The two edges that a link glues, each from the end that is glued to the other's start.
    fn edges_of(&self, gates: &[Gate]) -> [GluedEdge; 2] {
        let gate = &gates[0];
        let has_both_sides = self.world.links[gate.link].side.is_none();
        let edge = |portal: u32, side: Side, ends: [DVec2; 2], note| {
            let portal = &self.world.portals[portal as usize];
            let [a, b] = portal.seen_from(side);
            GluedEdge {
                ends: ends.map(|end| self.place(portal.room, end)),
                toward: (b - a).perp().normalize_or_zero(),
                has_both_sides,
                note: if gate.one_way { note } else { "" },
            }
        };
        [
            edge(gate.portal, gate.side, gate.ends, " in"),
            edge(gate.far_portal, gate.far_side, gate.far_ends, " out"),
        ]
    }

    /// Whether there are any.
    fn cone_points(&mut self) -> bool {
        let cones = Reach::new(self.world).cone_points();
        let points = Vec::from_iter(
            cones
                .iter()
                .flat_map(|cone| cone.places.iter().map(|&(room, at)| (room, at, cone.degrees))),
        );
        for &(room, at, degrees) in &points {
            let at = self.place(room, at);
            self.page.disc(at, 5.5, PAPER);
            self.page.disc(at, 3.5, INK);
            if points.len() <= MOST_LABELS {
                let text = format!("{}°", (degrees * 10.0).round() / 10.0);
                // Away from the room if the point is on its border, and clear of the room's name.
                let aside = match at - self.placements[room].middle {
                    DVec2 { y, .. } if y < -1.0 => DVec2::new(0.0, -15.0),
                    DVec2 { x, .. } if x.abs() < 30.0 => DVec2::new(28.0, 0.0),
                    _ => DVec2::new(0.0, 15.0),
                };
                self.page.label(&text, at + aside, 13.0, [INK, PAPER]);
            }
        }
        !points.is_empty()
    }
}

/// On the page.
struct GluedEdge {
    ends: [DVec2; 2],
    /// The unit normal on the side that is glued, or on one of the two.
    toward: DVec2,
    has_both_sides: bool,
    note: &'static str,
}

impl GluedEdge {
    /// A line for one side lies on that side, so that the other side can have its own.
    fn draw(&self, page: &mut Page, color: Color) {
        let ends =
            self.ends.map(|end| end + self.toward * if self.has_both_sides { 0.0 } else { 1.5 });
        page.line(ends, 3.0, color);
        let (direction, length) = (ends[1] - ends[0]).normalize_and_length();
        let (middle, onward) = (along(ends, 0.62), direction * (length / 4.0).min(8.0));
        for (grown, color) in [(1.4, PAPER), (1.0, color)] {
            let (onward, side) = (onward * grown, onward.perp() * grown * 0.8);
            let (tip, base) = (middle + onward * 1.15, middle - onward * 0.6);
            page.polygon(vec![base - side, tip, base + side], Vec::new(), color);
        }
    }

    fn label_place(&self, text: &str) -> DVec2 {
        let reach = DVec2::new(14.0 + 3.1 * (text.len() as f64 - 1.0), 14.0);
        along(self.ends, 0.4) + self.toward * reach
    }
}

/// A to Z, then AA and onward.
fn letters(number: usize) -> String {
    let before = if number >= 26 { letters(number / 26 - 1) } else { String::new() };
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}
