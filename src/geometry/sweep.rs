//! Finds, in `n log n`, a set of segments without which no two meet.
//!
//! A line sweeps the plane, and only segments that come to lie side by side on it are compared, as
//! in Shamos and Hoey's test. Two that meet are taken out, so those that stay never change places.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::ops::Bound::{Excluded, Unbounded};

use glam::{DVec2, Vec2Swizzles};

use super::orient;

/// For each segment, whether it was taken out. `meet` must hold for any two that share a point
/// other than an end of both, and may hold where an end of one all but touches the other.
pub(super) fn suspects(segments: &[[DVec2; 2]], meet: impl Fn(usize, usize) -> bool) -> Vec<bool> {
    let mut suspects = vec![false; segments.len()];
    // An end just beside an upright segment is never on an upright line with it.
    for view in [|point| point, DVec2::yx] {
        let line = |index: usize| {
            let [a, b] = segments[index].map(view);
            Line { ends: if leftward(a, b).is_lt() { [a, b] } else { [b, a] }, index }
        };
        // At one point, segments end before others start.
        let mut events: Vec<_> = (0..segments.len()).flat_map(|i| [(i, 1), (i, 0)]).collect();
        events.sort_unstable_by(|&(i, i_end), &(j, j_end)| {
            leftward(line(i).ends[i_end], line(j).ends[j_end]).then(j_end.cmp(&i_end))
        });
        let mut swept = BTreeSet::new();
        for (index, end) in events {
            if suspects[index] {
                continue;
            }
            let line = line(index);
            match end {
                0 => swept.insert(line),
                _ => swept.remove(&line),
            };
            loop {
                let below = swept.range(..line).next_back().copied();
                let above = swept.range((Excluded(line), Unbounded)).next().copied();
                let pairs = match end == 0 && !suspects[index] {
                    true => [below.zip(Some(line)), above.zip(Some(line))],
                    false => [below.zip(above), None],
                };
                let met = pairs.into_iter().flatten().find(|(a, b)| meet(a.index, b.index));
                let Some((a, b)) = met else { break };
                for taken in [a, b] {
                    swept.remove(&taken);
                    suspects[taken.index] = true;
                }
            }
        }
    }
    suspects
}

/// The order in which points are swept.
fn leftward(a: DVec2, b: DVec2) -> Ordering {
    a.to_array().partial_cmp(&b.to_array()).unwrap_or(Ordering::Equal)
}

/// A segment on the sweeping line, ordered from the bottom up.
#[derive(Clone, Copy, PartialEq)]
struct Line {
    /// The one that is swept first comes first.
    ends: [DVec2; 2],
    index: usize,
}

impl Ord for Line {
    /// Judged where the later of the two starts.
    fn cmp(&self, other: &Self) -> Ordering {
        if leftward(self.ends[0], other.ends[0]).is_lt() {
            return other.cmp(self).reverse();
        }
        let [a, b] = other.ends;
        let side = |end| orient(a, b, self.ends[end]).partial_cmp(&0.0).unwrap_or(Ordering::Equal);
        side(0).then_with(|| side(1)).then(self.index.cmp(&other.index))
    }
}

impl PartialOrd for Line {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Eq for Line {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::nearest;
    use crate::property;

    /// On a small grid, where ends often coincide or lie on other segments.
    #[test]
    fn no_two_segments_that_are_left_meet_and_none_is_taken_for_nothing() {
        property::run(1000, |rng| {
            let (side, count) = (rng.i32(2..40), rng.usize(..40));
            let mut point =
                |reach: i32| glam::ivec2(rng.i32(0..reach), rng.i32(0..reach)).as_dvec2();
            let segment = |_| {
                let start = point(side);
                [start, start + point(9) - 4.0]
            };
            let segments = Vec::from_iter((0..count).map(segment).filter(|[a, b]| a != b));
            let meet = |i: usize, j: usize| {
                let ways = [[segments[i], segments[j]], [segments[j], segments[i]]];
                let is_on =
                    |line: [DVec2; 2], p| !line.contains(&p) && nearest(line, p).distance(p) < 1e-9;
                ways.iter().any(|&[line, [p, q]]| is_on(line, p) || is_on(line, q))
                    || ways.iter().all(|&[[a, b], [p, q]]| orient(a, b, p) * orient(a, b, q) < 0.0)
            };
            let taken = suspects(&segments, meet);
            for i in 0..segments.len() {
                let mut met = (0..segments.len()).filter(|&j| meet(i, j));
                assert!(if taken[i] { met.next().is_some() } else { met.all(|j| taken[j]) });
            }
        });
    }

    #[test]
    fn an_end_just_short_of_an_upright_segment_is_compared_with_it() {
        let segments = [[DVec2::NEG_Y, DVec2::Y], [DVec2::NEG_X, DVec2::NEG_X * 1e-15]];
        assert_eq!(suspects(&segments, |_, _| true), [true, true]);
    }
}
