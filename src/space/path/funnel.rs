//! From a route of crossings to the moves of the shortest line along it.
//!
//! The route is unfolded into the walker's view and a string is pulled taut through it. Each
//! crossing is first narrowed by a tiny clearance, so that the moves pass every corner on the right
//! side when they are made.

use std::collections::VecDeque;

use glam::{DMat2, DVec2};

use super::cover::{Cover, Crossing, Map, Place, nearer};
use super::router::Route;
use crate::geometry::{along, orient};
use crate::world::Pose;

/// How far a point's path keeps from a corner, as a share of its length.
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

/// For a walker that begins at `from`, and with `margin` times the usual clearance.
pub(super) fn moves(
    cover: &Cover,
    route: &Route,
    from: Pose,
    radius: f64,
    margin: f64,
) -> Vec<DVec2> {
    let (clearance, noise) = clearance_and_noise(cover, route, radius);
    let clearance = clearance * margin;
    let matrix = cover.view_of(route.start.cell, from);
    let origin = Map { matrix, near: route.start.at, far: DVec2::ZERO };
    let crossings = without_returns(cover, &route.crossings);
    let (hurdles, end) = unfold(cover, origin, &crossings, route.end.at, clearance);
    let bends = joined(pull_taut(&hurdles, end, noise), &hurdles, clearance);

    let (mut moves, mut unfolded) = (Vec::new(), DMat2::IDENTITY);
    let mut mirrors = hurdles.iter().zip(1..).filter(|it| it.0.mirror.is_some()).peekable();
    for &[Bend { at: mut from, .. }, to] in bends.array_windows() {
        while let Some((hurdle, _)) = mirrors.next_if(|it| it.1 <= to.hurdle) {
            let normal = hurdle.mirror.unwrap_or_default();
            let share = (nearer(hurdle.ends) - from).dot(normal) / (to.at - from).dot(normal);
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

fn clearance_and_noise(cover: &Cover, route: &Route, radius: f64) -> (f64, f64) {
    let noise_at = |Place { cell, at }| cover.noise_at(cell, at);
    let (mut narrowest, mut noise) =
        (f64::INFINITY, noise_at(route.start).max(noise_at(route.end)));
    for &number in &route.crossings {
        let crossing @ &Crossing { from, to, span, .. } = &cover.crossings[number as usize];
        let [right, left] = cover.ends(from);
        narrowest = narrowest.min(((left - right) * (span[1] - span[0])).length_squared());
        if let Some(map) = cover.map(crossing) {
            noise =
                noise.max(cover.noise_at(from / 3, map.near)).max(cover.noise_at(to / 3, map.far));
        }
    }
    let wanted = (CLEARANCE * route.length).max(BODY_CLEARANCE * radius.min(route.length));
    let noise = noise + 1e-14 * route.length;
    (wanted.min(1e-5 * narrowest.sqrt()) + 32.0 * noise, noise)
}

/// A way along a side may be told as crossing it at one end and crossing back at the other.
fn without_returns(cover: &Cover, route: &[u32]) -> Vec<u32> {
    let mut kept = Vec::with_capacity(route.len());
    for &number in route {
        let back = &cover.crossings[number as usize];
        let is_undone = |&mut last: &mut u32| cover.crossings[last as usize].is_undone_by(back);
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
    // A line along a side would graze a corner that is midway along it. So there, a crossing is
    // also set a little way into the cell.
    let depths =
        |span: [f64; 2]| span.map(|it| if it == 0.0 || it == 1.0 { 0.0 } else { clearance });
    for &number in route {
        let crossing @ &Crossing { from, to, span, far_span: [a, b], .. } =
            &cover.crossings[number as usize];
        if entrance == Some(from) {
            let side = SideInView { cover, side: from, to_view: &to_view };
            let ends = side.part([1.0, 0.0], [2.0 * clearance; 2], clearance);
            let normal = (to_view.matrix * cover.sides[from as usize].direction).normalize().perp();
            hurdles.push(Hurdle { ends, mirror: Some(normal) });
            to_view.far = nearer(ends) + (to_view.far - nearer(ends)).reflect(normal);
            to_view.matrix = reflection(normal) * to_view.matrix;
        }
        let mut add = |side, to_view: &Map, span, depths| {
            let ends = SideInView { cover, side, to_view }.part(span, depths, clearance);
            hurdles.push(Hurdle { ends, mirror: None });
        };
        if span != [0.0, 1.0] {
            add(from, &to_view, span, depths(span));
        }
        add(from, &to_view, span, [0.0; 2]);
        if let Some(map) = cover.map(crossing) {
            let (matrix, far) = (to_view.matrix * map.matrix.inverse(), to_view.apply(map.near));
            to_view = Map { matrix, near: map.far, far };
        }
        let span = [a.max(b), a.min(b)];
        if span != [1.0, 0.0] {
            add(to, &to_view, span, depths(span));
        }
        entrance = Some(to);
    }
    (hurdles, to_view.apply(goal))
}

/// A side of a cell, with the map from that cell to the view.
struct SideInView<'a> {
    cover: &'a Cover,
    side: u32,
    to_view: &'a Map,
}

impl SideInView<'_> {
    /// A hurdle from one place to another: narrowed, and with each end set so deep into the cell.
    #[inline]
    fn part(&self, span: [f64; 2], depths: [f64; 2], clearance: f64) -> [DVec2; 2] {
        let ends = self.cover.ends(self.side);
        let [right, left] = [0, 1].map(|end| {
            let point = self.to_view.apply(along(ends, span[end]));
            if depths[end] == 0.0 { point } else { self.set_in(point, depths[end]) }
        });
        let (direction, length) = (left - right).normalize_and_length();
        let step = direction * clearance.min(length / 4.0);
        match self.to_view.matrix.determinant() < 0.0 {
            true => [left - step, right + step],
            false => [right + step, left - step],
        }
    }

    fn set_in(&self, point: DVec2, depth: f64) -> DVec2 {
        let ([a, b], apex) = (self.cover.ends(self.side), self.cover.apex(self.side));
        // In a sliver the way to the apex runs along the side, so less of it is gone.
        let height = (orient(a, b, apex) / a.distance(b))
            .max(apex.distance(a).max(apex.distance(b)) / 256.0);
        point + (self.to_view.apply(apex) - point) * (depth / height).min(0.25)
    }
}

/// The shortest line from the origin over each hurdle in turn to `end`, by Lee and Preparata's
/// funnel. Hurdles are numbered from 1.
fn pull_taut(hurdles: &[Hurdle], end: DVec2, noise: f64) -> Vec<Bend> {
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
        let is_new = latest[side].distance(at) > noise;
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
