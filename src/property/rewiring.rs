//! Random edits to a world, each made to a plain model too, which is then written as a level.

use std::fmt::Write;

use fastrand::Rng;
use glam::{DMat2, DVec2, dvec2};

use crate::assets::Color;
use crate::property::{self, between, toml_points};
use crate::world::{Glue, Pose, World};

/// A room, a portal's name, and 0 for its left or 1 for its right.
type Side = (usize, &'static str, usize);

const NAMES: [&str; 4] = ["a", "b", "c", "d"];
const YARD: f64 = 4.0;

#[derive(Clone)]
struct Room {
    /// All but its portals.
    text: String,
    /// Its walls, doors and the edges of its solid.
    lines: Vec<[DVec2; 2]>,
    portals: Vec<(&'static str, [DVec2; 2], Option<Color>)>,
}

#[derive(Clone)]
struct Model {
    rooms: Vec<Room>,
    links: Vec<(Side, Side, Glue)>,
}

pub struct Rewiring {
    model: Model,
    pub edited: World,
    /// The same, loaded from text.
    pub fresh: World,
    pub doors: Vec<bool>,
}

impl Rewiring {
    /// Some edits are already in its level.
    pub fn new(rng: &mut Rng) -> Self {
        let rooms = (0..rng.usize(1..4)).map(|number| Room::new(rng, number)).collect();
        let model = Model { rooms, links: Vec::new() };
        let fresh = World::parse(&model.text()).unwrap();
        let doors = vec![false; fresh.all_open.len()];
        let mut new = Self { model, edited: fresh.clone(), fresh, doors };
        (0..12).for_each(|_| new.edit(rng));
        new.edited = World::parse(&new.model.text()).unwrap();
        new
    }

    /// Makes one edit, which must be refused just if its level is, or works a door.
    pub fn edit(&mut self, rng: &mut Rng) {
        let (mut model, world) = (self.model.clone(), &mut self.edited);
        let (revision, both) = (world.revision, rng.bool());
        let name = |side| if both { portal(side) } else { written(side) };
        let sides = |(room, name, side): Side| {
            (0..1 + usize::from(both)).map(move |turn| (room, name, side ^ turn))
        };
        let outcome = match (rng.u8(..12), model.side(rng), model.side(rng)) {
            (0..5, Some(mut from), Some(mut to)) => {
                let mut glue =
                    Glue { mirror: rng.bool(), one_way: rng.u8(..4) == 0, ..Glue::default() };
                if rng.u8(..4) == 0 {
                    (glue.stretch, glue.shear) = (between(rng, 0.5, 2.0), between(rng, -1.0, 1.0));
                }
                if both {
                    (from.2, to.2) = (0, 1);
                }
                let is_loop = (from.0, from.1) == (to.0, to.1) && !glue.one_way;
                for (from, to) in sides(from).zip(sides(to)).take(2 - usize::from(is_loop)) {
                    model.unlink(from);
                    if !glue.one_way {
                        model.unlink(to);
                    }
                    model.links.push((from, to, glue));
                }
                world.link(&name(from), &name(to), glue)
            }
            (5, Some(side), _) => {
                sides(side).for_each(|side| model.unlink(side));
                world.unlink(&name(side))
            }
            (6, Some(side @ (room, name, _)), _) => {
                model
                    .links
                    .retain(|link| [link.0, link.1].iter().all(|it| (it.0, it.1) != (room, name)));
                model.rooms[room].portals.retain(|portal| portal.0 != name);
                world.remove_portal(&portal(side))
            }
            (7, ..) => {
                let door = rng.usize(..self.doors.len());
                self.doors[door] ^= true;
                return;
            }
            _ => {
                let (room, name) = (rng.usize(..model.rooms.len()), NAMES[rng.usize(..4)]);
                let ends = model.rooms[room].place(rng);
                let color = rng.bool().then_some(Color::rgb(255, 0, 0));
                let portals = &mut model.rooms[room].portals;
                match portals.iter_mut().find(|portal| portal.0 == name) {
                    Some(portal) => *portal = (name, ends, color),
                    None => portals.push((name, ends, color)),
                }
                world.put_portal(room, name, ends, color)
            }
        };
        match (outcome, World::parse(&model.text())) {
            (Ok(changed), Ok(fresh)) => {
                assert_eq!(changed.is_empty(), world.revision == revision);
                (self.model, self.fresh) = (model, fresh);
            }
            (Err(_), Err(_)) => assert_eq!(world.revision, revision),
            (edit, level) => panic!("{edit:?}, but {level:?} for\n{}", model.text()),
        }
    }

    /// A pose in the edited world, and the same in the fresh one.
    pub fn poses(&self, rng: &mut Rng) -> [Pose; 2] {
        let (room, at) = (rng.usize(..self.model.rooms.len()), property::point(rng, YARD));
        [&self.edited, &self.fresh].map(|world| world.place(room, at, DMat2::IDENTITY))
    }
}

fn portal((room, name, _): Side) -> String {
    format!("r{room}/{name}")
}

fn written(side: Side) -> String {
    format!("{}.{}", portal(side), ["left", "right"][side.2])
}

/// On a grid, so that lines often meet and overlap. Zero has no sign, since texts are compared.
fn line(rng: &mut Rng) -> [DVec2; 2] {
    let mut tries =
        std::iter::repeat_with(|| [0; 2].map(|_| property::point(rng, 3.4).round() + 0.0));
    tries.find(|[a, b]| (2.0..5.0).contains(&a.distance(*b))).unwrap()
}

impl Room {
    fn new(rng: &mut Rng, number: usize) -> Self {
        let fence = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
        let fence = fence.map(|corner| DVec2::from(corner) * YARD);
        let [wall, glass, door, [a, b]] = [0; 4].map(|_| line(rng));
        let solid = [a, b, a.midpoint(b) + (b - a).perp() / 8.0];
        let mut text = format!("[[room]]\nname = 'r{number}'\n");
        for (table, points) in [
            ("wall]]\nclosed = true", &fence[..]),
            ("wall]]", &wall),
            ("wall]]\nkind = 'glass'", &glass),
            ("door]]\nkey = 'k'", &door),
            ("shape]]\nsolid = true", &solid),
        ] {
            writeln!(text, "[[room.{table}\npoints = {}", toml_points(points)).unwrap();
        }
        text += "[[room.pickup]]\nat = [0, 0]\nkey = 'k'\n";
        for radius in [0.0, 0.2] {
            let at = property::point(rng, YARD).to_array();
            writeln!(text, "[[room.light]]\nat = {at:?}\nrange = 2.5\nradius = {radius}").unwrap();
        }
        let lines = crate::geometry::edges(&fence).chain([wall, glass, door, [a, b]]).collect();
        Self { text, lines, portals: Vec::new() }
    }

    /// In the open, on another portal, or on a part of a line and perhaps not quite on it.
    fn place(&self, rng: &mut Rng) -> [DVec2; 2] {
        let mut ends = match (rng.u8(..5), rng.choice(&self.portals)) {
            (0, _) => line(rng),
            (1, Some(portal)) => portal.1,
            (kind, _) => {
                let [a, b] = self.lines[rng.usize(..self.lines.len())];
                let (from, aside) = (f64::from(rng.u8(..3)) / 4.0, dvec2(2e-4, 3e-4));
                let aside = if kind == 2 { aside } else { DVec2::ZERO };
                [from, from + 0.5].map(|share| a.lerp(b, share) + aside)
            }
        };
        rng.shuffle(&mut ends);
        ends
    }
}

impl Model {
    fn side(&self, rng: &mut Rng) -> Option<Side> {
        let room = rng.usize(..self.rooms.len());
        Some((room, rng.choice(&self.rooms[room].portals)?.0, rng.usize(..2)))
    }

    fn unlink(&mut self, side: Side) {
        self.links.retain(|&(from, to, glue)| from != side && (to != side || glue.one_way));
    }

    fn text(&self) -> String {
        let mut text = String::new();
        for room in &self.rooms {
            text += &room.text;
            for (name, ends, color) in &room.portals {
                let (points, color) = (toml_points(ends), color.map_or("", |_| "color = 'red'"));
                writeln!(text, "[[room.portal]]\nname = '{name}'\npoints = {points}\n{color}")
                    .unwrap();
            }
        }
        for &(from, to, Glue { mirror, stretch, shear, one_way }) in &self.links {
            let (from, to) = (written(from), written(to));
            text += &format!(
                "[[link]]\nfrom = '{from}'\nto = '{to}'\nmirror = {mirror}\n\
                 stretch = {stretch:?}\nshear = {shear:?}\none_way = {one_way}\n"
            );
        }
        text
    }
}
