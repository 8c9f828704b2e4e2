//! The surfaces that `unflat new surface` makes.

use std::f64::consts::{GOLDEN_RATIO, TAU};

use glam::{DVec2, DVec3};

use super::decor;
use super::model::{Face, Gluing, Seam, Side, is_simple};
use super::permutation::Permutation;
use super::polyhedron::{Edge, edges_among};
use crate::assets::limits;
use crate::geometry::{Allowance, area};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Solid {
    Tetrahedron,
    Octahedron,
    Dodecahedron,
    Icosahedron,
}

impl Solid {
    /// Its corners, and the directions of its faces, which are the corners of its dual.
    fn corners_and_faces(self) -> [Vec<DVec3>; 2] {
        let cube = || family(DVec3::ONE);
        let half_cube =
            |sign| cube().into_iter().filter(|it| it.element_product() == sign).collect();
        let twelve = || family(DVec3::new(0.0, 1.0, GOLDEN_RATIO));
        let twenty =
            || [cube(), family(DVec3::new(0.0, GOLDEN_RATIO, GOLDEN_RATIO - 1.0))].concat();
        match self {
            Self::Tetrahedron => [half_cube(1.0), half_cube(-1.0)],
            Self::Octahedron => [family(DVec3::X), cube()],
            Self::Dodecahedron => [twenty(), twelve()],
            Self::Icosahedron => [twelve(), twenty()],
        }
    }
}

/// The points that come of one by changing signs and by shifting its coordinates round.
fn family(DVec3 { x, y, z }: DVec3) -> Vec<DVec3> {
    let mut points = Vec::new();
    for point in [[x, y, z], [y, z, x], [z, x, y]].map(DVec3::from) {
        for bits in 0..8 {
            let signs = DVec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { 1.0 } else { -1.0 }));
            points.extend((!points.contains(&(point * signs))).then_some(point * signs));
        }
    }
    points
}

pub(crate) fn platonic(solid: Solid, edge: f64) -> Gluing {
    let [points, directions] = solid.corners_and_faces();
    let mut faces = Vec::new();
    for (up, number) in directions.into_iter().zip(1..) {
        let top = points.iter().map(|point| point.dot(up)).fold(0.0, f64::max);
        let mut ring =
            Vec::from_iter((0..points.len()).filter(|&at| points[at].dot(up) > top - 1e-9));
        let (x, y) = up.normalize().any_orthonormal_pair();
        let bearing = |at: usize| points[at].dot(y).atan2(points[at].dot(x));
        ring.sort_by(|&a, &b| bearing(a).total_cmp(&bearing(b)));
        let mut face = Face::new(format!("face-{number}"), regular(ring.len(), edge));
        decor::tile(&mut face, number - 1, &number.to_string());
        faces.push((face, ring));
    }
    let title = format!("{solid:?}");
    let about = format!("A regular {} whose edges are {edge} long.", title.to_lowercase());
    polyhedron(title, about, faces)
}

/// `size` is the width, the depth and the height. Each face is as it is seen from outside.
pub(crate) fn cuboid(size: DVec3) -> Gluing {
    // The bits of a corner's number say whether it is at the right, the back and the top.
    const FACES: [(&str, [usize; 4]); 6] = [
        ("front", [0, 1, 5, 4]),
        ("right", [1, 3, 7, 5]),
        ("back", [3, 2, 6, 7]),
        ("left", [2, 0, 4, 6]),
        ("top", [4, 5, 7, 6]),
        ("bottom", [2, 3, 1, 0]),
    ];
    let point = |bits: usize| size * DVec3::from([1, 2, 4].map(|bit| f64::from(bits & bit != 0)));
    let faces = FACES.into_iter().enumerate().map(|(number, (name, ring))| {
        let far =
            DVec2::from([1, 3].map(|at| (point(ring[at]) - point(ring[0])).abs().max_element()));
        let mut face = Face::new(name, rectangle(far));
        decor::tile(&mut face, number, name);
        (face, ring.into())
    });
    let DVec3 { x, y, z } = size;
    let title = if x == y && y == z { "Cube".into() } else { format!("Box of {x} × {y} × {z}") };
    let about = format!("The surface of a box that is {x} wide, {y} deep and {z} high.");
    polyhedron(title, about, faces.collect())
}

/// Each face comes with the numbers of its corners. A portal is named for where it leads.
fn polyhedron(title: String, about: String, faces: Vec<(Face, Vec<usize>)>) -> Gluing {
    let (mut faces, rings): (Vec<_>, Vec<_>) = faces.into_iter().unzip();
    let sides = rings.iter().enumerate().flat_map(|(face, ring)| {
        let ends = move |index: usize| [ring[index], ring[(index + 1) % ring.len()]];
        (0..ring.len()).map(move |index| (Side { face, index }, ends(index)))
    });
    let seams = Vec::from_iter(edges_among(sides).iter().filter_map(Edge::seam));
    for [near, far] in seams.iter().flat_map(|&Seam { sides: [a, b], .. }| [[a, b], [b, a]]) {
        faces[near.face].sides[near.index] = format!("to-{}", faces[far.face].name);
    }
    closed(title, about, faces, seams)
}

/// An odd polygon has no opposite sides, so it is glued to a second one, half turned.
pub(crate) fn polygon(sides: usize, edge: f64) -> Gluing {
    let (corners, is_even) = (regular(sides, edge), sides.is_multiple_of(2));
    let (mut faces, pairs, title, about) = if is_even {
        let about = format!("A regular {sides}-gon with each side glued to the opposite one.");
        (vec![Face::new("polygon", corners)], sides / 2, format!("Regular {sides}-gon"), about)
    } else {
        let turned = Face::new("turned", corners.iter().map(|&corner| -corner).collect());
        let about = format!("Two regular {sides}-gons with their parallel sides glued.");
        (vec![Face::new("upright", corners), turned], sides, format!("Double {sides}-gon"), about)
    };
    for face in &mut faces {
        let name =
            |index| format!("side-{}{}", index % pairs + 1, ["", "-opposite"][index / pairs]);
        face.sides = (0..sides).map(name).collect();
        decor::pie(face, pairs);
    }
    let seams = (0..pairs).map(|index| {
        let far =
            if is_even { Side { face: 0, index: index + pairs } } else { Side { face: 1, index } };
        Seam { sides: [Side { face: 0, index }, far], mirror: false }
    });
    closed(title, about, faces, seams.collect())
}

/// Unit squares. `right` says which lies to the right of each, and `up` which above it.
pub(crate) fn squares(right: &Permutation, up: &Permutation) -> Result<Gluing, String> {
    let count = right.len().max(up.len()).max(1);
    let (mut is_joined, mut waiting) = (vec![false; count], vec![0]);
    while let Some(square) = waiting.pop() {
        if !std::mem::replace(&mut is_joined[square], true) {
            waiting.extend([right.of(square), up.of(square)]);
        }
    }
    if let Some(apart) = is_joined.iter().position(|is_joined| !is_joined) {
        return Err(format!(
            "{right} and {up} never lead from square 1 to square {}, so they make more than one surface",
            apart + 1
        ));
    }
    let faces = (0..count).map(|square| {
        let mut face = Face::new(format!("square-{}", square + 1), rectangle(DVec2::ONE));
        face.sides = ["south", "east", "north", "west"].map(String::from).into();
        decor::tile(&mut face, square, &(square + 1).to_string());
        face
    });
    let seams = (0..count).flat_map(|face| {
        [(1, right.of(face), 3), (2, up.of(face), 0)].map(|(index, far, opposite)| Seam {
            sides: [Side { face, index }, Side { face: far, index: opposite }],
            mirror: false,
        })
    });
    let about = format!("Unit squares, glued by {right} to the right and by {up} upward.");
    Ok(closed("Square-tiled surface".into(), about, faces.collect(), seams.collect()))
}

/// Each side is a mirror, so a straight line is the path of a ball.
pub(crate) fn billiard(corners: &[DVec2]) -> Result<Gluing, String> {
    let mut corners = corners.to_vec();
    corners.dedup();
    if corners.len() > 1 && corners.first() == corners.last() {
        corners.pop();
    }
    if corners.len() < 3 {
        return Err("a table needs three corners or more".into());
    }
    let mut allowance = Allowance { pieces: limits::SEGMENTS, comparisons: limits::COMPARISONS };
    if !is_simple(&corners, &mut allowance) {
        return Err("the table's sides cross or touch; give its corners in order round it".into());
    }
    if area(&corners) < 0.0 {
        corners[1..].reverse();
    }
    let mut face = Face::new("table", corners);
    face.sides = (1..=face.corners.len()).map(|number| format!("side-{number}")).collect();
    decor::billiard_table(&mut face);
    let mirror = |index| Seam { sides: [Side { face: 0, index }; 2], mirror: true };
    let seams = (0..face.corners.len()).map(mirror).collect();
    let about =
        "A billiard table. Each side is a mirror, so a straight line is the path of a ball.";
    Ok(closed("Billiard table".into(), about.into(), vec![face], seams))
}

/// A surface with no wall, which starts in the middle of its first face.
fn closed(title: String, about: String, faces: Vec<Face>, seams: Vec<Seam>) -> Gluing {
    let largest = faces.iter().map(|face| area(&face.corners)).fold(0.0, f64::max);
    let start = (0, decor::rounded(faces[0].middle(), largest.sqrt() * 1e-6));
    let sides = "Each room's portals run anticlockwise, so their left sides face its inside.";
    let (comment, allow) = (vec![about, sides.into()], vec!["cone-point"]);
    let view = 2.8 * largest.sqrt();
    Gluing { title, comment, allow, faces, seams, start, clearance: f64::INFINITY, view }
}

fn rectangle(far: DVec2) -> Vec<DVec2> {
    vec![DVec2::ZERO, far.with_y(0.0), far, far.with_x(0.0)]
}

/// It stands on its first side, which starts at the origin.
fn regular(sides: usize, edge: f64) -> Vec<DVec2> {
    let steps = (0..sides).map(|side| DVec2::from_angle(TAU * side as f64 / sides as f64) * edge);
    let corners = steps.scan(DVec2::ZERO, |at, step| Some(std::mem::replace(at, *at + step)));
    // The last digit is rounding, and would turn 0.5 into 0.5000000000000002.
    corners.map(|corner| decor::rounded(corner, edge * 1e-14)).collect()
}
