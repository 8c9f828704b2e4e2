//! From a route of crossings to the moves of the shortest line along it.
//!
//! The route is unfolded into the walker's view and a string is pulled taut through it. Each
//! crossing is first narrowed by a tiny clearance, so that the moves pass every corner on the right
//! side when they are made.

use std::collections::VecDeque;

use glam::{DMat2, DVec2};

use super::cover::{Cover, Crossing, Map, Place};
use crate::geometry::{along, orient};

/// How far a point's path keeps from a corner, as a share of its extent.
pub(super) const CLEARANCE: f64 = 1e-10;
/// The same for a body's centre at a cone point, as a share of its radius. A walk in many small
/// steps gathers more rounding.
const BODY_CLEARANCE: f64 = 1e-7;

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
    radius: f64,
) -> Vec<DVec2> {
    let origin = Map { matrix: view, near: start.at, far: DVec2::ZERO };
    let route = &without_returns(cover, route);
    let clearance = clearance(unfold(cover, origin, route, goal, 0.0), radius, cover.noise);
    let (hurdles, end) = unfold(cover, origin, route, goal, clearance);
    let bends = joined(pull_taut(&hurdles, end, clearance), &hurdles, clearance);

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

fn clearance((hurdles, end): (Vec<Hurdle>, DVec2), radius: f64, noise: f64) -> f64 {
    let (mut extent, mut narrowest) = (end.length(), f64::INFINITY);
    for Hurdle { ends: [a, b], .. } in hurdles {
        extent = extent.max(a.length_squared().min(b.length_squared()).sqrt());
        narrowest = narrowest.min(a.distance(b));
    }
    let wanted = (CLEARANCE * extent).max(BODY_CLEARANCE * radius.min(extent));
    wanted.min(1e-5 * narrowest) + 32.0 * noise + 1e-14 * extent
}

/// A way along a side may be told as crossing it at one end and crossing back at the other.
fn without_returns(cover: &Cover, route: &[u32]) -> Vec<u32> {
    let mut kept = Vec::with_capacity(route.len());
    for &number in route {
        let back = &cover.crossings[number as usize];
        let is_undone = |&mut last: &mut u32| {
            let Crossing { to, far_span: [a, b], is_two_way, .. } = cover.crossings[last as usize];
            is_two_way && to == back.from && (back.span[0]..back.span[1]).contains(&a.midpoint(b))
        };
        if kept.pop_if(is_undone).is_none() {
            kept.push(number);
        }
    }
    kept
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
    let (mut hurdles, mut entrance) = (Vec::with_capacity(route.len()), None);
    let is_part = |span: [f64; 2]| span.map(|place| place != 0.0 && place != 1.0);
    for &number in route {
        let crossing @ Crossing { from, to, span, far_span, .. } =
            &cover.crossings[number as usize];
        if entrance == Some(*from) {
            let side = SideInView::new(cover, *from, &to_view, 2.0 * clearance);
            let ends @ [a, b] = side.part([1.0, 0.0], [true; 2], clearance);
            let normal = (side.ends[1] - side.ends[0]).normalize().perp();
            let nearer = if a.length_squared() < b.length_squared() { a } else { b };
            hurdles.push(Hurdle { ends, mirror: Some(normal) });
            to_view.far = nearer + (to_view.far - nearer).reflect(normal);
            to_view.matrix = reflection(normal) * to_view.matrix;
        }
        // A line along the side would graze a corner that is midway along it. So there, the
        // crossing is also set a little way into the cell.
        let side = SideInView::new(cover, *from, &to_view, clearance);
        let mut add = |ends| hurdles.push(Hurdle { ends, mirror: None });
        if is_part(*span).contains(&true) {
            add(side.part(*span, is_part(*span), clearance));
        }
        add(side.part(*span, [false; 2], clearance));
        if let Some(map) = cover.map(crossing) {
            let (matrix, far) = (to_view.matrix * map.matrix.inverse(), to_view.apply(map.near));
            to_view = Map { matrix, near: map.far, far };
        }
        if is_part(*far_span).contains(&true) {
            let span = [far_span[0].max(far_span[1]), far_span[0].min(far_span[1])];
            add(SideInView::new(cover, *to, &to_view, clearance).part(
                span,
                is_part(span),
                clearance,
            ));
        }
        entrance = Some(*to);
    }
    (hurdles, to_view.apply(goal))
}

struct SideInView {
    ends: [DVec2; 2],
    apex: DVec2,
    /// The share of the way to the apex by which a point is set into the cell.
    inset: f64,
    is_mirrored: bool,
}

impl SideInView {
    fn new(cover: &Cover, side: u32, to_view: &Map, depth: f64) -> Self {
        let (ends, apex) =
            (cover.ends(side).map(|it| to_view.apply(it)), to_view.apply(cover.apex(side)));
        let [a, b] = ends;
        let height = orient(a, b, apex).abs() / a.distance(b);
        // In a sliver the way to the apex runs along the side, so less of it is gone.
        let inset = (depth / height.max(apex.distance(a).max(apex.distance(b)) / 256.0)).min(0.25);
        Self { ends, apex, inset, is_mirrored: to_view.matrix.determinant() < 0.0 }
    }

    /// A hurdle from one place to another, narrowed, and with the ends that are asked for set in.
    fn part(&self, span: [f64; 2], is_set_in: [bool; 2], clearance: f64) -> [DVec2; 2] {
        let [right, left] = [0, 1].map(|end| {
            let point = along(self.ends, span[end]);
            if is_set_in[end] { point + (self.apex - point) * self.inset } else { point }
        });
        let (direction, length) = (left - right).normalize_and_length();
        let step = direction * clearance.min(length / 4.0);
        if self.is_mirrored { [left - step, right + step] } else { [right + step, left - step] }
    }
}

/// The shortest line from the origin over each hurdle in turn to `end`, by Lee and Preparata's
/// funnel. Hurdles are numbered from 1.
fn pull_taut(hurdles: &[Hurdle], end: DVec2, clearance: f64) -> Vec<Bend> {
    let mut apex = Bend { at: DVec2::ZERO, hurdle: 0 };
    // The ways from the apex to the right end of the latest hurdle, and to its left end.
    let (mut bends, mut chains) = (vec![apex], [VecDeque::<Bend>::new(), VecDeque::new()]);
    let mut last_left = DVec2::ZERO;
    let ends = hurdles.iter().zip(1..).flat_map(|(&Hurdle { ends, .. }, hurdle)| {
        // Between two hurdles that are not convex together, only one diagonal lies inside.
        let is_hollow = orient(std::mem::replace(&mut last_left, ends[1]), ends[0], ends[1]) < 0.0;
        let sides = if is_hollow { [1, 0] } else { [0, 1] };
        sides.map(|side| (side, Bend { at: ends[side], hurdle }))
    });
    // From one point to another that differs only by rounding, there is no telling the direction.
    let mut latest = [DVec2::INFINITY; 2];
    let ends = ends.filter(|&(side, Bend { at, .. })| {
        let is_new = latest[side].distance(at) > clearance / 256.0;
        latest[side] = if is_new { at } else { latest[side] };
        is_new
    });
    for (side, bend) in ends.chain([(0, Bend { at: end, hurdle: hurdles.len() + 1 })]) {
        let (at, inward) = (bend.at, if side == 0 { 1.0 } else { -1.0 });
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
        chains[side].push_back(bend);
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
