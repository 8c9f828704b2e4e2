//! Where to stand on a mesh, and how much of it to show.

use std::collections::HashSet;

use glam::{DVec2, DVec3};

use super::model::Mesh;
use super::pieces::Piece;
use super::seams::ends;
use crate::geometry::area;
use crate::surface::{Face, Seam, Side, normal};

/// So many faces, from the largest down, are tried for room round the start.
const TRIED: usize = 32;
/// Every vertex in view splits the picture behind it, so a fine mesh is seen from nearer.
const MOST_FACES_HIGH: f64 = 24.0;
const LEAST_FACES_HIGH: f64 = 2.5;

pub(super) struct Start {
    pub place: (usize, DVec2),
    pub clearance: f64,
    pub view: f64,
    /// How many parts the mesh is in.
    pub parts: usize,
}

pub(super) fn choose(mesh: &Mesh, pieces: &[Piece], faces: &[Face], seams: &[Seam]) -> Start {
    let areas = Vec::from_iter(faces.iter().map(|face| area(&face.corners)));
    let size = |part: &[usize]| part.iter().map(|&face| areas[face]).sum::<f64>();
    let mut parts = parts(faces.len(), seams);
    parts.sort_by(|a, b| size(b).total_cmp(&size(a)));
    let mut largest = parts[0].clone();
    largest.sort_by(|&a, &b| areas[b].total_cmp(&areas[a]).then(a.cmp(&b)));
    // The mean area of the face under a random point, so that fine details do not count.
    let whole = size(&largest);
    let typical = largest.iter().map(|&face| areas[face].powi(2)).sum::<f64>() / whole;
    let view = (0.4 * whole.sqrt())
        .clamp(LEAST_FACES_HIGH * typical.sqrt(), MOST_FACES_HIGH * typical.sqrt());

    let glued = HashSet::<Side>::from_iter(seams.iter().flat_map(|seam| seam.sides));
    let sides =
        |&face: &usize| (0..faces[face].corners.len()).map(move |index| Side { face, index });
    let walls = largest.iter().flat_map(sides).filter(|side| !glued.contains(side));
    let walls =
        Vec::from_iter(walls.map(|it| ends(pieces, it).map(|end| mesh.vertices[end.vertex])));
    let tried = largest.iter().step_by(if walls.is_empty() {
        usize::MAX
    } else {
        largest.len().div_ceil(TRIED)
    });
    let starts = tried.map(|&face| {
        let middle = faces[face].middle();
        // No way over the surface is shorter than the line through space.
        let point = in_space(&mesh.points(&pieces[face].corners), middle);
        let clear = walls.iter().map(|&wall| distance(wall, point)).fold(f64::INFINITY, f64::min);
        (clear.max(faces[face].depth(middle)), (face, middle))
    });
    let best = starts.reduce(|best, next| if next.0 > best.0 { next } else { best });
    let (clearance, place) = best.unwrap_or_default();
    Start { place, clearance, view, parts: parts.len() }
}

/// The faces of each connected part.
fn parts(faces: usize, seams: &[Seam]) -> Vec<Vec<usize>> {
    let mut neighbours = vec![Vec::new(); faces];
    for Seam { sides: [a, b], .. } in seams {
        neighbours[a.face].push(b.face);
        neighbours[b.face].push(a.face);
    }
    let (mut parts, mut seen) = (Vec::new(), vec![false; faces]);
    for first in 0..faces {
        let (mut part, mut waiting) = (Vec::new(), vec![first]);
        while let Some(face) = waiting.pop() {
            if !std::mem::replace(&mut seen[face], true) {
                part.push(face);
                waiting.extend(&neighbours[face]);
            }
        }
        parts.extend((!part.is_empty()).then_some(part));
    }
    parts
}

fn in_space(corners: &[DVec3], point: DVec2) -> DVec3 {
    let along = (corners[1] - corners[0]).normalize();
    corners[0] + along * point.x + normal(corners).normalize().cross(along) * point.y
}

fn distance([a, b]: [DVec3; 2], point: DVec3) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}
