//! The penumbrae of a lamp that is a disc.
//!
//! From a point, number the lines toward the disc from -1 to 1 across its width. Whether a line gets
//! there changes only where it grazes a corner. So the share that the point sees is what line 0 says,
//! plus or minus `(1 - |t|) / 2` for each corner at which line `t` changes. The points that have such
//! a term for one corner are those that the corner sees, straight away from the disc: sight again.
//!
//! Each corner is looked at from a hair to its left and to its right, with opposite signs. That
//! needs no list of cases: a wall's end leaves one side, and a portal's end gives two routes.
//!
//! Everything here is in the lamp's own frame, with its middle as the origin.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use glam::{DMat2, DVec2, I64Vec2};

use super::patches::{Fin, Patches};
use crate::geometry::{nearest, scales};
use crate::level::Glow;
use crate::space::sight::{End, Query, Sight, Tiling, View};
use crate::world::{Pose, Purpose, Ray, Stop, World};

/// Lengths, as shares of the radius. The middle is moved this far, so that round numbers do not put
/// it in line with a wall, or with a corner and the eye.
const NUDGE: DVec2 = DVec2::new(0.737e-2, 0.419e-2);
/// How far beside a corner it is looked from, unless its coordinates are too large to tell that.
const HAIR: f64 = 1e-8;
const LEAST_STEP: f64 = 1e-11;
/// How near something must be to count as at a corner, and how close two lines to count as one.
const SAME_LINE: f64 = 1e-6;
const AT_CORNER: f64 = 1e-2;
/// The most of its distance from a wall or corner that a disc's radius takes up.
const CLEARANCE: f64 = 0.98;

/// A range of lines, numbered across the disc.
type Span = [f64; 2];

#[derive(Clone, Copy)]
struct Corner {
    at: DVec2,
    hair: f64,
    /// A place a hair before it that the light reaches, and where that appears.
    approach: (Pose, DVec2),
}

/// Keeps its memory from one lamp to the next.
#[derive(Default)]
pub(super) struct Penumbrae {
    sight: Sight,
    tiling: Tiling,
    /// The copies of rooms that the disc lies in.
    homes: Vec<View>,
    corners: Vec<Corner>,
    /// Nearest first: the bits of a distance, which sort as it does, and a place among `corners`.
    waiting: BinaryHeap<Reverse<(u64, usize)>>,
    /// The room and the rounded place of each eye that was used.
    used: HashSet<(usize, [I64Vec2; 2])>,
    spans: Vec<Span>,
}

struct Lamp<'a> {
    world: &'a World,
    /// Its budget is what is left.
    query: Query<'a>,
    glow: Glow,
    on_look: &'a mut dyn FnMut(&Sight),
}

impl Lamp<'_> {
    fn go(&self, from: Pose, by: DVec2) -> Option<Pose> {
        let ray = Ray::new(from, by, Purpose::Opaque, self.query.doors, 64);
        Some(self.world.follow(ray, |_| {}))
            .filter(|trip| trip.stop == Stop::Arrived)
            .map(|t| t.pose)
    }

    fn look(&mut self, sight: &mut Sight, from: (Pose, Purpose), range: f64, cone: [DVec2; 2]) {
        let (eye, purpose, range) = (from.0, from.1, DVec2::splat(range));
        sight.unfold_within(self.world, Query { eye, purpose, range, ..self.query }, Some(cone));
        (self.on_look)(sight);
        self.query.budget = self.query.budget.saturating_sub(sight.wedges.len() + 1);
    }

    /// Whether lines that pass a corner on either side fare alike, as at the corner of a torus.
    fn is_flat(&self, eyes: [Option<Pose>; 2], lines: Lines) -> bool {
        let step = AT_CORNER * self.glow.radius;
        [-1.0, 1.0].into_iter().all(|t| {
            match eyes.map(|eye| self.go(eye?, lines.direction(t) * step)) {
                [Some(a), Some(b)] => {
                    a.room == b.room
                        && (a.frame * (a.at - b.at)).length() < AT_CORNER * step
                        && (a.frame * b.frame.inverse()).abs_diff_eq(DMat2::IDENTITY, SAME_LINE)
                }
                ends => ends == [None, None],
            }
        })
    }
}

/// The lines from the disc through one corner.
#[derive(Clone, Copy)]
struct Lines {
    corner: DVec2,
    radius: f64,
}

impl Lines {
    /// Away from the disc. It turns anticlockwise as `t` rises.
    fn direction(self, t: f64) -> DVec2 {
        let sine = t * self.radius / self.corner.length();
        self.corner.normalize().rotate(DVec2::new((1.0 - sine * sine).sqrt(), sine))
    }

    fn number(self, direction: DVec2) -> f64 {
        self.corner.perp_dot(direction.normalize()) / self.radius
    }
}

impl Penumbrae {
    /// Adds the fins of the lamp that `query` looks from. Gives the middle that they go with,
    /// and the lamp as large as the walls round it allow.
    pub fn add(
        &mut self,
        world: &World,
        query: Query<'_>,
        glow: Glow,
        fins: &mut Patches,
        on_look: &mut dyn FnMut(&Sight),
    ) -> (Pose, Glow) {
        let mut lamp = Lamp { world, query, glow, on_look };
        let eye = lamp.go(query.eye, NUDGE * glow.radius).unwrap_or(query.eye);
        self.sight.unfold(world, Query { eye, purpose: Purpose::Opaque, ..query });
        (lamp.on_look)(&self.sight);
        let distance = |line| nearest(line, DVec2::ZERO).length();
        let walls = self.sight.wedges.iter().filter(|wedge| wedge.is_stopped());
        let clear = walls.map(|wedge| CLEARANCE * distance(wedge.far_ends()));
        lamp.glow.radius = clear.fold(glow.radius, f64::min);
        if lamp.glow.radius < SAME_LINE * glow.range {
            return (eye, lamp.glow);
        }
        let under = self.sight.wedges.iter().filter(|w| distance(w.near_ends()) < lamp.glow.radius);
        self.homes.clear();
        self.homes.extend(under.map(|wedge| self.sight.views[wedge.view as usize]));

        self.used.clear();
        self.corners.clear();
        self.waiting.clear();
        self.find_corners(&lamp, DVec2::ZERO);
        while let Some(Reverse((_, corner))) = self.waiting.pop().filter(|_| lamp.query.budget > 0)
        {
            self.pass(&mut lamp, self.corners[corner], fins);
        }
        (eye, lamp.glow)
    }

    /// Queues the corners in sight from `apex`. One that the middle does not see lies in a fin.
    fn find_corners(&mut self, lamp: &Lamp<'_>, apex: DVec2) {
        for wedge in self.sight.wedges.iter().filter(|wedge| wedge.end != End::Range) {
            let (view, ends) = (&self.sight.views[wedge.view as usize], wedge.far_ends());
            for (side, inward) in [(0, 1.0), (1, -1.0)] {
                let (end, ray) = (ends[side], wedge.rays[side].normalize());
                let hair = (HAIR * lamp.glow.radius)
                    .max(LEAST_STEP * view.to_room(end).length() * scales(view.frame)[1]);
                let clear = end.distance(wedge.near_ends()[side]) > 10.0 * hair;
                let in_range = (apex + end).length() < lamp.glow.range;
                if clear && in_range && end.abs_diff_eq(wedge.far[side], 0.1 * hair) {
                    // The wedge may be thinner there than any step to its side.
                    let middle = wedge.corners().iter().sum::<DVec2>() / 4.0;
                    let from = lamp.world.place(view.room, view.to_room(middle), view.frame);
                    let approach = [inward, -inward].into_iter().find_map(|aside| {
                        let before = end + (ray.perp() * aside * 1e-2 - ray) * hair;
                        Some((lamp.go(from, before - middle)?, apex + before))
                    });
                    let Some(approach) = approach else { continue };
                    self.waiting
                        .push(Reverse(((apex + end).length().to_bits(), self.corners.len())));
                    self.corners.push(Corner { at: apex + end, hair, approach });
                }
            }
        }
    }

    /// Adds the fins behind a corner.
    fn pass(&mut self, lamp: &mut Lamp<'_>, corner: Corner, fins: &mut Patches) {
        let Corner { at, hair, approach: (pose, before) } = corner;
        let lines = Lines { corner: at, radius: lamp.glow.radius.min(CLEARANCE * at.length()) };
        let left = at.normalize().perp() * hair;
        let places = [at + left, at - left];
        let eyes = places.map(|place| lamp.go(pose, place - before));
        // An irrational step keeps round numbers away from the borders between keys.
        let round = |p: DVec2| (p * (1e6 * std::f64::consts::SQRT_2)).round().as_i64vec2();
        let fresh = [0, 1].map(|side| {
            let key = |eye: Pose| {
                let place = round(at / lamp.glow.radius) * 2 + side as i64;
                (eye.room, [place, round(1e-3 * eye.frame * eye.at / lamp.glow.range)])
            };
            eyes[side].filter(|&eye| self.used.insert(key(eye)))
        });
        if fresh == [None, None] || lamp.is_flat(eyes, lines) {
            return;
        }
        for (side, eye) in fresh.into_iter().enumerate() {
            let Some(eye) = eye else { continue };
            self.find_open_lines(lamp, eye, places[side], lines);
            for i in 0..self.spans.len() {
                let [from, to] = self.spans[i];
                for (span, sign) in [([from, to.min(0.0)], -1.0), ([from.max(0.0), to], 1.0)] {
                    let slope = at.perp() * (-0.5 * sign / lines.radius);
                    let fin =
                        Fin { corner: places[side], slope, adds: (side == 1) == (sign > 0.0) };
                    self.spread(lamp, eye, (lines, span), fin, fins);
                }
            }
        }
    }

    /// Sets `spans` to the lines along which an eye at `place` sees the disc.
    fn find_open_lines(&mut self, lamp: &mut Lamp<'_>, eye: Pose, place: DVec2, lines: Lines) {
        let cone = [-1.0, 1.0].map(|t| -lines.direction(t));
        lamp.look(&mut self.sight, (eye, Purpose::Opaque), place.length() + lines.radius, cone);
        let arriving = self.sight.wedges.iter().filter(|wedge| {
            let ray = (wedge.rays[0].normalize() + wedge.rays[1].normalize()).normalize();
            let half_chord = (lines.radius.powi(2) - place.perp_dot(ray).powi(2)).max(0.0).sqrt();
            let (middle, view) = (-place.dot(ray), &self.sight.views[wedge.view as usize]);
            let is_home = |home: &View| {
                home.room == view.room
                    && view.to_view(home.to_room(DVec2::ZERO)).distance(-place)
                        < 1e-4 * lines.radius
            };
            wedge.near_along(ray).length() < middle + half_chord
                && wedge.far_along(ray).length() > middle - half_chord
                && self.homes.iter().any(is_home)
        });
        self.spans.clear();
        self.spans.extend(arriving.map(|wedge| wedge.rays.map(|ray| lines.number(-ray))));
        self.spans.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]));
        self.spans.dedup_by(|next, kept| {
            let joins = next[0] < kept[1] + SAME_LINE;
            kept[1] = if joins { kept[1].max(next[1]) } else { kept[1] };
            joins
        });
    }

    /// Follows a span of lines on from their corner.
    fn spread(
        &mut self,
        lamp: &mut Lamp<'_>,
        eye: Pose,
        (lines, mut span): (Lines, Span),
        fin: Fin,
        fins: &mut Patches,
    ) {
        let range = lamp.glow.range - lines.corner.length() + lines.radius;
        let cone =
            |span: Span| (span[1] - span[0] > SAME_LINE).then(|| span.map(|t| lines.direction(t)));
        let Some(whole) = cone(span) else { return };
        lamp.look(&mut self.sight, (eye, Purpose::Opaque), range, whole);
        self.find_corners(lamp, fin.corner);
        // Light goes on into a solid that it meets, but not into the one whose corner this is.
        let is_left = lines.corner.perp_dot(fin.corner - lines.corner) > 0.0;
        for wedge in self.sight.wedges.iter().filter(|wedge| wedge.is_stopped()) {
            let middle = wedge.rays[0].normalize() + wedge.rays[1].normalize();
            if wedge.far_along(middle).length() < AT_CORNER * lamp.glow.radius {
                let [from, to] = wedge.rays.map(|ray| lines.number(ray));
                span =
                    if is_left { [span[0].max(to), span[1]] } else { [span[0], span[1].min(from)] };
            }
        }
        if let Some(open) = cone(span) {
            lamp.look(&mut self.sight, (eye, Purpose::Sight), range, open);
            fins.add(lamp.world, (&self.sight, &mut self.tiling), lamp.glow, Some(fin));
        }
    }
}
