//! The triangles of a mesh that a polygon lies on.

use std::collections::HashSet;

use glam::DVec2;

use super::{Bounds, Mesh, edges, encloses, orient};

/// Those with a point of the polygon within them: a shared border is not enough. `None` if that
/// takes more tests of a triangle against a side than are left in `budget`.
pub(crate) fn overlapped(mesh: &Mesh, polygon: &[DVec2], budget: &mut usize) -> Option<Vec<u32>> {
    let bounds = Bounds::of(polygon.iter().copied());
    let mut waiting = vec![mesh.locate(polygon[0])];
    let (mut seen, mut found) = (HashSet::<u32>::from_iter(waiting.clone()), Vec::new());
    while let Some(triangle) = waiting.pop() {
        *budget = budget.checked_sub(polygon.len())?;
        let corners = mesh.corners(triangle);
        if edges(polygon).any(|side| enters(side, corners))
            || encloses(polygon, corners.iter().sum::<DVec2>() / 3.0)
        {
            found.push(triangle);
        }
        // The triangles on a box hang together by their sides, as those on a polygon may not.
        let sides = Mesh::sides(triangle).into_iter().filter(|&it| touches(mesh.ends(it), bounds));
        waiting.extend(sides.filter_map(|side| mesh.beyond(side)).filter(|&it| seen.insert(it)));
    }
    Some(found)
}

/// Whether a segment has a point within an anticlockwise triangle.
fn enters([p, q]: [DVec2; 2], corners: [DVec2; 3]) -> bool {
    edges(&corners).all(|[a, b]| orient(a, b, p) > 0.0 || orient(a, b, q) > 0.0) && {
        let sides = corners.map(|corner| orient(p, q, corner));
        sides.iter().any(|&side| side > 0.0) && sides.iter().any(|&side| side < 0.0)
    }
}

fn touches([p, q]: [DVec2; 2], bounds: Bounds) -> bool {
    Bounds::of([p, q]).meets(bounds) && {
        let sides = bounds.corners().map(|corner| orient(p, q, corner));
        sides.iter().any(|&side| side >= 0.0) && sides.iter().any(|&side| side <= 0.0)
    }
}
