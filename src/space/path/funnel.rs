//! From a route of crossings to the moves of the shortest line along it.
//!
//! The route is unfolded into the walker's view and a string is pulled taut through it. Each
//! crossing is first narrowed by a tiny clearance, so that the moves pass every corner on the right
//! side when they are made.

use std::collections::VecDeque;

use glam::{DMat2, DVec2};

use super::cover::{Cover, Map, Place};
use crate::geometry::{along, orient};

/// A segment that the line must cross: its right end, then its left.
struct Hurdle {
    ends: [DVec2; 2],
    /// Where the route turns back out of the side that it came in by, it is unfolded as if it went
    /// on through a mirror just inside. This is that mirror's unit normal.
    mirror: Option<DVec2>,
}

/// A point of the line, and the number of the hurdle that it is on.
#[derive(Clone, Copy)]
struct Bend {
    at: DVec2,
    hurdle: usize,
}

/// `view` takes the start's cell to the walker's view, and `goal` is in the route's last cell.
pub(super) fn moves(
    cover: &Cover,
    (start, view): (Place, DMat2),
    route: &[u32],
    goal: DVec2,
    clearance: impl Fn(f64) -> f64,
) -> Vec<DVec2> {
    let origin = Map { matrix: view, near: start.at, far: DVec2::ZERO };
    // The clearance depends on the length, of which the way to the furthest hurdle is a measure.
    let (bare, end) = unfold(cover, origin, route, goal, 0.0);
    let nearest = |it: &Hurdle| it.ends[0].abs().min(it.ends[1].abs()).min_element();
    let clearance = clearance(bare.iter().map(nearest).fold(end.length(), f64::max));
    let (hurdles, end) = unfold(cover, origin, route, goal, clearance);
    let bends = joined(pull_taut(&hurdles, end), &hurdles, clearance);

    let (mut moves, mut unfolded) = (Vec::new(), DMat2::IDENTITY);
    let mut mirrors = hurdles.iter().zip(1..).filter(|it| it.0.mirror.is_some()).peekable();
    for &[Bend { at: mut from, .. }, to] in bends.array_windows() {
        while let Some((hurdle, _)) = mirrors.next_if(|it| it.1 <= to.hurdle) {
            let normal = hurdle.mirror.unwrap_or_default();
            let [a, b] = hurdle.ends;
            let on_mirror = if a.length_squared() < b.length_squared() { a } else { b };
            let share = (on_mirror - from).dot(normal) / (to.at - from).dot(normal);
            let touch =
                along([from, to.at], if share.is_nan() { 0.0 } else { share.clamp(0.0, 1.0) });
            moves.push(unfolded * (touch - from));
            (from, unfolded) = (touch, unfolded * reflection(normal));
        }
        moves.push(unfolded * (to.at - from));
    }
    moves.retain(|&by| by != DVec2::ZERO);
    moves
}

fn reflection(normal: DVec2) -> DMat2 {
    DMat2::from_cols(DVec2::X.reflect(normal), DVec2::Y.reflect(normal))
}

/// The hurdles and the goal, in the view.
fn unfold(
    cover: &Cover,
    mut to_view: Map,
    route: &[u32],
    goal: DVec2,
    clearance: f64,
) -> (Vec<Hurdle>, DVec2) {
    let narrowed = |[right, left]: [DVec2; 2], is_mirrored: bool| {
        let (direction, length) = (left - right).normalize_and_length();
        let step = direction * clearance.min(length / 4.0);
        if is_mirrored { [left - step, right + step] } else { [right + step, left - step] }
    };
    let (mut hurdles, mut entrance) = (Vec::with_capacity(route.len()), None);
    for &number in route {
        let crossing = &cover.crossings[number as usize];
        let ends = cover.ends(crossing.from);
        if entrance == Some(crossing.from) {
            let apex = to_view.apply(cover.apex(crossing.from));
            let ends = ends.map(|end| to_view.apply(end));
            let nearer = usize::from(ends[1].length_squared() < ends[0].length_squared());
            let normal = (ends[1] - ends[0]).normalize().perp();
            let share = (clearance / (apex - ends[nearer]).dot(normal).abs()).min(0.25);
            let inside = ends.map(|end| end + (apex - end) * share);
            let ends = narrowed(inside, to_view.matrix.determinant() > 0.0);
            hurdles.push(Hurdle { ends, mirror: Some(normal) });
            to_view.far = inside[nearer] + (to_view.far - inside[nearer]).reflect(normal);
            to_view.matrix = reflection(normal) * to_view.matrix;
        }
        let ends = crossing.span.map(|place| to_view.apply(along(ends, place)));
        let ends = narrowed(ends, to_view.matrix.determinant() < 0.0);
        hurdles.push(Hurdle { ends, mirror: None });
        if let Some(map) = cover.map(crossing) {
            let (matrix, far) = (to_view.matrix * map.matrix.inverse(), to_view.apply(map.near));
            to_view = Map { matrix, near: map.far, far };
        }
        entrance = Some(crossing.to);
    }
    (hurdles, to_view.apply(goal))
}

/// The shortest line from the origin over each hurdle in turn to `end`, by Lee and Preparata's
/// funnel. Hurdles are numbered from 1.
fn pull_taut(hurdles: &[Hurdle], end: DVec2) -> Vec<Bend> {
    let mut apex = Bend { at: DVec2::ZERO, hurdle: 0 };
    // The ways from the apex to the right end of the latest hurdle, and to its left end.
    let (mut bends, mut chains) = (vec![apex], [VecDeque::<Bend>::new(), VecDeque::new()]);
    let ends = hurdles.iter().flat_map(|hurdle| hurdle.ends).chain([end]);
    for (count, at) in ends.enumerate() {
        let (side, inward) = if count % 2 == 0 { (0, 1.0) } else { (1, -1.0) };
        while let Some(last) = chains[side].back() {
            let before = chains[side].iter().nth_back(1).unwrap_or(&apex);
            if inward * orient(before.at, last.at, at) < 0.0 {
                break;
            }
            chains[side].pop_back();
        }
        while chains[side].is_empty()
            && let Some(first) =
                chains[1 - side].pop_front_if(|it| inward * orient(apex.at, it.at, at) > 0.0)
        {
            apex = first;
            bends.push(first);
        }
        chains[side].push_back(Bend { at, hurdle: count / 2 + 1 });
    }
    bends.extend(&chains[0]);
    bends
}

/// Makes one bend of those that go round one corner, where it can stay close to the corner.
fn joined(bends: Vec<Bend>, hurdles: &[Hurdle], clearance: f64) -> Vec<Bend> {
    let mut kept: Vec<Bend> = Vec::with_capacity(bends.len());
    for (number, &bend) in bends.iter().enumerate() {
        if let ([.., before, last], Some(after)) = (&mut kept[..], bends.get(number + 1))
            && last.at.distance(bend.at) < 16.0 * clearance
            && hurdles[last.hurdle - 1..bend.hurdle].iter().all(|it| it.mirror.is_none())
        {
            let [coming, going] = [last.at - before.at, after.at - bend.at].map(DVec2::normalize);
            let (gap, turn) = (bend.at - last.at, coming.perp_dot(going));
            let [onward, back] = [gap.perp_dot(going) / turn, coming.perp_dot(gap) / turn];
            if [onward, back].iter().all(|it| (0.0..16.0 * clearance).contains(it)) {
                *last = Bend { at: last.at + coming * onward, ..bend };
                continue;
            }
        }
        kept.push(bend);
    }
    kept
}
