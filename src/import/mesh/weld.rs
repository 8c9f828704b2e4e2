//! Vertices that only rounding keeps apart.

use foldhash::{HashMap, HashMapExt};
use glam::DVec3;

use super::model::{Place, place};

/// As a share of a typical edge.
const NEAR: f64 = 1e-6;

/// Moves each vertex onto an earlier one that is very near, as where a seam has sin 0 and sin 2π.
pub(super) fn weld(vertices: &mut [DVec3], typical_edge: f64) {
    let near = NEAR * typical_edge;
    let mut cells = HashMap::<Place, Vec<DVec3>>::new();
    let cell = |point: DVec3| place((point / (16.0 * near)).floor());
    for vertex in vertices {
        let corner =
            |bits: u8| DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -near } else { near }));
        let mut around = Vec::from_iter((0..8).map(|bits| cell(*vertex + corner(bits))));
        around.dedup();
        let mut others = around.iter().filter_map(|cell| cells.get(cell)).flatten();
        match others.find(|other| other.distance(*vertex) <= near) {
            Some(&other) => *vertex = other,
            None => cells.entry(cell(*vertex)).or_default().push(*vertex),
        }
    }
}
