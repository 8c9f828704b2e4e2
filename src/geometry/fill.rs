//! The inside of a polygon with holes, as convex parts.

use std::collections::HashMap;

use glam::DVec2;

use super::{Allowance, Arrangement, Bounds, Mesh, NONE, Tangle, area, edges, orient};

/// Convex polygons that meet along whole sides.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fill {
    corners: Vec<DVec2>,
    /// For each corner: whether the side that begins there is shared with another part.
    inner: Vec<bool>,
    /// If the parts are triangles: each distinct corner once, and every corner as a place among those.
    pub points: Vec<DVec2>,
    pub places: Vec<u32>,
    /// Every part has this many corners.
    part_size: usize,
    pub bounds: Bounds,
    /// Whether the outline crosses itself, or a hole crosses it or another hole.
    pub crosses_itself: bool,
}

impl Fill {
    /// Fills `outline` by the even-odd rule and takes the holes away. Any winding will do.
    pub fn new(
        outline: &[DVec2],
        holes: &[Vec<DVec2>],
        allowance: &mut Allowance,
    ) -> Result<Self, Tangle> {
        if holes.is_empty() && is_convex(outline) {
            return Ok(Self::convex(outline.to_vec()));
        }
        // Each segment adds its weight to the [outline, holes] winding of what is on its left.
        let (mut segments, mut weights) = (Vec::new(), Vec::new());
        for (ring, [of_outline, of_holes]) in
            std::iter::once((outline, [1, 0])).chain(holes.iter().map(|hole| (&hole[..], [0, 1])))
        {
            let sign = if area(ring) < 0.0 { -1 } else { 1 };
            segments.extend(edges(ring));
            weights.resize(segments.len(), [of_outline * sign, of_holes * sign]);
        }
        let arrangement = Arrangement::new(&segments, allowance)?;
        let (mut mesh, sides) = Mesh::new(&arrangement)?;
        let mut changes = Vec::new();
        for (group, [along, against]) in arrangement.groups().zip(sides) {
            let mut gain = [0, 0];
            for piece in group {
                let sign = if piece.ends == piece.key() { 1 } else { -1 };
                gain = [0, 1].map(|i| gain[i] + sign * weights[piece.segment as usize][i]);
            }
            for (edge, change) in [(along, gain.map(|n: i32| -n)), (against, gain)] {
                mesh.edges[edge as usize].face = changes.len() as u32;
                changes.push(change);
            }
        }

        let mut fill =
            Self { part_size: 3, bounds: Bounds::of(outline.iter().copied()), ..Self::default() };
        let outermost = (0..).zip(&mesh.edges).find(|(_, edge)| edge.right == NONE);
        let mut waiting = Vec::from_iter(outermost.map(|(number, _)| (number / 3, [0, 0])));
        let mut seen = vec![false; mesh.edges.len() / 3];
        let (mut filled, mut triangles) = (seen.clone(), Vec::new());
        while let Some((triangle, winding @ [in_outline, in_holes])) = waiting.pop() {
            if std::mem::replace(&mut seen[triangle as usize], true) {
                continue;
            }
            fill.crosses_itself |= !matches!(winding, [0, 0] | [1, 0] | [1, 1]);
            if in_outline % 2 != 0 && in_holes == 0 {
                filled[triangle as usize] = true;
                triangles.push(triangle);
            }
            for side in Mesh::sides(triangle) {
                let change = changes.get(mesh.edge(side).face as usize).unwrap_or(&[0, 0]);
                waiting.extend(
                    mesh.beyond(side).map(|next| (next, [0, 1].map(|i| winding[i] + change[i]))),
                );
            }
        }
        let mut places = HashMap::new();
        for side in triangles.into_iter().flat_map(Mesh::sides) {
            fill.places.push(
                *places.entry(mesh.corner_numbers(side / 3)[side as usize % 3]).or_insert_with(
                    || {
                        fill.points.push(mesh.ends(side)[0]);
                        fill.points.len() as u32 - 1
                    },
                ),
            );
            fill.corners.push(mesh.ends(side)[0]);
            fill.inner.push(mesh.beyond(side).is_some_and(|next| filled[next as usize]));
        }
        Ok(fill)
    }

    pub fn convex(corners: Vec<DVec2>) -> Self {
        let bounds = Bounds::of(corners.iter().copied());
        let (part_size, inner) = (corners.len(), vec![false; corners.len()]);
        Self { part_size, bounds, corners, inner, ..Self::default() }
    }

    /// The corners of each, and which of its sides are shared with another.
    #[cfg_attr(not(feature = "gpu"), expect(dead_code))]
    pub fn parts(&self) -> impl ExactSizeIterator<Item = (&[DVec2], &[bool])> {
        let size = self.part_size.max(1);
        self.corners.chunks(size).zip(self.inner.chunks(size))
    }
}

/// Turns one way at every corner, and goes round only once.
fn is_convex(corners: &[DVec2]) -> bool {
    let (count, sign) = (corners.len(), area(corners).signum());
    let corner = |i: usize| corners[i % count];
    let rises = |i: usize| corner(i + 1).y > corner(i).y;
    (0..count).all(|i| orient(corner(i), corner(i + 1), corner(i + 2)) * sign > 0.0)
        && (0..count).filter(|&i| rises(i) != rises(i + 1)).count() == 2
}
