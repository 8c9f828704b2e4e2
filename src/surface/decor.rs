//! Colours and labels for the faces of a made surface. Every floor is one colour, which shows as
//! the edges.

use glam::DVec2;

use super::model::Face;
use crate::geometry::{area, edges, to_places};
use crate::level::write::Value;

const EDGES: &str = "#2b2740";
const COLORS: [&str; 12] = [
    "#e8a83c", "#3f9fc4", "#d9605a", "#5fae68", "#8d72c9", "#e58aa6", "#38a89d", "#e07f3e",
    "#5f7fd6", "#a3b446", "#b862b0", "#a88462",
];
/// The width of an edge, as a share of how deep its face is.
const RIM: f64 = 0.035;

/// A face of one colour, with a label below its middle.
pub(super) fn tile(face: &mut Face, number: usize, label: &str) {
    plain(face, [EDGES, COLORS[number % COLORS.len()]], label);
}

pub(super) fn billiard_table(face: &mut Face) {
    plain(face, ["#d8b078", "#2f8a5b"], "table");
}

fn plain(face: &mut Face, [rim, color]: [&str; 2], label: &str) {
    let (middle, depth) = (face.middle(), face.depth(face.middle()));
    let repeat = rounded(DVec2::splat(area(&face.corners).sqrt() / 2.0), depth / 10.0).x;
    let shape = Value::table([
        ("points", points(inset(&face.corners, RIM * depth), depth)),
        ("color", color.into()),
        ("pattern", Value::table([("kind", "tiles".into()), ("size", repeat.into())])),
    ]);
    let size = depth * if label.len() > 2 { 0.4 } else { 0.6 };
    let sign = sign(label, middle - DVec2::Y * depth / 2.0, size);
    face.decor =
        vec![("floor", rim.into()), ("shape", Value::list([shape])), ("sign", Value::list([sign]))];
}

/// A slice for each side of a regular polygon. Colours and signs repeat after `pairs` sides.
/// On a map, a bare number is a corner's and a letter is an edge's, so a sign is neither.
pub(super) fn pie(face: &mut Face, pairs: usize) {
    let (middle, depth) = (face.middle(), face.depth(face.middle()));
    let (mut shapes, mut signs) = (Vec::new(), Vec::new());
    for ([a, b], pair) in edges(&inset(&face.corners, RIM * depth)).zip((0..pairs).cycle()) {
        let slice = ("points", points(vec![middle, a, b], depth));
        shapes.push(Value::table([slice, ("color", COLORS[pair % COLORS.len()].into())]));
        let size = 0.18 * depth.min(a.distance(b));
        signs.push(sign(&format!("side {}", pair + 1), middle.lerp(a.midpoint(b), 0.72), size));
    }
    face.decor =
        vec![("floor", EDGES.into()), ("shape", Value::List(shapes)), ("sign", Value::List(signs))];
}

fn sign(text: &str, at: DVec2, size: f64) -> Value {
    let [at, size] = [at, DVec2::splat(size)].map(|it| rounded(it, size / 20.0));
    Value::table([("text", text.into()), ("at", at.into()), ("size", size.x.into())])
}

fn points(points: Vec<DVec2>, depth: f64) -> Value {
    Value::list(points.into_iter().map(|point| rounded(point, depth / 200.0)))
}

/// An anticlockwise polygon with each side moved in.
fn inset(corners: &[DVec2], by: f64) -> Vec<DVec2> {
    let inward = Vec::from_iter(edges(corners).map(|[a, b]| (b - a).perp().normalize()));
    let before = inward.last().into_iter().chain(&inward);
    let steps = before.zip(&inward).map(|(&a, &b)| (a + b) / (1.0 + a.dot(b)).max(0.005));
    corners.iter().zip(steps).map(|(&corner, step)| corner + step * by).collect()
}

/// With no more decimal places than it takes to be right within `error`.
pub(super) fn rounded(point: DVec2, error: f64) -> DVec2 {
    let places = (-error.log10()).ceil().clamp(0.0, 30.0) as usize;
    point.map(|number| to_places(number, places))
}
