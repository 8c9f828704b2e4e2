//! Polygons, and which of their sides are glued.

use glam::DVec2;

use crate::geometry::{Allowance, Bounds, Fill, edges, encloses, nearest};
use crate::level::write::Value;

/// A surface, and how its level starts.
pub(crate) struct Gluing {
    pub title: String,
    /// The lines of the comment at the top of the file.
    pub comment: Vec<String>,
    /// The kinds of warning that belong to this surface.
    pub allow: Vec<&'static str>,
    pub faces: Vec<Face>,
    /// A side in none of these is a wall.
    pub seams: Vec<Seam>,
    /// A face, and a point in it.
    pub start: (usize, DVec2),
    /// No wall is nearer to the start than this.
    pub clearance: f64,
    /// The height of the picture. The player's size and speed follow from it.
    pub view: f64,
}

/// One room.
pub(crate) struct Face {
    pub name: String,
    /// Anticlockwise. Side `i` begins at corner `i`.
    pub corners: Vec<DVec2>,
    /// The names of the sides' portals.
    pub sides: Vec<String>,
    /// The room's other keys, such as `floor` and `shape`.
    pub decor: Vec<(&'static str, Value)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Side {
    pub face: usize,
    pub index: usize,
}

/// Two sides of one length. Unless it is a `mirror`, the start of each meets the end of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Seam {
    pub sides: [Side; 2],
    pub mirror: bool,
}

impl Face {
    /// Bare, with sides named `e1`, `e2` and so on.
    pub fn new(name: impl Into<String>, corners: Vec<DVec2>) -> Self {
        let sides = (1..=corners.len()).map(|number| format!("e{number}")).collect();
        Self { name: name.into(), corners, sides, decor: Vec::new() }
    }

    /// How far a point is from the nearest side.
    pub fn depth(&self, point: DVec2) -> f64 {
        let distances = edges(&self.corners).map(|side| nearest(side, point).distance(point));
        distances.fold(f64::INFINITY, f64::min)
    }

    /// A point that is well inside, even if the face is concave.
    pub fn middle(&self) -> DVec2 {
        let mean = self.corners.iter().sum::<DVec2>() / self.corners.len() as f64;
        let Bounds { min, max } = Bounds::of(self.corners.iter().copied());
        // The middles of the stretches that some level lines have inside the face.
        let mut candidates = Vec::new();
        for line in 1..16 {
            let y = min.y + (max.y - min.y) * f64::from(line) / 16.0;
            let crossed = edges(&self.corners).filter(|[a, b]| (a.y > y) != (b.y > y));
            let mut xs =
                Vec::from_iter(crossed.map(|[a, b]| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)));
            xs.sort_by(f64::total_cmp);
            let widest = xs.chunks_exact(2).max_by(|a, b| (a[1] - a[0]).total_cmp(&(b[1] - b[0])));
            candidates.extend(widest.map(|ends| DVec2::new(ends[0].midpoint(ends[1]), y)));
        }
        let deepest = candidates.into_iter().map(|point| (self.depth(point), point));
        let (most, deepest) = deepest.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, mean));
        let is_good = encloses(&self.corners, mean) && self.depth(mean) > 0.8 * most;
        if is_good { mean } else { deepest }
    }
}

/// Whether a polygon can be a face: its sides meet only at their own corners.
pub(crate) fn is_simple(corners: &[DVec2], allowance: &mut Allowance) -> bool {
    let Ok(fill) = Fill::new(corners, &[], allowance) else { return false };
    let mut sizes = fill.parts().map(|(part, _)| part.len());
    // A convex one stays whole. Any other that touches itself has too few points or triangles.
    let is_convex = sizes.len() == 1 && sizes.next() == Some(corners.len());
    let is_all_there = fill.points.len() == corners.len() && sizes.len() + 2 == corners.len();
    !fill.crosses_itself && (is_convex || is_all_there)
}
