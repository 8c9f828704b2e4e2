//! The part of each room that a player can see or walk in. A room is an endless plane, and the map
//! shows only this much of it.

use std::collections::BTreeSet;

use glam::DVec2;

use super::page::text_box;
use crate::geometry::{Bounds, Mesh, edges, is_at_infinity};
use crate::level::Side;
use crate::world::{Part, Passage, Portal, Purpose, Reach, Room, Segment, World};

pub(super) struct Ground<'a> {
    pub room: &'a Room,
    /// What the map shows of the room. It has an area.
    pub bounds: Bounds,
    /// Whether it runs on beyond the bounds.
    pub is_endless: bool,
    /// Its border, which is filled by the even-odd rule.
    pub rings: Vec<Vec<DVec2>>,
    /// By triangle of the room's mesh.
    reached: Vec<bool>,
}

impl<'a> Ground<'a> {
    /// By room. It takes in the `visited` points, each of which comes after its room.
    pub fn of(world: &'a World, visited: &[(usize, DVec2)]) -> Vec<Self> {
        let mut boxes = vec![Bounds::EMPTY; world.rooms.len()];
        let start = world.start();
        for &(room, at) in visited.iter().chain(&[(start.room, start.at)]) {
            boxes[room] = boxes[room].union(Bounds::of([at]));
        }
        // All else that is visited can be reached from the first, and may lie on a wall.
        let first = visited.first().map(|&(room, at)| (room, world.rooms[room].mesh.locate(at)));
        let mut reach = Reach::flood(world, Purpose::Sight, Vec::from_iter(first));
        let is_apart = Vec::from_iter(reach.reached.iter().map(|room| !room.contains(&true)));
        if is_apart.contains(&true) {
            let exits = (0..world.gates.len() as u32).map(|gate| world.exit(gate));
            let entrances = exits.filter(|exit| is_apart[exit.gate.far_room]).flat_map(|exit| {
                (0..exit.pieces()).map(move |piece| (exit.gate.far_room, exit.entered(piece) / 3))
            });
            reach = Reach::flood(world, Purpose::Sight, entrances.chain(first).collect());
        }
        let rooms = reach.reached.into_iter().zip(boxes).enumerate();
        rooms.map(|(room, (reached, visited))| Self::new(world, room, reached, visited)).collect()
    }

    fn new(world: &'a World, number: usize, mut reached: Vec<bool>, visited: Bounds) -> Self {
        // A room with no way in is shown whole.
        if !reached.contains(&true) {
            reached.fill(true);
        }
        let (room, bounds) = (&world.rooms[number], Bounds::EMPTY);
        let mut ground = Self { room, bounds, is_endless: false, rings: Vec::new(), reached };
        let is_near = |point: &DVec2| !is_at_infinity(*point);
        let corners = || ground.triangles().flatten();
        let glued = world.portals_in(number).filter(|it| it.is_linked() || it.is_arrived_at());
        let portals = glued.flat_map(|portal| portal.ends);
        (ground.bounds, ground.is_endless) = (
            Bounds::of(corners().filter(is_near).chain(portals)),
            !corners().all(|it| is_near(&it)),
        );
        ground.rings = ground.border();
        if ground.is_endless {
            ground.bounds = open_bounds(world, number, ground.bounds.union(visited));
            ground.rings.push(ground.bounds.corners().into());
        }
        ground
    }

    pub fn triangles(&self) -> impl Iterator<Item = [DVec2; 3]> {
        self.numbers().map(|triangle| self.room.mesh.corners(triangle))
    }

    pub fn outline(&self) -> impl Iterator<Item = [DVec2; 2]> {
        self.rings.iter().flat_map(|ring| edges(ring))
    }

    pub fn holds(&self, at: DVec2) -> bool {
        self.bounds.holds(Bounds::of([at])) && self.reached[self.room.mesh.locate(at) as usize]
    }

    /// Whether a point is on it or on its border, give or take rounding.
    pub fn touches(&self, at: DVec2) -> bool {
        let step = DVec2::X * self.bounds.size().min_element() / 200.0;
        (0..12).any(|turn| self.holds(at + DVec2::from_angle(f64::from(turn) * 0.52).rotate(step)))
    }

    /// Whether some of it lies on this side of a portal.
    pub fn faces(&self, portal: &Portal, side: Side) -> bool {
        portal.pieces.iter().any(|piece| self.reached[piece[side as usize] as usize / 3])
    }

    /// The stretches of walls, solids and shut doors that lie on it.
    pub fn barriers(&self) -> impl Iterator<Item = ([DVec2; 2], &Segment)> {
        let (room, mesh) = (self.room, &self.room.mesh);
        self.numbers().flat_map(Mesh::sides).filter_map(move |side| {
            let (edge, purposes) = (mesh.edge(side), [Purpose::Motion, Purpose::Sight]);
            let (purpose, number) = purposes.into_iter().find_map(|purpose| {
                let Passage::Blocked(number) = room.passage(edge, purpose, &[]) else {
                    return None;
                };
                Some((purpose, number))
            })?;
            let segment = &room.segments[number as usize];
            let is_told =
                mesh.beyond(side).is_some_and(|it| it < side / 3 && self.reached[it as usize])
                    && (matches!(segment.part, Part::Solid(_))
                        || room.passage_back(edge, purpose, &[]) == Passage::Blocked(number));
            (!is_told).then(|| (mesh.ends(side), segment))
        })
    }

    fn numbers(&self) -> impl Iterator<Item = u32> {
        (0..).zip(&self.reached).filter(|(_, reached)| **reached).map(|(triangle, _)| triangle)
    }

    /// The rings between what is reached and what is not.
    fn border(&self) -> Vec<Vec<DVec2>> {
        let mesh = &self.room.mesh;
        let corner =
            |side: u32, step: u32| mesh.corner_numbers(side / 3)[(side + step) as usize % 3];
        let sides = self.numbers().flat_map(Mesh::sides);
        let border =
            sides.filter(|&it| mesh.beyond(it).is_some_and(|it| !self.reached[it as usize]));
        let mut left = BTreeSet::from_iter(border.map(|side| (corner(side, 0), side)));
        let mut rings = Vec::new();
        while let Some(&(mut from, _)) = left.first() {
            let mut ring = Vec::new();
            while let Some((_, side)) = left.extract_if((from, 0)..(from + 1, 0), |_| true).next() {
                ring.push(mesh.ends(side)[0]);
                from = corner(side, 1);
            }
            rings.push(ring);
        }
        rings
    }
}

/// Open ground is shown as far as there is something on it, short of shapes that are backdrops.
fn open_bounds(world: &World, number: usize, mut bounds: Bounds) -> Bounds {
    let span = |bounds: Bounds| if bounds.is_empty() { 0.0 } else { bounds.size().max_element() };
    let (scenery, most) = (&world.scenery[number], 3.0 * span(bounds).max(world.style.view));
    let signs = scenery.signs.iter().map(|sign| Bounds::of(text_box(sign)));
    for thing in scenery.shapes.iter().map(|shape| shape.outline.bounds()).chain(signs) {
        let with = bounds.union(thing);
        bounds = if span(with) <= most { with } else { bounds };
    }
    let margin = if span(bounds) > 0.0 { span(bounds) / 8.0 } else { world.style.view / 4.0 };
    if bounds.is_empty() { Bounds::of([DVec2::ZERO]) } else { bounds }.grown(margin)
}
