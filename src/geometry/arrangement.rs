//! Cuts segments that cross, touch or overlap into pieces that meet only at their ends.

use foldhash::{HashMap, HashMapExt};
use glam::{DVec2, I64Vec2};

use super::{Bounds, BoundsTree, along, crossing, orient, project, sweep};

/// Points closer than this, among coordinates up to `magnitude`, are one point: some hundreds of
/// rounding errors, so that a computed corner closes and a typed gap stays.
pub(crate) fn snap_distance(magnitude: f64) -> f64 {
    magnitude.max(1.0) * 2f64.powi(-44)
}

/// Rounding a crossing bends its pieces, which may then cross others. This many rounds settle all
/// but knots, which a coarser snap then pulls together.
const ROUNDS: usize = 12;
const COARSER_SNAPS: [f64; 4] = [1.0, 16.0, 256.0, 4096.0];

/// Boxes find the pairs of short or upright lines quickly. Those of long slanting lines overlap
/// though the lines do not, so after this many pairs for each line a sweep is the quicker.
const PAIRS_BEFORE_SWEEP: usize = 16;

/// The work that is left for a whole level, so that no file takes unbounded time or memory.
#[derive(Debug)]
pub(crate) struct Allowance {
    pub pieces: usize,
    pub comparisons: usize,
}

/// Why segments could not be arranged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tangle {
    TooManyPieces,
    TooManyComparisons,
    Knot,
}

/// A part of one segment, which runs the same way as it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub ends: [u32; 2],
    pub segment: u32,
}

impl Piece {
    /// The same for all pieces that coincide.
    pub fn key(&self) -> [u32; 2] {
        let [a, b] = self.ends;
        [a.min(b), a.max(b)]
    }
}

#[derive(Debug)]
pub(crate) struct Arrangement {
    pub points: Vec<DVec2>,
    /// Sorted by key, then by segment. A segment shorter than the snap distance has none.
    pub pieces: Vec<Piece>,
}

impl Arrangement {
    /// Where points snap together, that of the earliest segment stays where it is.
    pub fn new(segments: &[[DVec2; 2]], allowance: &mut Allowance) -> Result<Self, Tangle> {
        let magnitude =
            segments.iter().flatten().map(|p| p.abs().max_element()).fold(0.0, f64::max);
        for coarseness in COARSER_SNAPS {
            let mut pool = Pool::new(snap_distance(magnitude) * coarseness, segments.len());
            let mut pieces: Vec<_> = (segments.iter().zip(0..))
                .map(|(ends, segment)| Piece { ends: ends.map(|p| pool.add(p)), segment })
                .collect();
            for _ in 0..ROUNDS {
                pieces.retain(|piece| piece.ends[0] != piece.ends[1]);
                pieces.sort_unstable_by_key(|piece| (piece.key(), piece.segment));
                let groups: Vec<_> = pieces.chunk_by(|a, b| a.key() == b.key()).collect();
                let cuts = find_cuts(&groups, &mut pool, allowance)?;
                if cuts.is_empty() {
                    allowance.pieces =
                        allowance.pieces.checked_sub(pieces.len()).ok_or(Tangle::TooManyPieces)?;
                    return Ok(Self { points: pool.points, pieces });
                }
                pieces = make_cuts(&groups, cuts, &pool.points, allowance)?;
            }
        }
        Err(Tangle::Knot)
    }

    /// The pieces, with those that coincide together.
    pub fn groups(&self) -> impl Iterator<Item = &[Piece]> {
        self.pieces.chunk_by(|a, b| a.key() == b.key())
    }
}

/// A group of pieces, and a point at which to cut it.
type Cut = (u32, u32);

fn find_cuts(
    groups: &[&[Piece]],
    pool: &mut Pool,
    allowance: &mut Allowance,
) -> Result<Vec<Cut>, Tangle> {
    let keys: Vec<_> = groups.iter().map(|group| group[0].key()).collect();
    let bounds = |pool: &Pool, key| Bounds::of(pool.segment(key)).grown(pool.snap);
    let tree = BoundsTree::new(keys.iter().map(|&key| bounds(pool, key)));
    let (mut cuts, mut spent) = (Vec::new(), 0);
    // Two lines that are both clear do not meet.
    let (mut is_clear, mut has_swept) = (vec![false; keys.len()], false);
    for (i, &first) in keys.iter().enumerate() {
        if !has_swept && spent > PAIRS_BEFORE_SWEEP * keys.len() {
            let rest = &keys[i..];
            let segments = Vec::from_iter(rest.iter().map(|&key| pool.segment(key)));
            let suspects = sweep::suspects(&segments, |a, b| pool.meet([rest[a], rest[b]]));
            is_clear.splice(i.., suspects.into_iter().map(|is_suspect| !is_suspect));
            has_swept = true;
        }
        if is_clear[i] {
            continue;
        }
        let mut comparisons = 0;
        tree.search(bounds(pool, first), |j| {
            if j > i || is_clear[j] {
                comparisons += 1;
                cut_pair([(i as u32, first), (j as u32, keys[j])], pool, &mut cuts);
            }
        });
        spent += comparisons;
        allowance.comparisons =
            allowance.comparisons.checked_sub(comparisons).ok_or(Tangle::TooManyComparisons)?;
        if cuts.len() > 2 * allowance.pieces {
            return Err(Tangle::TooManyPieces);
        }
    }
    Ok(cuts)
}

fn cut_pair(pair: [(u32, [u32; 2]); 2], pool: &mut Pool, cuts: &mut Vec<Cut>) {
    let (before, keys) = (cuts.len(), pair.map(|(_, ends)| ends));
    for [(group, ends), (_, others)] in [pair, [pair[1], pair[0]]] {
        let touching = others.into_iter().filter(|&point| pool.lies_within(point, ends));
        cuts.extend(touching.map(|point| (group, point)));
    }
    if cuts.len() == before && pool.cross(keys) {
        let point = pool.add(meeting_point(pool.segment(keys[0]), pool.segment(keys[1])));
        let cut = pair.iter().filter(|(_, ends)| !ends.contains(&point));
        cuts.extend(cut.map(|&(group, _)| (group, point)));
    }
}

/// Measured along the shorter segment, and exactly on either one that is level or upright.
fn meeting_point(first: [DVec2; 2], second: [DVec2; 2]) -> DVec2 {
    let length = |[a, b]: [DVec2; 2]| a.distance_squared(b);
    let [short, long] =
        if length(first) < length(second) { [first, second] } else { [second, first] };
    DVec2::select(long[0].cmpeq(long[1]), long[0], along(short, crossing(short, long)))
}

fn make_cuts(
    groups: &[&[Piece]],
    mut cuts: Vec<Cut>,
    points: &[DVec2],
    allowance: &Allowance,
) -> Result<Vec<Piece>, Tangle> {
    cuts.sort_unstable();
    cuts.dedup();
    let mut cuts = cuts.into_iter().peekable();
    let (mut pieces, mut stops) = (Vec::new(), Vec::new());
    for (group, index) in groups.iter().zip(0..) {
        let [from, to] = group[0].key();
        let place =
            |stop: &u32| project([from, to].map(|i| points[i as usize]), points[*stop as usize]);
        stops.clear();
        stops.push(from);
        while let Some((_, point)) = cuts.next_if(|cut| cut.0 == index) {
            stops.push(point);
        }
        stops[1..].sort_by(|a, b| place(a).total_cmp(&place(b)));
        stops.push(to);
        for piece in *group {
            pieces.extend(stops.array_windows().map(|&[a, b]| Piece {
                ends: if piece.ends[0] == from { [a, b] } else { [b, a] },
                segment: piece.segment,
            }));
            if pieces.len() > allowance.pieces {
                return Err(Tangle::TooManyPieces);
            }
        }
    }
    Ok(pieces)
}

/// Points, no two of which are within `snap` of each other.
struct Pool {
    snap: f64,
    points: Vec<DVec2>,
    /// The last point added in each cell of a grid, and for each point the one before it.
    last_in_cell: HashMap<I64Vec2, u32>,
    earlier: Vec<Option<u32>>,
}

impl Pool {
    fn new(snap: f64, room_for: usize) -> Self {
        let last_in_cell = HashMap::with_capacity(room_for);
        Self { snap, points: Vec::new(), last_in_cell, earlier: Vec::new() }
    }

    fn add(&mut self, p: DVec2) -> u32 {
        // The triangulation takes no numbers that could underflow.
        let p = DVec2::select(p.abs().cmplt(DVec2::splat(1e-30)), DVec2::ZERO, p);
        // Rounding keeps round numbers in the middle of a cell, where one lookup is enough.
        let cell = |p: DVec2| (p / (32.0 * self.snap)).round().as_i64vec2();
        let (low, high) = (cell(p - self.snap), cell(p + self.snap));
        for x in low.x..=high.x {
            for y in low.y..=high.y {
                let last = self.last_in_cell.get(&I64Vec2::new(x, y)).copied();
                let mut in_cell = std::iter::successors(last, |&i| self.earlier[i as usize]);
                if let Some(i) = in_cell.find(|&i| self.points[i as usize].distance(p) <= self.snap)
                {
                    return i;
                }
            }
        }
        let index = self.points.len() as u32;
        self.earlier.push(self.last_in_cell.insert(cell(p), index));
        self.points.push(p);
        index
    }

    fn segment(&self, ends: [u32; 2]) -> [DVec2; 2] {
        ends.map(|i| self.points[i as usize])
    }

    /// Whether either segment cuts the other.
    fn meet(&self, [first, second]: [[u32; 2]; 2]) -> bool {
        let touches = |ends, others: [u32; 2]| others.iter().any(|&it| self.lies_within(it, ends));
        touches(first, second) || touches(second, first) || self.cross([first, second])
    }

    fn cross(&self, pair: [[u32; 2]; 2]) -> bool {
        let [first, second] = pair.map(|ends| self.segment(ends));
        let parts =
            |[a, b]: [DVec2; 2], [p, q]: [DVec2; 2]| orient(a, b, p) * orient(a, b, q) < 0.0;
        !pair[0].iter().any(|end| pair[1].contains(end))
            && parts(first, second)
            && parts(second, first)
    }

    /// Both parts of a cut must be shorter than the whole, or cutting might never end.
    fn lies_within(&self, point: u32, ends: [u32; 2]) -> bool {
        let (p, [a, b]) = (self.points[point as usize], self.segment(ends));
        let length_squared = a.distance_squared(b);
        (b - a).perp_dot(p - a).powi(2) <= self.snap * self.snap * length_squared
            && p.distance_squared(a).max(p.distance_squared(b)) < length_squared
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn long_slanting_lines_are_not_all_compared_and_are_still_cut() {
        let slant = |i| [0.0, 4096.0].map(|rise| DVec2::new(f64::from(i) + rise, rise));
        let mut segments = Vec::from_iter((0..2000).map(slant));
        // One crosses them all, and one starts on the last.
        segments.push([DVec2::new(0.0, 1.0), DVec2::new(3000.0, 1.0)]);
        segments.push([DVec2::new(2002.0, 3.0), DVec2::new(2010.0, 3.0)]);
        let mut allowance = Allowance { pieces: 10_000, comparisons: 200_000 };
        let arrangement = Arrangement::new(&segments, &mut allowance).unwrap();
        assert_eq!(arrangement.pieces.len(), 2 * 2000 + 2001 + 2);
    }
}
