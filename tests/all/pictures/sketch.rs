//! A level as the tests know it, apart from the engine: made at random, and written as text.

use std::fmt::Write;

use fastrand::Rng;
use serde::{Deserialize, Serialize};
use unflat::glam::{DMat2, DVec2};

pub type Rgb = [u8; 3];

pub const SHADOW: Rgb = [0, 0, 0];
pub const BODY: Rgb = [255, 255, 255];

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Outline {
    Polygon(Vec<DVec2>),
    Circle(DVec2, f64),
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Shape {
    pub outline: Outline,
    pub color: Rgb,
    pub solid: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Room {
    pub floor: Rgb,
    pub walls: Vec<Vec<DVec2>>,
    pub shapes: Vec<Shape>,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Portal {
    pub room: usize,
    pub ends: [DVec2; 2],
}

/// 0 is the left side and 1 the right; `None` means both.
pub type Side = Option<usize>;

#[derive(PartialEq, Serialize, Deserialize)]
pub enum Gluing {
    Sides { to: usize, side: Side, mirror: bool, stretch: f64, shear: f64 },
    Matrix { room: usize, matrix: DMat2, shift: DVec2 },
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Link {
    pub from: usize,
    pub side: Side,
    pub gluing: Gluing,
    pub one_way: bool,
}

#[derive(PartialEq, Serialize, Deserialize)]
pub struct Sketch {
    pub rooms: Vec<Room>,
    pub portals: Vec<Portal>,
    pub links: Vec<Link>,
    pub radius: f64,
}

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// Turns, scales, stretches, shears and mirrors.
pub fn any_matrix(rng: &mut Rng) -> DMat2 {
    let scale = DVec2::new(
        between(rng, 0.5, 2.0),
        between(rng, 0.5, 2.0) * if rng.bool() { 1.0 } else { -1.0 },
    );
    DMat2::from_angle(between(rng, 0.0, 7.0))
        * DMat2::from_scale_angle(scale, between(rng, 0.0, 7.0)).transpose()
}

impl Sketch {
    /// Half of all sketches lie on a coarse grid, where lines touch, overlap and run in line.
    pub fn random(rng: &mut Rng) -> Self {
        let on_grid = rng.bool();
        let point = |rng: &mut Rng| match on_grid {
            true => DVec2::new(rng.i32(-2..=2).into(), rng.i32(-2..=2).into()) * 2.0,
            false => DVec2::new(between(rng, -5.0, 5.0), between(rng, -5.0, 5.0)),
        };
        let points = |rng: &mut Rng, count: usize| {
            let mut points = Vec::new();
            while points.len() < count {
                let next = point(rng);
                points.extend((!points.contains(&next)).then_some(next));
            }
            points
        };
        let mut colors =
            (1..).map(|n: u8| [n % 6, n / 6 % 6, n / 36 + 1].map(|level| level * 40 + 10));
        let mut sketch =
            Self { rooms: vec![], portals: vec![], links: vec![], radius: between(rng, 0.1, 1.2) };
        for room in 0..rng.usize(1..=3) {
            let walls = (0..rng.usize(0..=3))
                .map(|_| {
                    let count = rng.usize(2..=3);
                    points(rng, count)
                })
                .collect();
            let mut shapes = Vec::new();
            for _ in 0..rng.usize(0..=4) {
                let solid = rng.u8(0..4) == 0;
                let corners = if solid { 3 } else { rng.usize(3..=6) };
                let corners = points(rng, corners);
                let flat = (corners[1] - corners[0]).perp_dot(corners[2] - corners[0]) == 0.0;
                let outline = match flat || rng.u8(0..4) == 0 {
                    true => Outline::Circle(corners[0], between(rng, 0.2, 1.5)),
                    false => Outline::Polygon(corners),
                };
                shapes.push(Shape { outline, color: colors.next().unwrap(), solid });
            }
            sketch.rooms.push(Room { floor: colors.next().unwrap(), walls, shapes });
            for _ in 0..rng.usize(1..=3) {
                let ends = points(rng, 2);
                sketch.portals.push(Portal { room, ends: [ends[0], ends[1]] });
            }
        }
        sketch.link_at_random(rng, on_grid);
        sketch
    }

    fn link_at_random(&mut self, rng: &mut Rng, on_grid: bool) {
        let mut used = vec![[false; 2]; self.portals.len()];
        for _ in 0..2 * used.len() {
            let (from, to, one_way) =
                (rng.usize(..used.len()), rng.usize(..used.len()), rng.u8(0..6) == 0);
            let (side, far_side) = if rng.bool() {
                (None, None)
            } else {
                (Some(rng.usize(..2)), Some(rng.usize(..2)))
            };
            let by_matrix = rng.u8(0..4) == 0;
            let sides = |portal, side: Side| {
                (0..2).filter(move |&s| side.is_none_or(|side| side == s)).map(move |s| (portal, s))
            };
            let needed: Vec<_> = sides(from, side)
                .chain(sides(to, far_side).filter(|_| !by_matrix && !one_way))
                .collect();
            if needed.iter().any(|&(portal, side)| used[portal][side]) {
                continue;
            }
            needed.into_iter().for_each(|(portal, side)| used[portal][side] = true);
            let plain = rng.bool() || (from == to && side.is_some() && side == far_side);
            let gluing = if by_matrix {
                let matrix = if on_grid && plain {
                    DMat2::from_cols(DVec2::Y, DVec2::X)
                } else {
                    any_matrix(rng)
                };
                let shift = DVec2::new(rng.i32(-2..=2).into(), rng.i32(-2..=2).into()) * 2.0;
                Gluing::Matrix { room: rng.usize(..self.rooms.len()), matrix, shift }
            } else {
                let (stretch, shear) = if plain {
                    (1.0, 0.0)
                } else {
                    (between(rng, 0.4, 2.5), between(rng, -1.0, 1.0))
                };
                Gluing::Sides { to, side: far_side, mirror: rng.u8(0..3) == 0, stretch, shear }
            };
            self.links.push(Link { from, side, gluing, one_way });
        }
    }

    pub fn text(&self) -> String {
        let hex = |[red, green, blue]: Rgb| format!("'#{red:02x}{green:02x}{blue:02x}'");
        let list = |points: &[DVec2]| {
            format!("{:?}", points.iter().map(|p| p.to_array()).collect::<Vec<_>>())
        };
        let name = |portal: usize, side: Side| {
            format!("'p{portal}{}'", side.map_or("", |s| [".left", ".right"][s]))
        };
        let mut text = format!("[player]\nradius = {:?}\n", self.radius);
        for (number, room) in self.rooms.iter().enumerate() {
            writeln!(text, "[[room]]\nname = 'r{number}'\nfloor = {}", hex(room.floor)).unwrap();
            for wall in &room.walls {
                writeln!(text, "[[room.wall]]\npoints = {}", list(wall)).unwrap();
            }
            for Shape { outline, color, solid } in &room.shapes {
                let outline = match outline {
                    Outline::Polygon(points) => format!("points = {}", list(points)),
                    Outline::Circle(at, radius) => {
                        format!("circle = {{ at = {:?}, radius = {radius:?} }}", at.to_array())
                    }
                };
                writeln!(
                    text,
                    "[[room.shape]]\n{outline}\ncolor = {}\nsolid = {solid}",
                    hex(*color)
                )
                .unwrap();
            }
            for (i, portal) in
                self.portals.iter().enumerate().filter(|(_, portal)| portal.room == number)
            {
                writeln!(text, "[[room.portal]]\nname = 'p{i}'\npoints = {}", list(&portal.ends))
                    .unwrap();
            }
        }
        for Link { from, side, gluing, one_way } in &self.links {
            writeln!(text, "[[link]]\nfrom = {}\none_way = {one_way}", name(*from, *side)).unwrap();
            match gluing {
                Gluing::Sides { to, side, mirror, stretch, shear } => {
                    writeln!(
                        text,
                        "to = {}\nmirror = {mirror}\nstretch = {stretch:?}\nshear = {shear:?}",
                        name(*to, *side)
                    )
                }
                Gluing::Matrix { room, matrix, shift } => {
                    let rows = list(&[matrix.row(0), matrix.row(1)]);
                    writeln!(
                        text,
                        "room = 'r{room}'\nmatrix = {rows}\nshift = {:?}",
                        shift.to_array()
                    )
                }
            }
            .unwrap();
        }
        text
    }
}
