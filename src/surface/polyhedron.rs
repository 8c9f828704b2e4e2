//! From faces in space to polygons in the plane, and the edges that they share.

use glam::{DVec2, DVec3};

use super::model::{Seam, Side};

/// The sides that lie along one edge, each with whether it runs against the edge's direction.
pub(crate) struct Edge(pub Vec<(Side, bool)>);

impl Edge {
    /// `None` unless just two sides meet. Faces that are wound alike run opposite ways along it.
    pub fn seam(&self) -> Option<Seam> {
        let &[(first, one_way), (second, other_way)] = &self.0[..] else { return None };
        Some(Seam { sides: [first, second], mirror: one_way == other_way })
    }
}

/// Gathers the sides that have the same two ends, in the order in which they are first met.
pub(crate) fn edges_among<End: Ord + Copy>(
    sides: impl IntoIterator<Item = (Side, [End; 2])>,
) -> Vec<Edge> {
    let keyed = sides.into_iter().map(|(side, [a, b])| ([a.min(b), a.max(b)], (side, a > b)));
    let mut keyed = Vec::from_iter(keyed);
    keyed.sort_unstable();
    let groups = keyed.chunk_by(|a, b| a.0 == b.0);
    let mut edges = Vec::from_iter(groups.map(|it| Edge(it.iter().map(|it| it.1).collect())));
    edges.sort_unstable_by_key(|edge| edge.0[0]);
    edges
}

/// Twice the area, in the direction from which the corners run anticlockwise.
pub(crate) fn normal(corners: &[DVec3]) -> DVec3 {
    corners.windows(2).map(|pair| (pair[0] - corners[0]).cross(pair[1] - corners[0])).sum()
}

/// Anticlockwise, with the first corner at the origin and the first side along +x.
///
/// It is unrolled about the first corner and not projected, so every side keeps its length even
/// where rounding has bent the face. Otherwise links would scale.
pub(crate) fn lay_flat(corners: &[DVec3]) -> Vec<DVec2> {
    let (up, spoke) = (normal(corners), |index: usize| corners[index] - corners[0]);
    let mut flat = vec![DVec2::ZERO, DVec2::X * spoke(1).length()];
    for index in 2..corners.len() {
        let (before, after) = (spoke(index - 1), spoke(index));
        let across = before.cross(after);
        let turn = DVec2::new(before.dot(after), across.length().copysign(across.dot(up)));
        flat.push(flat[index - 1].rotate(turn) / before.length_squared());
    }
    flat
}
