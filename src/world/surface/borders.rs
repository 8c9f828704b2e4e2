//! Where a surface ends, joined up into loops.

use crate::geometry::project;
use crate::world::{Dart, Passage, Purpose, Reach};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Border {
    Wall,
    Mirror,
    /// The edge of the plane, which stands for the far reaches of an endless room.
    Endless,
}

impl Border {
    /// What lies along a dart at which a fan has stopped.
    pub fn along(reach: &Reach<'_>, dart: Dart) -> Self {
        match reach.passage(dart.room, dart.edge, Purpose::Motion) {
            Passage::Open => Self::Endless,
            Passage::Gate(gate) if reach.world.gates[gate as usize].is_mirror() => Self::Mirror,
            _ => Self::Wall,
        }
    }
}

/// One kind of border from each loop, given the two darts at which each fan on a border stops.
/// `None` if they do not join up.
pub(super) fn loops(reach: &Reach<'_>, stops: &[[Dart; 2]]) -> Option<Vec<Border>> {
    let (world, darts) = (reach.world, stops.as_flattened());
    // Along a half-edge, each dart that points onward is followed by the one that points back at it.
    let place = |number: usize| {
        let dart = darts[number];
        let share = project(world.rooms[dart.room].mesh.ends(dart.edge), dart.vertex(world));
        (dart.room, dart.edge, share.abs().to_bits(), dart.tip)
    };
    let mut order = Vec::from_iter(0..darts.len());
    order.sort_by_cached_key(|&number| place(number));
    let mut facing = vec![None; darts.len()];
    for &[a, b] in order.as_chunks().0 {
        if (darts[a].room, darts[a].edge) != (darts[b].room, darts[b].edge) {
            return None;
        }
        (facing[a], facing[b]) = (Some(b), Some(a));
    }
    let mut loops = Vec::new();
    for first in 0..darts.len() {
        loops.extend(facing[first].map(|_| Border::along(reach, darts[first])));
        let mut number = first;
        while let Some(other) = facing[number].take() {
            facing[other] = None;
            // On to the other dart of that fan.
            number = other ^ 1;
        }
    }
    Some(loops)
}
