//! Which parts of which rooms can be walked to or seen from the start, with every door open.
//!
//! Most rooms have an outside that nobody meets, and what lies there is no cause for a warning.

use std::collections::BTreeSet;

use glam::DVec2;

use crate::{
    assets::Diagnostic,
    geometry::{Mesh, project},
    world::{Gate, Passage, Purpose, World},
};

/// Pieces of two linked portals that overlap by less than this share only meet at a point.
const OVERLAP: f64 = 1e-9;

pub(super) struct Reach<'a> {
    pub world: &'a World,
    /// All open.
    pub doors: Vec<bool>,
    /// By room, then by triangle.
    reached: Vec<Vec<bool>>,
    /// By room: the size of the player on first coming there.
    sizes: Vec<Option<f64>>,
}

impl<'a> Reach<'a> {
    pub fn new(world: &'a World) -> Self {
        let mut reach = Self {
            world,
            doors: world.all_doors_open(),
            reached: world
                .rooms
                .iter()
                .map(|room| vec![false; room.mesh.edges.len() / 3])
                .collect(),
            sizes: vec![None; world.rooms.len()],
        };
        reach.flood();
        reach
    }

    /// Whether the triangle inside a half-edge is reached.
    pub fn has(&self, room: usize, edge: u32) -> bool {
        self.reached[room][edge as usize / 3]
    }

    /// The player's radius in a room's units, more or less.
    pub fn radius_in(&self, room: usize) -> f64 {
        self.world.level.player.radius * self.sizes[room].unwrap_or(1.0)
    }

    /// What a line meets at a half-edge.
    pub fn passage(&self, room: usize, edge: u32, purpose: Purpose) -> Passage {
        self.world.rooms[room].passage_at(edge, purpose, &self.doors)
    }

    pub fn unreachable_rooms(&self) -> Vec<Diagnostic> {
        let rooms = self.world.level.rooms.iter().zip(&self.sizes);
        let mut entered = vec![false; self.sizes.len()];
        for gate in &self.world.gates {
            entered[gate.far_room] |=
                self.sizes[self.world.portals[gate.portal as usize].room].is_some();
        }
        let missed = rooms.zip(entered).filter(|((_, size), _)| size.is_none());
        missed
            .map(|((room, _), entered)| {
                let message = format!("room `{}` cannot be reached from the start", room.name);
                Diagnostic::warning("unreachable", room.span.clone(), message).help(match entered {
                    true => "the portal side that leads to it is walled off; is it `.left` for `.right`?",
                    false => "link one of its portals to a room that can",
                })
            })
            .collect()
    }

    fn flood(&mut self) {
        let (world, start) = (self.world, self.world.start());
        // Each piece is come out of once, however many links arrive there.
        let mut unused = BTreeSet::new();
        for (portal, number) in world.portals.iter().zip(0u32..) {
            unused.extend(
                (0..portal.pieces.len()).flat_map(|i| [0, 1].map(|side| (number, side, i))),
            );
        }
        self.sizes[start.room] = Some(start.size());
        let mut waiting = vec![(start.room, world.rooms[start.room].mesh.locate(start.at))];
        while let Some((room, triangle)) = waiting.pop() {
            if std::mem::replace(&mut self.reached[room][triangle as usize], true) {
                continue;
            }
            let mesh = &world.rooms[room].mesh;
            for edge in Mesh::sides(triangle) {
                let ways =
                    [Purpose::Motion, Purpose::Relief].map(|way| self.passage(room, edge, way));
                match ways.into_iter().find(|way| !matches!(way, Passage::Blocked(_))) {
                    Some(Passage::Gate(gate)) => {
                        let gate = &world.gates[gate as usize];
                        let scale = gate.matrix.determinant().abs().sqrt();
                        let size = self.sizes[room].map(|size| size / scale);
                        self.sizes[gate.far_room] = self.sizes[gate.far_room].or(size);
                        let side = gate.far_side as usize;
                        let [first, last] = pieces_beyond(world, gate, mesh.ends(edge))
                            .map(|i| (gate.far_portal, side, i));
                        let pieces = &world.portals[gate.far_portal as usize].pieces;
                        let fresh = unused.extract_if(first..=last, |_| true);
                        waiting.extend(fresh.map(|(.., i)| (gate.far_room, pieces[i][side] / 3)));
                    }
                    Some(_) => waiting.extend(mesh.beyond(edge).map(|next| (room, next))),
                    None => {}
                }
            }
        }
    }
}

/// The first and last piece of the far portal that a stretch of a gate leads to.
fn pieces_beyond(world: &World, gate: &Gate, stretch: [DVec2; 2]) -> [usize; 2] {
    let [a, b] = stretch.map(|end| place_beyond(world, gate, end));
    let margin = OVERLAP.min((a - b).abs() / 2.0);
    let [from, to] =
        [a.min(b) + margin, a.max(b) - margin].map(|place| piece_at(world, gate, place));
    [from.min(to), from.max(to)]
}

/// Where a point of a gate lies along the far portal, from 0 at its start to 1 at its end.
pub(super) fn place_beyond(world: &World, gate: &Gate, point: DVec2) -> f64 {
    let share = project(gate.ends, point);
    let same_way = gate.far_ends == world.portals[gate.far_portal as usize].ends;
    if same_way { share } else { 1.0 - share }
}

/// The piece of a gate's far portal that holds a place along it.
pub(super) fn piece_at(world: &World, gate: &Gate, place: f64) -> usize {
    let (portal, mesh) =
        (&world.portals[gate.far_portal as usize], &world.rooms[gate.far_room].mesh);
    portal.pieces[1..]
        .partition_point(|piece| project(portal.ends, mesh.ends(piece[0])[0]) <= place)
}
