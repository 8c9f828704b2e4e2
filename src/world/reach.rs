//! Which parts of which rooms can be walked to or seen, with every door open.

use std::collections::BTreeSet;

use super::model::World;
use super::room::{Passage, Purpose};
use crate::geometry::Mesh;

/// Pieces of two linked portals that overlap by less than this share only meet at a point.
const OVERLAP: f64 = 1e-9;

pub(crate) struct Reach<'a> {
    pub world: &'a World,
    /// By room, then by triangle.
    pub reached: Vec<Vec<bool>>,
    /// By room: the size of the player on first coming there.
    pub sizes: Vec<Option<f64>>,
}

impl<'a> Reach<'a> {
    /// From the start. Most rooms have an outside that nobody meets.
    pub fn new(world: &'a World) -> Self {
        Self::flood(world, Purpose::Opaque, Vec::new())
    }

    /// From the start and from more triangles, each after its room, by motion or by `seeing`.
    pub fn flood(world: &'a World, seeing: Purpose, mut waiting: Vec<(usize, u32)>) -> Self {
        let reached =
            world.rooms.iter().map(|room| vec![false; room.mesh.edges.len() / 3]).collect();
        let mut reach = Self { world, reached, sizes: vec![None; world.rooms.len()] };
        // Each piece is come out of once, however many links arrive there.
        let mut unused = BTreeSet::new();
        for (portal, number) in world.portals.iter().zip(0u32..) {
            unused.extend(
                (0..portal.pieces.len()).flat_map(|i| [0, 1].map(|side| (number, side, i))),
            );
        }
        let start = world.start();
        reach.sizes[start.room] = Some(start.size());
        waiting.push((start.room, world.rooms[start.room].mesh.locate(start.at)));
        while let Some((room, triangle)) = waiting.pop() {
            if std::mem::replace(&mut reach.reached[room][triangle as usize], true) {
                continue;
            }
            let mesh = &world.rooms[room].mesh;
            for edge in Mesh::sides(triangle) {
                let ways = [Purpose::Motion, seeing].map(|way| reach.passage(room, edge, way));
                match ways.into_iter().find(|way| !matches!(way, Passage::Blocked(_))) {
                    Some(Passage::Gate(gate)) => {
                        let (exit, gate) = (world.exit(gate), &world.gates[gate as usize]);
                        let scale = gate.matrix.determinant().abs().sqrt();
                        let size = reach.sizes[room].map(|size| size / scale);
                        reach.sizes[gate.far_room] = reach.sizes[gate.far_room].or(size);
                        let [a, b] = mesh.ends(edge).map(|end| exit.place(end));
                        let margin = OVERLAP.min((a - b).abs() / 2.0);
                        let [a, b] = [a.min(b) + margin, a.max(b) - margin].map(|place| {
                            (gate.far_portal, gate.far_side as usize, exit.piece_at(place))
                        });
                        let fresh = unused.extract_if(a.min(b)..=a.max(b), |_| true);
                        waiting.extend(fresh.map(|(.., i)| (gate.far_room, exit.entered(i) / 3)));
                    }
                    Some(_) => waiting.extend(mesh.beyond(edge).map(|next| (room, next))),
                    None => {}
                }
            }
        }
        reach
    }

    /// Whether the triangle inside a half-edge is reached.
    pub fn has(&self, room: usize, edge: u32) -> bool {
        self.reached[room][edge as usize / 3]
    }

    /// What a line meets at a half-edge.
    pub fn passage(&self, room: usize, edge: u32, purpose: Purpose) -> Passage {
        let room = &self.world.rooms[room];
        room.passage(room.mesh.edge(edge), purpose, &self.world.all_open)
    }
}
