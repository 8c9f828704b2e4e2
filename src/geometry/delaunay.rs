//! Feeds an arrangement to `spade` in an order that is quick for any level.
//!
//! Its own bulk loader sweeps outward, which takes quadratic time on long straight rows of points,
//! and levels are full of those. A shuffled order takes `n log n` whatever the points are.

use glam::DVec2;
use spade::handles::FixedDirectedEdgeHandle;
use spade::{ConstrainedDelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::{Arrangement, Bounds};

/// All of the plane that there is. Its corners are so far out that the smallest scale never shows
/// them.
pub(super) const PLANE: Bounds = {
    let corner = DVec2::splat((1u64 << 62) as f64);
    Bounds { min: DVec2::new(-corner.x, -corner.y), max: corner }
};

const LAST_ROUND: u32 = 16;

pub(super) struct Vertex {
    pub at: DVec2,
    /// Its place in the arrangement's points; the plane's corners come after those.
    pub number: u32,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        Point2::new(self.at.x, self.at.y)
    }
}

/// `None` if pieces cross after all.
pub(super) fn triangulate(
    arrangement: &Arrangement,
) -> Option<ConstrainedDelaunayTriangulation<Vertex>> {
    let count = arrangement.points.len();
    let mut cdt =
        ConstrainedDelaunayTriangulation::with_capacity(count + 4, 3 * count + 5, 2 * count + 3);
    for (at, number) in PLANE.corners().into_iter().zip(count as u32..) {
        cdt.insert(Vertex { at, number }).ok()?;
    }
    let mut keys: Vec<_> = arrangement.groups().map(|group| group[0].key()).zip(0..).collect();
    keys.sort_by_key(|&(_, number)| round(number));
    // A point comes in with its first piece. Among all the points at once, one of many long pieces
    // side by side would cross the edges of all the others, which takes quadratic time to mend.
    let mut rounds = vec![LAST_ROUND; count];
    for &(ends, number) in keys.iter().rev() {
        ends.into_iter().for_each(|end| rounds[end as usize] = round(number));
    }
    let mut order: Vec<_> =
        arrangement.points.iter().zip(0..).map(|(&at, number)| Vertex { at, number }).collect();
    sort_by_place(&mut order);
    order.sort_by_key(|vertex| rounds[vertex.number as usize]);
    let (mut order, mut keys) = (order.into_iter().peekable(), keys.into_iter().peekable());
    let mut handles = vec![None; count];
    for now in 0..=LAST_ROUND {
        while let Some(vertex) = order.next_if(|vertex| rounds[vertex.number as usize] == now) {
            let number = vertex.number as usize;
            handles[number] = Some(cdt.insert(vertex).ok()?);
        }
        while let Some(([from, to], _)) = keys.next_if(|&(_, number)| round(number) == now) {
            if cdt.try_add_constraint(handles[from as usize]?, handles[to as usize]?).is_empty() {
                return None;
            }
        }
    }
    Some(cdt)
}

/// The three sides of each triangle. Neighbours in the plane are kept near in the list, so that
/// sight touches little memory.
pub(super) fn sides_by_place(
    cdt: &ConstrainedDelaunayTriangulation<Vertex>,
) -> Vec<FixedDirectedEdgeHandle> {
    let faces: Vec<_> = cdt.fixed_inner_faces().collect();
    let middles = faces.iter().map(|&it| cdt.face(it).vertices().iter().map(|v| v.data().at).sum());
    let mut order: Vec<_> = middles.zip(0..).map(|(at, number)| Vertex { at, number }).collect();
    sort_by_place(&mut order);
    let sides = |face: &Vertex| cdt.face(faces[face.number as usize]).adjacent_edges();
    order.iter().flat_map(sides).map(|side| side.fix()).collect()
}

/// Scatters numbers over rounds, each about four times as large as the one before. Within a round
/// the order is kept, so that each insertion starts near the last.
fn round(number: u32) -> u32 {
    let mixed = (number ^ 0x5bd1_e995).wrapping_mul(0x9e37_79b1);
    LAST_ROUND - (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b).leading_zeros() / 2
}

/// Halves the points along their longer side, again and again, so that neighbours in the list are
/// mostly neighbours in the plane.
fn sort_by_place(vertices: &mut [Vertex]) {
    if vertices.len() > 4 {
        let axis = Bounds::of(vertices.iter().map(|vertex| vertex.at)).size().max_position();
        let half = vertices.len() / 2;
        vertices.select_nth_unstable_by(half, |a, b| {
            a.at[axis].total_cmp(&b.at[axis]).then(a.at[1 - axis].total_cmp(&b.at[1 - axis]))
        });
        let (low, high) = vertices.split_at_mut(half);
        sort_by_place(low);
        sort_by_place(high);
    }
}
