//! Whether a loop of straight lines is the edge of one patch of the surface.

use glam::DVec2;

use super::line::line_of_sight;
use crate::scene::Scene;
use crate::space::sight::{Query, Sight};
use crate::world::{ConePoint, Leg, Pose, Purpose};

/// Places on a loop that are closer than this share of its length are one place.
const NEAR: f64 = 1e-6;
/// The lines that are sent into a loop to see where they come out, and their length in laps of it.
const PROBES: u32 = 48;
const PROBE_LAPS: f64 = 4.0;
/// The wedges that looking over a flat triangle may take.
const BUDGET: usize = 50_000;

/// A loop, as legs. Each has a sign: 1 if the inside is to its left in its room, and else -1.
pub(super) struct Outline(pub Vec<(Leg, f64)>);

impl Outline {
    /// Whether it never crosses itself, and parts its inside from its outside.
    pub fn encloses_a_patch(&self, scene: &Scene<'_>) -> bool {
        let length = self.stretches().last().map_or(0.0, |(_, _, [_, end])| end);
        !self.crosses_itself(length) && !self.leaks(scene, length)
    }

    /// Each leg, its sign, and the distances along the loop at which it begins and ends.
    fn stretches(&self) -> impl Iterator<Item = (&Leg, f64, [f64; 2])> + Clone {
        self.0.iter().scan(0.0, |gone, (leg, sign)| {
            let begins = std::mem::replace(gone, *gone + leg.by().length());
            Some((leg, *sign, [begins, *gone]))
        })
    }

    fn crosses_itself(&self, length: f64) -> bool {
        let at = |[begins, ends]: [f64; 2], share: f64| begins + (ends - begins) * share;
        let legs = Vec::from_iter(self.stretches());
        legs.iter().enumerate().any(|(number, &(leg, _, span))| {
            legs[..number].iter().any(|&(other, _, other_span)| {
                meeting(leg, other).is_some_and(|[own, others]| {
                    let apart = (at(span, own) - at(other_span, others)) / length;
                    (NEAR..1.0 - NEAR).contains(&apart)
                })
            })
        })
    }

    /// Round a handle, about half the lines that leave on the inner side come back on the outer one.
    fn leaks(&self, scene: &Scene<'_>, length: f64) -> bool {
        (0..PROBES).any(|number| {
            let gone = length * (f64::from(number) + 0.5) / f64::from(PROBES);
            let found = self.stretches().find(|&(_, _, [_, ends])| gone < ends);
            let Some((leg, sign, [begins, _])) = found else { return false };
            let onward = leg.by().normalize_or_zero();
            // Angles in golden steps are well spread, and follow no pattern of the surface.
            let angle = 0.2 + 2.7 * (f64::from(number) * 0.618_034).fract();
            let inward = DVec2::from_angle(angle * sign * leg.frame.determinant().signum());
            let from =
                line_of_sight(scene, leg.start(scene.world), onward * (gone - begins)).0.pose;
            let probe = line_of_sight(scene, from, inward.rotate(onward) * PROBE_LAPS * length).1;
            self.first_met(&probe, NEAR * length) == Some(false)
        })
    }

    /// Whether a line first meets the loop from the inside, after it has gone the least length.
    fn first_met(&self, line: &[Leg], mut least: f64) -> Option<bool> {
        line.iter().find_map(|leg| {
            let met = self.0.iter().filter_map(|(other, sign)| {
                let gone = meeting(leg, other)?[0] * leg.by().length();
                (gone > least).then(|| (gone, sign * run(leg).perp_dot(run(other)) > 0.0))
            });
            let first = met.min_by(|a, b| a.0.total_cmp(&b.0));
            least -= leg.by().length();
            first.map(|(_, from_inside)| from_inside)
        })
    }
}

fn run(leg: &Leg) -> DVec2 {
    leg.ends[1] - leg.ends[0]
}

/// The share of each leg at which the two meet.
fn meeting(a: &Leg, b: &Leg) -> Option<[f64; 2]> {
    let (between, across) = (b.ends[0] - a.ends[0], run(a).perp_dot(run(b)));
    let shares = [b, a].map(|leg| between.perp_dot(run(leg)) / across);
    (a.room == b.room && shares.iter().all(|share| (-1e-9..1.0 + 1e-9).contains(share)))
        .then_some(shares)
}

/// Whether a cone point shows in the triangle that has the eye and two points of its view as corners.
pub(super) fn shows_cone_point(
    scene: &Scene<'_>,
    cones: &[ConePoint],
    eye: Pose,
    [b, c]: [DVec2; 2],
) -> bool {
    let mut places = Vec::from_iter(cones.iter().flat_map(|cone| &cone.places));
    places.sort_by_key(|place| place.0);
    let (range, mut sight) = (DVec2::splat(b.length().max(c.length())), Sight::default());
    let (purpose, doors) = (Purpose::Sight, scene.doors());
    sight.unfold(scene.world, Query { eye, range, purpose, doors, budget: BUDGET });
    let is_inside = |point: DVec2| {
        let weights = DVec2::new(point.perp_dot(c), b.perp_dot(point)) / b.perp_dot(c);
        weights.min_element() > 0.0 && weights.element_sum() < 1.0
    };
    sight.views.iter().any(|view| {
        let first = places.partition_point(|place| place.0 < view.room);
        places[first..].iter().take_while(|place| place.0 == view.room).any(|&&(_, at)| {
            // A view has all of its room, of which only a part may show.
            let point = view.to_view(at);
            is_inside(point) && {
                let end = line_of_sight(scene, eye, point * (1.0 - NEAR)).0.pose;
                let miss = (end.frame * (end.at - at)).length();
                end.room == view.room && miss < 2.0 * NEAR * point.length()
            }
        })
    })
}
