//! Spreading from triangle to triangle and through links, as far as the doors allow.

use std::collections::BTreeSet;

use super::gate::Gate;
use super::model::World;
use super::room::{Part, Passage, Purpose};
use crate::geometry::Mesh;

/// Gives each triangle once, after its room. When it has run dry, a door may be opened for more.
pub(crate) struct Flood<'a> {
    world: &'a World,
    /// It passes where a line for either of these does.
    purposes: [Purpose; 2],
    /// By room, then by triangle.
    pub(super) reached: Vec<Vec<bool>>,
    /// By room: the size of the player on first coming there.
    pub(super) sizes: Vec<Option<f64>>,
    /// The doors that have stopped it, in that order.
    pub doors_met: Vec<usize>,
    /// By door, as is what waits at each.
    open: Vec<bool>,
    stopped: Vec<Vec<Step>>,
    waiting: Vec<Step>,
    /// By portal, side and place: each piece is come out of once, however many links arrive there.
    unused: BTreeSet<(u32, usize, usize)>,
}

#[derive(Clone, Copy)]
enum Step {
    Enter { room: usize, triangle: u32 },
    Cross { room: usize, edge: u32 },
    Arrive { gate: u32, piece: usize },
}

impl<'a> Flood<'a> {
    /// From the start, with every door shut.
    pub fn new(world: &'a World, purposes: [Purpose; 2]) -> Self {
        let pieces = world.portals.iter().zip(0..).flat_map(|(portal, number)| {
            (0..portal.pieces.len()).flat_map(move |i| [0, 1].map(|side| (number, side, i)))
        });
        let (start, doors) = (world.start(), world.all_open.len());
        let triangle = world.rooms[start.room].mesh.locate(start.at);
        let mut sizes = vec![None; world.rooms.len()];
        sizes[start.room] = Some(start.size());
        Self {
            world,
            purposes,
            reached: world.rooms.iter().map(|it| vec![false; it.mesh.edges.len() / 3]).collect(),
            sizes,
            doors_met: Vec::new(),
            open: vec![false; doors],
            stopped: vec![Vec::new(); doors],
            waiting: vec![Step::Enter { room: start.room, triangle }],
            unused: pieces.collect(),
        }
    }

    /// Spreads from another triangle too.
    pub fn add(&mut self, (room, triangle): (usize, u32)) {
        self.waiting.push(Step::Enter { room, triangle });
    }

    pub fn open(&mut self, door: usize) {
        self.open[door] = true;
        self.waiting.append(&mut self.stopped[door]);
    }

    fn cross(&mut self, number: usize, edge: u32) {
        let (world, room) = (self.world, &self.world.rooms[number]);
        let ways = self.purposes.map(|way| room.passage(room.mesh.edge(edge), way, &self.open));
        match if let Passage::Blocked(_) = ways[0] { ways[1] } else { ways[0] } {
            Passage::Open => {
                let enter = |triangle| Step::Enter { room: number, triangle };
                self.waiting.extend(room.mesh.beyond(edge).map(enter));
            }
            Passage::Blocked(segment) => {
                self.stop(room.segments[segment as usize].part, Step::Cross { room: number, edge });
            }
            Passage::Gate(gate) => {
                let exit = world.exit(gate);
                let Gate { far_room, far_portal, far_side, matrix, .. } = *exit.gate;
                let size = self.sizes[number].map(|size| size / matrix.determinant().abs().sqrt());
                self.sizes[far_room] = self.sizes[far_room].or(size);
                let pieces = exit.pieces_beyond(room.mesh.ends(edge));
                let key = |&piece: &usize| (far_portal, far_side as usize, piece);
                let fresh =
                    self.unused.extract_if(key(pieces.start())..=key(pieces.end()), |_| true);
                self.waiting.extend(fresh.map(|(.., piece)| Step::Arrive { gate, piece }));
            }
        }
    }

    fn arrive(&mut self, gate: u32, piece: usize) {
        let exit = self.world.exit(gate);
        let [first, second] = self.purposes.map(|way| exit.blocker(piece, way, &self.open));
        match first.and(second) {
            Some(segment) => {
                self.stop(exit.room.segments[segment as usize].part, Step::Arrive { gate, piece });
            }
            None => {
                let (room, triangle) = (exit.gate.far_room, exit.entered(piece) / 3);
                self.waiting.push(Step::Enter { room, triangle });
            }
        }
    }

    /// A step that a door has stopped is tried again when that opens.
    fn stop(&mut self, by: Part, step: Step) {
        if let Part::Door(door) = by {
            let stopped = &mut self.stopped[door as usize];
            self.doors_met.extend(stopped.is_empty().then_some(door as usize));
            stopped.push(step);
        }
    }
}

impl Iterator for Flood<'_> {
    type Item = (usize, u32);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.waiting.pop()? {
                Step::Cross { room, edge } => self.cross(room, edge),
                Step::Arrive { gate, piece } => self.arrive(gate, piece),
                Step::Enter { room, triangle } => {
                    if !std::mem::replace(&mut self.reached[room][triangle as usize], true) {
                        Mesh::sides(triangle).into_iter().for_each(|edge| self.cross(room, edge));
                        return Some((room, triangle));
                    }
                }
            }
        }
    }
}
