//! A mesh's faces as flat, simple polygons that have area.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::model::{Corner, Mesh, Place};
use super::notes::Notes;
use crate::assets::limits;
use crate::geometry::{Allowance, Fill, orient, point_key};
use crate::surface::{is_simple, lay_flat, normal};

/// A face is flat if no corner is further off its plane than this share of its width. Files round
/// their numbers, often to six places or fewer.
const FLAT: f64 = 1e-4;
/// A face has no area if it is thinner than this share of its width, or than the least height.
const THIN: f64 = 1e-9;
const LEAST_HEIGHT: f64 = 1e-12;

/// A face, or one of its triangles. It becomes a room.
pub(super) struct Piece {
    pub name: String,
    /// The face's place in the mesh, from 0.
    pub face: usize,
    pub corners: Vec<Corner>,
}

pub(super) fn cut(mesh: &Mesh, notes: &mut Notes) -> Vec<Piece> {
    let (mut pieces, mut empty, mut splits) = (Vec::new(), Vec::new(), Splits::default());
    let (mut allowance, mut crossed) = (allowance(), Vec::new());
    for (index, face) in mesh.faces.iter().enumerate() {
        let mut corners = face.corners.clone();
        corners.dedup_by_key(|corner| mesh.place(*corner));
        if corners.len() > 1 && mesh.place(corners[0]) == mesh.place(corners[corners.len() - 1]) {
            corners.pop();
        }
        let (number, before) = (index + 1, pieces.len());
        let points = mesh.points(&corners);
        let parts = parts(&points, &mut allowance);
        if parts.len() > 1 && crosses_itself(&points, &mut allowance) {
            crossed.push(number.to_string());
        }
        for part in parts {
            let corners = Vec::from_iter(part.into_iter().map(|at| corners[at]));
            if !has_area(&mesh.points(&corners)) {
                splits.bridge(mesh, &corners);
                continue;
            }
            let name = match pieces.len() - before {
                0 => format!("f{number}"),
                earlier => format!("f{number}-{}", earlier + 1),
            };
            pieces.push(Piece { name, face: index, corners });
        }
        empty.extend((pieces.len() == before).then(|| number.to_string()));
    }
    notes.list(["left out", "face", "of no area"], &empty);
    notes.list(["cut into triangles that may overlap", "face", "whose sides cross"], &crossed);
    splits.apply(mesh, &mut pieces);
    pieces
}

pub(super) fn allowance() -> Allowance {
    Allowance { pieces: 4 * limits::SEGMENTS, comparisons: limits::COMPARISONS }
}

fn width(points: &[DVec3]) -> f64 {
    points.iter().map(|point| point.distance(points[0])).fold(0.0, f64::max)
}

fn has_area(points: &[DVec3]) -> bool {
    let width = width(points);
    normal(points).length() > width * (THIN * width).max(LEAST_HEIGHT)
}

/// The whole face if it can be a room, or else its triangles, as places among its corners.
fn parts(points: &[DVec3], allowance: &mut Allowance) -> Vec<Vec<usize>> {
    let triangles = if points.len() > 3 && has_area(points) {
        let up = normal(points).normalize();
        let most = FLAT * width(points);
        let is_flat = points.iter().all(|&point| (point - points[0]).dot(up).abs() <= most);
        // Unrolling goes round the first corner, so no other may lie there.
        if is_flat && !points[1..].contains(&points[0]) && is_simple(&lay_flat(points), allowance) {
            return vec![(0..points.len()).collect()];
        }
        triangles(&seen_from(up, points), allowance)
    } else {
        fan(points.len())
    };
    triangles.into_iter().map(Vec::from).collect()
}

fn seen_from(up: DVec3, points: &[DVec3]) -> Vec<DVec2> {
    let (x, y) = up.any_orthonormal_pair();
    points.iter().map(|&it| DVec2::new((it - points[0]).dot(x), (it - points[0]).dot(y))).collect()
}

/// As seen from in front.
fn crosses_itself(points: &[DVec3], allowance: &mut Allowance) -> bool {
    if !has_area(points) {
        // The loops of a bow tie may cancel out.
        return fan(points.len()).iter().any(|part| has_area(&part.map(|at| points[at])));
    }
    let seen = seen_from(normal(points).normalize(), points);
    Fill::new(&seen, &[], allowance).is_ok_and(|fill| fill.crosses_itself)
}

fn fan(corners: usize) -> Vec<[usize; 3]> {
    (2..corners).map(|last| [0, last - 1, last]).collect()
}

/// Of an anticlockwise polygon. The first has the polygon's first side as its own first. A fan is
/// what other programs make, so it is used unless it would reach outside the polygon.
pub(super) fn triangles(corners: &[DVec2], allowance: &mut Allowance) -> Vec<[usize; 3]> {
    let fan = fan(corners.len());
    if fan.iter().all(|&[a, b, c]| orient(corners[a], corners[b], corners[c]) > 0.0) {
        return fan;
    }
    let numbers = HashMap::<_, _>::from_iter(
        corners.iter().copied().map(point_key).zip(0..corners.len()).rev(),
    );
    let numbered = |(part, _): (&[DVec2], &[bool])| {
        let mut triangle =
            <&[DVec2; 3]>::try_from(part).ok()?.map(|it| numbers.get(&point_key(it)).copied());
        let least = (0..3).min_by_key(|&at| triangle[at])?;
        triangle.rotate_left(least);
        Some([triangle[0]?, triangle[1]?, triangle[2]?])
    };
    let fill = Fill::new(corners, &[], allowance).ok().filter(|fill| !fill.crosses_itself);
    let found = fill.and_then(|fill| fill.parts().map(numbered).collect::<Option<Vec<_>>>());
    let mut found = found.unwrap_or(fan);
    found.sort_unstable();
    found
}

/// A triangle of no area may be all that joins one long edge to two short ones. So the long one
/// gets the corner between them, and no slit opens.
#[derive(Default)]
struct Splits(HashMap<[Place; 2], Corner>);

impl Splits {
    fn key(mesh: &Mesh, ends: [Corner; 2]) -> [Place; 2] {
        let [a, b] = ends.map(|end| mesh.place(end));
        [a.min(b), a.max(b)]
    }

    fn bridge(&mut self, mesh: &Mesh, triangle: &[Corner]) {
        let points = mesh.points(triangle);
        for (a, between, b) in [(0, 1, 2), (1, 2, 0), (2, 0, 1)] {
            if (points[a] - points[between]).dot(points[b] - points[between]) < 0.0 {
                self.0.insert(Self::key(mesh, [triangle[a], triangle[b]]), triangle[between]);
            }
        }
    }

    fn apply(&self, mesh: &Mesh, pieces: &mut [Piece]) {
        let mut spare = if self.0.is_empty() { return } else { limits::PORTALS };
        for Piece { corners, .. } in pieces {
            let mut ahead = Vec::from_iter(corners.drain(1..).rev());
            ahead.insert(0, corners[0]);
            while let Some(to) = ahead.pop() {
                let from = corners[corners.len() - 1];
                let Some(&between) = self.0.get(&Self::key(mesh, [from, to])).filter(|_| spare > 0)
                else {
                    corners.push(to);
                    continue;
                };
                let [a, middle, b] = [from, between, to].map(|it| mesh.vertices[it.vertex]);
                let uv = from
                    .uv
                    .zip(to.uv)
                    .map(|it| it.0.lerp(it.1, a.distance(middle) / a.distance(b)));
                ahead.extend([to, Corner { uv, ..between }]);
                spare -= 1;
            }
            corners.pop();
        }
    }
}
