//! A room as the engine walks it: a mesh whose edges say what they stop and where they lead.

use std::ops::{Deref, Range};
use std::sync::Arc;

use glam::DVec2;

use super::gate::Portal;
use super::pose::WorldId;
use crate::assets::{Color, Span};
use crate::geometry::{Fill, HalfEdge, Mesh, NONE};
use crate::level::Side;

/// What a straight line is followed for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Seeing, and shining a light.
    Sight = 1,
    Motion = 2,
    /// Finding where a body or a drawable lies.
    Extent = 4,
    /// Sight, but stopped on the way into a solid too.
    Opaque = 8,
}

/// A set of purposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Stops(u8);

impl Stops {
    pub const NOTHING: Self = Self(0);
    pub const EVERYTHING: Self = Self(15);

    pub fn of(purposes: &[Purpose]) -> Self {
        Self(purposes.iter().fold(0, |bits, &purpose| bits | purpose as u8))
    }

    pub fn has(self, purpose: Purpose) -> bool {
        self.0 & purpose as u8 != 0
    }
}

/// The part of a level that a segment came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A plain wall, glass or a curtain, by its place among the room's walls.
    Wall(u32),
    Glass(u32),
    Curtain(u32),
    /// By its place among the room's shapes.
    Solid(u32),
    /// By its place among the world's portals.
    Portal(u32),
    /// By its place among all the level's doors, room after room.
    Door(u32),
}

/// A straight stretch of something, after doorways are cut and before crossings are.
#[derive(Clone, Debug)]
pub(crate) struct Segment {
    pub ends: [DVec2; 2],
    /// By the side that it is met from. What a portal stops depends on its links, and is not here.
    pub stops: [Stops; 2],
    pub part: Part,
    pub color: Color,
    /// The side on which a solid lies, if this looks like that solid's edge.
    pub inside: Option<Side>,
}

/// One side of a segment, on one edge of the mesh.
#[derive(Clone, Copy, Debug)]
pub(super) struct Barrier {
    pub segment: u32,
    pub stops: Stops,
    pub part: Part,
}

impl Barrier {
    pub fn new(number: u32, segment: &Segment, side: Side) -> Self {
        Self { segment: number, stops: segment.stops[side as usize], part: segment.part }
    }

    /// Whether it always stops everything.
    pub fn is_wall(&self) -> bool {
        self.stops == Stops::EVERYTHING && !matches!(self.part, Part::Door(_))
    }
}

/// What a line finds at a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Open,
    /// By one of the room's segments.
    Blocked(u32),
    Gate(u32),
}

/// By door: whether it is open. Doors past the end of the list are shut.
pub(crate) type Doors = [bool];

pub(crate) fn is_open(door: u32, doors: &Doors) -> bool {
    doors.get(door as usize) == Some(&true)
}

/// All of a room that does not depend on where its portals lead. Worlds share it.
#[derive(Debug)]
pub(crate) struct Layout {
    /// Differs each time that a room is built.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub revision: WorldId,
    pub name: String,
    /// Of the name.
    pub span: Span,
    pub mesh: Mesh,
    /// Its portals come first, in their order.
    pub segments: Vec<Segment>,
    /// Its portals, as places among the world's.
    pub portals: Vec<u32>,
    /// By shape: its inside, or `None` for a plain circle.
    pub fills: Vec<Option<Arc<Fill>>>,
    /// The shapes whose fills are bent to meet a portal, in order.
    pub(super) refitted: Vec<u32>,
    pub(super) first_door: u32,
    /// How many its lines cut each other into.
    pub(super) pieces: usize,
    /// A face is all that lies on one side of an edge of the mesh. By face: its barriers.
    pub(super) faces: Vec<Range<u32>>,
    pub(super) barriers: Vec<Barrier>,
    /// The faces along portals come first. By each of those: the portals, and which side they show.
    pub(super) sides: Vec<Vec<(u32, Side)>>,
}

impl Layout {
    /// The portals along a half-edge, as places among the world's, and the side that each shows.
    pub(super) fn portals_on(&self, edge: u32) -> &[(u32, Side)] {
        &self.sides[self.mesh.edge(edge).face as usize]
    }
}

/// A layout, and where its portals now lead.
#[derive(Clone, Debug)]
pub(crate) struct Room {
    layout: Arc<Layout>,
    /// By face along a portal: what a line finds there if no barrier stops it.
    ways: Vec<Passage>,
    /// How many segments and unlinked faces stop movement.
    pub(super) obstacles: usize,
}

impl Deref for Room {
    type Target = Layout;

    #[inline]
    fn deref(&self) -> &Layout {
        &self.layout
    }
}

impl Room {
    /// `portals` are all the world's. Its own are given their places and their `pieces`.
    pub(super) fn new(layout: Layout, pieces: Vec<Vec<[u32; 2]>>, portals: &mut [Portal]) -> Self {
        let is_obstacle = |it: &&Segment| it.stops.iter().any(|stops| stops.has(Purpose::Motion));
        let obstacles = layout.segments.iter().filter(is_obstacle).count();
        for ((&number, pieces), place) in layout.portals.iter().zip(pieces).zip(0..) {
            let portal = &mut portals[number as usize];
            (portal.place, portal.pieces) = (place, pieces);
        }
        let ways = vec![Passage::Open; layout.sides.len()];
        let mut room = Self { layout: Arc::new(layout), ways, obstacles };
        (0..room.ways.len()).for_each(|face| room.rewire_face(face, portals));
        room
    }

    /// Takes up the links that one of its portals now has.
    pub(super) fn rewire(&mut self, portal: u32, portals: &[Portal]) {
        for &edge in portals[portal as usize].pieces.as_flattened() {
            self.rewire_face(self.mesh.edge(edge).face as usize, portals);
        }
    }

    /// Where portals coincide, an unlinked side yields to a linked one.
    fn rewire_face(&mut self, face: usize, portals: &[Portal]) {
        let mut sides = self.sides[face].iter().map(|&(it, side)| (&portals[it as usize], side));
        let gate = sides.clone().find_map(|(portal, side)| portal.gates[side as usize]);
        let wall = sides.find(|(portal, _)| !portal.is_arrived_at());
        let unlinked = wall.map_or(Passage::Open, |(portal, _)| Passage::Blocked(portal.place));
        let way = gate.map_or(unlinked, Passage::Gate);
        let walls = |way| usize::from(matches!(way, Passage::Blocked(_)));
        self.obstacles = self.obstacles + walls(way) - walls(self.ways[face]);
        self.ways[face] = way;
    }

    /// What a line meets when it comes to a half-edge.
    #[inline]
    pub fn passage(&self, edge: &HalfEdge, purpose: Purpose, doors: &Doors) -> Passage {
        match edge.face {
            NONE => Passage::Open,
            _ if edge.wall != NONE => Passage::Blocked(edge.wall),
            face => self.passage_of(face, purpose, doors),
        }
    }

    /// What a line meets at the same edge from its other side.
    pub fn passage_back(&self, edge: &HalfEdge, purpose: Purpose, doors: &Doors) -> Passage {
        // The two faces of an edge are numbered as a pair.
        if edge.face == NONE {
            Passage::Open
        } else {
            self.passage_of(edge.face ^ 1, purpose, doors)
        }
    }

    #[inline]
    fn passage_of(&self, face: u32, purpose: Purpose, doors: &Doors) -> Passage {
        match self.shut(face, purpose, doors).next() {
            Some(barrier) => Passage::Blocked(barrier.segment),
            None => self.ways.get(face as usize).copied().unwrap_or(Passage::Open),
        }
    }

    /// The segment that stops a line as it comes out of a link across this half-edge.
    pub(super) fn blocks_arrival(&self, edge: u32, purpose: Purpose, doors: &Doors) -> Option<u32> {
        let mut shut = self.shut(self.mesh.edge(edge).face, purpose, doors);
        shut.find(|b| matches!(b.part, Part::Door(_) | Part::Glass(_) | Part::Curtain(_)))
            .map(|b| b.segment)
    }

    fn shut(&self, face: u32, purpose: Purpose, doors: &Doors) -> impl Iterator<Item = &Barrier> {
        let Range { start, end } = self.faces[face as usize];
        let barriers = &self.barriers[start as usize..end as usize];
        barriers.iter().filter(move |barrier| {
            barrier.stops.has(purpose)
                && !matches!(barrier.part, Part::Door(door) if is_open(door, doors))
        })
    }
}
