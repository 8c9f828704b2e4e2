//! A constrained Delaunay triangulation of the whole plane, laid out for walking across.

use glam::{DMat2, DVec2, UVec2};
use spade::Triangulation;

use super::Arrangement;
use super::Bounds;
use super::Tangle;
use super::delaunay::{PLANE, sides_by_place, triangulate};
use super::{orient, scales};

/// In place of an index.
pub(crate) const NONE: u32 = u32::MAX;

/// How far a point at `p` is kept from an edge, so that rounding never changes its side.
pub(crate) fn hair(p: DVec2) -> f64 {
    p.abs().max_element().max(1.0) * 2f64.powi(-47)
}

/// The most that a hair at `p` measures in a frame.
pub(crate) fn hair_under(frame: DMat2, p: DVec2) -> f64 {
    hair(p) * scales(frame)[1]
}

/// Whether a vertex is a corner of the whole plane.
pub(crate) fn is_at_infinity(vertex: DVec2) -> bool {
    vertex.abs().max_element() > 1e15
}

/// A side of a triangle, as seen from inside it. It runs anticlockwise round the triangle, and so
/// from right to left for someone who faces it. Triangle `t` has sides `3t`, `3t + 1` and `3t + 2`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HalfEdge {
    /// The far corner of the triangle beyond.
    pub apex: DVec2,
    /// The far side of the triangle beyond that is on the right, or `NONE` at the edge of the plane.
    pub right: u32,
    /// What the mesh's owner has put on this side, or `NONE`.
    pub face: u32,
    /// The owner's number for a plain wall on this side, or `NONE`. It saves looking the face up.
    pub wall: u32,
    from: u32,
}

impl HalfEdge {
    /// The other far side of the triangle beyond, or `NONE` likewise.
    pub fn left(&self) -> u32 {
        if self.right == NONE { NONE } else { next_side(self.right) }
    }
}

#[cfg(target_arch = "x86_64")]
fn prefetch(edge: &HalfEdge) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 processor has SSE, and the instruction is only a hint.
    unsafe { _mm_prefetch(std::ptr::from_ref(edge).cast(), _MM_HINT_T0) }
}

#[cfg(not(target_arch = "x86_64"))]
fn prefetch(_: &HalfEdge) {}

/// The side that follows, anticlockwise round the same triangle.
pub(crate) fn next_side(side: u32) -> u32 {
    if side % 3 == 2 { side - 2 } else { side + 1 }
}

/// The blocks of half-edges that were lately asked for by [`Mesh::prefetch`].
#[derive(Default)]
pub(crate) struct Fetched([[u32; 32]; 2]);

#[derive(Debug)]
pub(crate) struct Mesh {
    points: Vec<DVec2>,
    pub edges: Vec<HalfEdge>,
    hints: Hints,
}

impl Mesh {
    /// Also gives, for each of the arrangement's groups, the half-edge that runs along its key and
    /// the one that runs against it.
    pub fn new(arrangement: &Arrangement) -> Result<(Self, Vec<[u32; 2]>), Tangle> {
        let cdt = triangulate(arrangement).ok_or(Tangle::Knot)?;
        let sides = sides_by_place(&cdt);
        let mut numbers = vec![NONE; cdt.num_directed_edges()];
        sides.iter().zip(0..).for_each(|(side, number)| numbers[side.index()] = number);
        let mut constraints = Vec::with_capacity(cdt.num_constraints());
        let joint = |side| {
            let side = cdt.directed_edge(side);
            let (beyond, from, to) =
                (side.rev(), side.from().data().number, side.to().data().number);
            if from < to && side.is_constraint_edge() {
                constraints.push(([from, to], [numbers[side.index()], numbers[beyond.index()]]));
            }
            [from, numbers[beyond.next().index()], beyond.next().to().data().number]
        };
        let joints: Vec<_> = sides.into_iter().map(joint).collect();
        // The half-edges are as large as the triangulation, so the two are never held at once.
        drop((cdt, numbers));
        constraints.sort_unstable();
        let keys = arrangement.groups().map(|group| group[0].key());
        if !constraints.iter().map(|constraint| constraint.0).eq(keys) {
            return Err(Tangle::Knot);
        }
        let points: Vec<_> = arrangement.points.iter().copied().chain(PLANE.corners()).collect();
        let edge = |[from, right, apex]: [u32; 3]| HalfEdge {
            apex: points[apex as usize],
            right,
            face: NONE,
            wall: NONE,
            from,
        };
        let edges = joints.into_iter().map(edge).collect();
        let mut mesh = Self { points, edges, hints: Hints::default() };
        mesh.hints = Hints::new(&mesh, &arrangement.points);
        Ok((mesh, constraints.into_iter().map(|constraint| constraint.1).collect()))
    }

    pub fn sides(triangle: u32) -> [u32; 3] {
        [3 * triangle, 3 * triangle + 1, 3 * triangle + 2]
    }

    pub fn edge(&self, edge: u32) -> &HalfEdge {
        &self.edges[edge as usize]
    }

    /// Asks the processor for the half-edges round this one. Drawing a frame empties its caches,
    /// and a walk that waits for one triangle after another then takes several times as long.
    #[inline]
    pub fn prefetch(&self, edge: u32, fetched: &mut Fetched) {
        const BLOCK: u32 = 64;
        let block = edge / BLOCK;
        let recent = &mut fetched.0.as_flattened_mut()[block as usize % 64];
        if std::mem::replace(recent, block + 1) != block + 1 {
            let edges = self.edges[(block * BLOCK) as usize..].iter().take(BLOCK as usize);
            // Two fill a cache line.
            edges.step_by(2).for_each(prefetch);
        }
    }

    /// The right end, then the left.
    pub fn ends(&self, edge: u32) -> [DVec2; 2] {
        [edge, next_side(edge)].map(|edge| self.points[self.edge(edge).from as usize])
    }

    pub fn corners(&self, triangle: u32) -> [DVec2; 3] {
        self.corner_numbers(triangle).map(|corner| self.points[corner as usize])
    }

    /// Places in the arrangement's points; the mesh's own four corners come after those.
    pub fn corner_numbers(&self, triangle: u32) -> [u32; 3] {
        Self::sides(triangle).map(|side| self.edge(side).from)
    }

    /// The triangle across an edge.
    pub fn beyond(&self, edge: u32) -> Option<u32> {
        let side = self.edge(edge).right;
        (side != NONE).then_some(side / 3)
    }

    /// A triangle that holds `p`, perhaps on its border.
    pub fn locate(&self, p: DVec2) -> u32 {
        self.walk_to(p, self.hints.near(p), usize::MAX)
    }

    /// The triangles that hold `p` or are within a hair of it.
    #[cfg(feature = "app")]
    pub fn touching(&self, p: DVec2) -> Vec<u32> {
        let (mut found, mut waiting) = (std::collections::BTreeSet::new(), vec![self.locate(p)]);
        let is_near = |&side: &u32| {
            let [from, to] = self.ends(side);
            orient(from, to, p).abs() <= hair(p) * from.distance(to)
                && (p - from).dot(to - from).min((p - to).dot(from - to))
                    >= -hair(p) * from.distance(to)
        };
        while let Some(triangle) = waiting.pop() {
            if found.insert(triangle) {
                let sides = Self::sides(triangle).into_iter().filter(is_near);
                waiting.extend(sides.filter_map(|side| self.beyond(side)));
            }
        }
        found.into_iter().collect()
    }

    fn walk_to(&self, p: DVec2, mut triangle: u32, most_steps: usize) -> u32 {
        // With a fixed order of sides, a walk among constraints could go round for ever.
        let mut shuffle = 1u32;
        for _ in 0..most_steps {
            shuffle = shuffle.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let corners = self.corners(triangle);
            let way_out = (0..3).map(|i| (i + (shuffle >> 16)) % 3).find_map(|i| {
                let outside = orient(corners[i as usize], corners[(i as usize + 1) % 3], p) < 0.0;
                if outside { self.beyond(3 * triangle + i) } else { None }
            });
            match way_out {
                Some(next) => triangle = next,
                None => break,
            }
        }
        triangle
    }

    /// Whether `p` is inside a triangle and at least `margin` from its sides.
    pub fn holds(&self, triangle: u32, p: DVec2, margin: f64) -> bool {
        let [a, b, c] = self.corners(triangle);
        [[a, b], [b, c], [c, a]].into_iter().all(|[from, to]| {
            let twice_area = orient(from, to, p);
            twice_area > 0.0
                && twice_area * twice_area >= margin * margin * from.distance_squared(to)
        })
    }

    /// `p` if it is well inside the triangle; else the point a hair inside that is nearest to it.
    pub fn inside(&self, triangle: u32, p: DVec2) -> DVec2 {
        let hair = hair(p);
        let clear = |q| self.holds(triangle, q, hair / 2.0);
        if clear(p) {
            return p;
        }
        let [a, b, c] = self.corners(triangle);
        let mut pushed = p;
        for [from, to] in [[a, b], [b, c], [c, a]] {
            let length = from.distance(to);
            let shortfall = hair - orient(from, to, pushed) / length;
            pushed += (to - from).perp() * (shortfall.max(0.0) / length);
        }
        if clear(pushed) {
            return pushed;
        }
        // In a sharp corner one push undoes another, so head for the triangle's incentre.
        let weights = [b.distance(c), c.distance(a), a.distance(b)];
        let inward = ((a - p) * weights[0] + (b - p) * weights[1] + (c - p) * weights[2])
            / weights.iter().sum::<f64>();
        let shares = std::iter::successors(Some(hair / inward.length()), |share| Some(share * 2.0));
        let mut tries = shares.take_while(|&share| share < 1.0).map(|share| p + inward * share);
        tries.find(|&q| clear(q)).unwrap_or(p + inward)
    }

    /// `p`, moved inside the triangle only if it is within a hair of a face. Other edges stand for
    /// nothing, so a point may lie on them.
    pub fn off_faces(&self, triangle: u32, p: DVec2) -> DVec2 {
        let margin = hair(p);
        let near_corner =
            self.corners(triangle).iter().any(|corner| corner.distance(p) < 1e3 * margin);
        let near_face = Self::sides(triangle).into_iter().any(|side| {
            let [from, to] = self.ends(side);
            let bare = self.edge(side).face == NONE && self.beyond(side).is_some();
            // Just beyond a bare edge there may be a sliver, and a face.
            let apex = self.edge(side).apex;
            let reach = margin * from.distance(to);
            orient(from, to, p) < reach && (!bare || orient(to, from, apex) < 1e3 * reach)
        });
        if near_corner || near_face { self.inside(triangle, p) } else { p }
    }
}

/// For each cell of a grid over the mesh's points, a triangle in or near it.
#[derive(Debug, Default)]
struct Hints {
    origin: DVec2,
    cell: DVec2,
    /// Columns and rows.
    cells: UVec2,
    triangles: Vec<u32>,
}

impl Hints {
    fn new(mesh: &Mesh, points: &[DVec2]) -> Self {
        let (count, bounds) = ((points.len() as u32).max(1), Bounds::of(points.iter().copied()));
        // The cells are about square, or a walk along a corridor would cross many triangles in each.
        let size = bounds.size().max(DVec2::splat(1e-9));
        let columns = ((f64::from(count) * size.x / size.y).sqrt() as u32).clamp(1, count);
        let cells = UVec2::new(columns, count / columns);
        let (cell, triangles) =
            (size / cells.as_dvec2(), vec![NONE; cells.element_product() as usize]);
        let mut hints = Self { origin: bounds.min, cell, cells, triangles };
        for (edge, number) in mesh.edges.iter().zip(0..) {
            if let Some(&corner) = points.get(edge.from as usize) {
                let index = hints.index(corner);
                hints.triangles[index] = number / 3;
            }
        }
        let mut last = 0;
        for (hint, index) in hints.triangles.iter_mut().zip(0..) {
            let middle =
                bounds.min + (UVec2::new(index % columns, index / columns).as_dvec2() + 0.5) * cell;
            let start = if *hint == NONE { last } else { *hint };
            last = if points.is_empty() { 0 } else { mesh.walk_to(middle, start, 32) };
            *hint = last;
        }
        hints
    }

    fn index(&self, p: DVec2) -> usize {
        let cell = ((p - self.origin) / self.cell).as_uvec2().min(self.cells - 1);
        (cell.y * self.cells.x + cell.x) as usize
    }

    fn near(&self, p: DVec2) -> u32 {
        self.triangles[self.index(p)]
    }
}
