//! Joins rooms along their glued edges into pieces that lie flat with no overlap.

use std::collections::VecDeque;

use glam::{DAffine2, DVec2};

use super::ground::Ground;
use super::occupancy::{Occupancy, Quad, segment};
use crate::geometry::{along, nearest, scales};
use crate::world::{Gate, Leg, World};

/// Lengths that differ by less than this share are equal, since a level's numbers are rounded.
pub(super) const SLACK: f64 = 1e-3;

pub(super) struct Net {
    /// The rooms of each piece. The first keeps its own coordinates.
    pub pieces: Vec<Vec<usize>>,
    /// By room: its piece, and its map into that piece's coordinates.
    pub places: Vec<(usize, DAffine2)>,
}

impl Net {
    /// It grows outward from `root`, and first along the `routes` so that they stay unbroken.
    pub fn unfold<'a>(
        world: &World,
        grounds: &[Ground<'_>],
        root: usize,
        routes: impl Iterator<Item = &'a [Leg]>,
    ) -> Self {
        let places = vec![(usize::MAX, DAffine2::IDENTITY); grounds.len()];
        let (net, taken) = (Self { pieces: Vec::new(), places }, Occupancy::default());
        let mut grower =
            Grower { world, grounds, net, taken, onward: ways_in(world, root, routes) };
        for room in std::iter::once(root).chain(0..grounds.len()) {
            if !grower.has(room) {
                grower.grow(room);
            }
        }
        let Self { mut pieces, mut places } = grower.net;
        pieces.sort_by_cached_key(|rooms| rooms.iter().copied().min());
        for (number, rooms) in pieces.iter().enumerate() {
            rooms.iter().for_each(|&room| places[room].0 = number);
        }
        Self { pieces, places }
    }

    /// Whether any ground lies at a point of a room.
    pub fn covers(&self, grounds: &[Ground<'_>], room: usize, at: DVec2) -> bool {
        let (piece, map) = self.places[room];
        let (rooms, at) = (&self.pieces[piece], map.transform_point2(at));
        let holds =
            |&it: &usize| grounds[it].holds(self.places[it].1.inverse().transform_point2(at));
        rooms.iter().any(holds)
    }

    /// Whether the two rooms of a gate lie just as it glues them.
    pub fn joins(&self, world: &World, gate: &Gate) -> bool {
        let (piece, map) = self.places[world.portals[gate.portal as usize].room];
        self.would_join(piece, map, gate)
    }

    /// The same if the gate's own room were put there.
    fn would_join(&self, piece: usize, map: DAffine2, gate: &Gate) -> bool {
        let (far_piece, far_map) = self.places[gate.far_room];
        let gap = map.transform_point2(gate.ends[0]) - far_map.transform_point2(gate.far_ends[0]);
        !gate.one_way
            && piece == far_piece
            && (map.matrix2 * gate.matrix).abs_diff_eq(far_map.matrix2, 10.0 * SLACK)
            && gap.length() <= 10.0 * SLACK * gate.ends[0].distance(gate.ends[1])
    }
}

/// A point just to the right of an edge.
pub(super) fn beyond(ends: [DVec2; 2]) -> DVec2 {
    along(ends, 0.45) + (ends[0] - ends[1]).perp() * 10.0 * SLACK
}

pub(super) fn gates_in(world: &World, room: usize) -> impl Iterator<Item = &Gate> {
    let numbers = world.portals_in(room).flat_map(|portal| portal.gates).flatten();
    numbers.map(|number| &world.gates[number as usize])
}

/// By room: the gates out of it by which a route first comes to another.
fn ways_in<'a, 'b>(
    world: &'a World,
    root: usize,
    routes: impl Iterator<Item = &'b [Leg]>,
) -> Vec<Vec<&'a Gate>> {
    let mut ways = vec![Vec::new(); world.rooms.len()];
    let mut is_met = vec![false; ways.len()];
    is_met[root] = true;
    for [before, after] in routes.flat_map(|legs| legs.array_windows()) {
        if std::mem::replace(&mut is_met[after.room], true) {
            continue;
        }
        // The way back is looked for, so that each room's gates are searched only once.
        let (left, come) = (before.ends[1], after.ends[0]);
        let miss = |back: &&Gate| {
            let turn = after.frame * back.matrix - before.frame;
            nearest(back.ends, come).distance(come)
                + back.map().transform_point2(left).distance(come)
                + (turn * DVec2::ONE).length() * SLACK
        };
        let backs = gates_in(world, after.room).filter(|back| back.far_room == before.room);
        let way = backs
            .min_by(|a, b| miss(a).total_cmp(&miss(b)))
            .and_then(|back| world.portals[back.far_portal as usize].gates[back.far_side as usize]);
        ways[before.room].extend(way.map(|number| &world.gates[number as usize]));
    }
    ways
}

struct Grower<'a> {
    world: &'a World,
    grounds: &'a [Ground<'a>],
    net: Net,
    /// The triangles of the piece that is growing.
    taken: Occupancy,
    onward: Vec<Vec<&'a Gate>>,
}

impl<'a> Grower<'a> {
    fn has(&self, room: usize) -> bool {
        self.net.places[room].0 != usize::MAX
    }

    /// Makes a new piece. Growing breadth first keeps it compact, and makes a cube a cross.
    fn grow(&mut self, root: usize) {
        self.net.pieces.push(Vec::new());
        self.taken.clear();
        // Each with whether it is to be taken even if it is awkward.
        let mut waiting = VecDeque::new();
        let mut put_off = VecDeque::new();
        self.put(root, DAffine2::IDENTITY, &mut waiting);
        while let Some((gate, is_urgent)) = waiting.pop_front().or_else(|| put_off.pop_front()) {
            if self.has(gate.far_room) || self.taken.is_spent() {
                continue;
            }
            let (_, near) = self.net.places[self.world.portals[gate.portal as usize].room];
            let map = near * gate.map();
            if triangles(&self.grounds[gate.far_room], map).any(|it| self.taken.meets(it)) {
                continue;
            } else if !is_urgent && self.is_awkward(gate.far_room, map) {
                put_off.push_back((gate, true));
            } else {
                self.put(gate.far_room, map, &mut waiting);
            }
        }
    }

    fn put(&mut self, room: usize, map: DAffine2, waiting: &mut VecDeque<(&'a Gate, bool)>) {
        let piece = self.net.pieces.len() - 1;
        self.net.pieces[piece].push(room);
        self.net.places[room] = (piece, map);
        let is_open = |gate: &&Gate| !self.has(gate.far_room) && self.can_join(gate);
        for gate in self.onward[room].iter().copied().filter(is_open) {
            waiting.push_front((gate, true));
        }
        waiting.extend(gates_in(self.world, room).filter(is_open).map(|gate| (gate, false)));
        if !self.taken.is_spent() && (!waiting.is_empty() || self.net.pieces[piece].len() > 1) {
            self.taken.add(triangles(&self.grounds[room], map));
        }
    }

    fn can_join(&self, gate: &Gate) -> bool {
        let ends = [(gate.portal, gate.side), (gate.far_portal, gate.far_side)];
        let is_bounded = ends.into_iter().all(|(portal, side)| {
            let portal = &self.world.portals[portal as usize];
            let ground = &self.grounds[portal.room];
            !ground.is_endless && ground.faces(portal, side)
        });
        is_bounded && !gate.one_way && scales(gate.matrix).iter().all(|it| (it - 1.0).abs() < SLACK)
    }

    /// Whether a room would be face down, or would seem joined along an edge where it is not.
    fn is_awkward(&mut self, room: usize, map: DAffine2) -> bool {
        let piece = self.net.pieces.len() - 1;
        map.matrix2.determinant() < 0.0
            || gates_in(self.world, room).any(|gate| {
                let beyond = map.transform_point2(beyond(gate.ends));
                self.taken.meets(segment([beyond; 2])) && !self.net.would_join(piece, map, gate)
            })
    }
}

/// Each is shrunk a little, so that those which only touch do not meet.
fn triangles(ground: &Ground<'_>, map: DAffine2) -> impl Iterator<Item = Quad> {
    ground.triangles().map(move |[a, b, c]| {
        let middle = (a + b + c) / 3.0;
        [a, b, c, c].map(|corner| map.transform_point2(corner.lerp(middle, 3.0 * SLACK)))
    })
}
