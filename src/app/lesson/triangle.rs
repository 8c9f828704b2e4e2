//! Three corners, the straight lines between them, and the angles that these make.
//!
//! Two points may be joined by many straight lines. The first two sides follow the way that the
//! player went. The third is the shortest that closes round a patch of the surface.

use std::fmt;

use glam::{DMat2, DVec2};

use super::Holonomy;
use super::line::{dot, line_of_sight};
use super::patch::{Outline, shows_cone_point};
use crate::assets::Color;
use crate::scene::{Drawable, Kind, Scene};
use crate::space::sight::{Query, Sight};
use crate::world::{ConePoint, Leg, Pose, Purpose, Stop};

/// The wedges that the search for a side may take, and the lines that it may try.
const SEARCH_BUDGET: usize = 50_000;
const MOST_TRIED: usize = 2_000;
/// Lengths that agree to this share are the same: far below a pixel, and far above rounding.
const SAME: f64 = 1e-7;

pub(crate) const CORNER_COLORS: [Color; 3] =
    [Color::rgb(0xff, 0x7a, 0x5c), Color::rgb(0x5c, 0xe0, 0x9a), Color::rgb(0x6c, 0xb4, 0xff)];

#[derive(Default)]
pub(crate) struct Triangle {
    /// Each with its place in the unrolled walk.
    corners: Vec<(Pose, DVec2)>,
    /// Side `i` starts at corner `i`.
    sides: Vec<Geodesic>,
    /// `None` until there are three corners.
    pub measured: Option<Measured>,
}

/// Why a corner was not put down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BadCorner {
    OutOfSight,
    OnAnotherCorner,
    /// No straight line leads to it from the corner before, or from it to the first.
    NoSide,
}

impl fmt::Display for BadCorner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfSight => "That point is out of sight",
            Self::OnAnotherCorner => "There is a corner here already",
            Self::NoSide => "A wall is in the way: each corner must be in sight of the others",
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Measured {
    /// In degrees, each in the frame that its corner was put down with.
    pub angles: [f64; 3],
    /// Whether the sides close as those round a patch do, so that the sum measures its curvature.
    pub bounds_a_patch: bool,
}

impl Measured {
    pub fn sum(&self) -> f64 {
        self.angles.iter().sum()
    }

    pub fn meaning(&self) -> String {
        match self.sum() - 180.0 {
            _ if !self.bounds_a_patch => {
                "The sides cross, wind round, or pass portals that scale, shear or mirror. They \
                 enclose no one patch, so this sum is no measure of curvature."
                    .into()
            }
            excess if excess.abs() < 0.05 => "As on a flat plane.".into(),
            excess if excess > 0.0 => {
                format!(
                    "{excess:.1}° more than on a plane: that much angle is missing round the points inside."
                )
            }
            excess => {
                format!(
                    "{:.1}° less than on a plane: there is that much extra angle round the points inside.",
                    -excess
                )
            }
        }
    }
}

struct Geodesic {
    /// In the view of the corner that it starts from.
    by: DVec2,
    /// From that view to the view of the corner that it ends at.
    carry: DMat2,
    legs: Vec<Leg>,
}

impl Geodesic {
    /// The line `by`, if it does lead from the one pose to the other.
    fn new(scene: &Scene<'_>, from: Pose, to: Pose, by: DVec2) -> Option<Self> {
        let (trip, legs) = line_of_sight(scene, from, by);
        let miss = (trip.pose.frame * (trip.pose.at - to.at)).length();
        let arrives = trip.stop == Stop::Arrived && trip.pose.room == to.room;
        (arrives && miss < SAME * by.length()).then(|| Self {
            by,
            carry: to.frame * trip.pose.frame.inverse(),
            legs,
        })
    }

    /// Every line from the one pose to the other that is not much longer than `reach`, shortest first.
    fn all(scene: &Scene<'_>, from: Pose, to: Pose, reach: f64) -> impl Iterator<Item = Self> {
        let (range, mut sight) = (DVec2::splat(reach * 1.25), Sight::default());
        let (purpose, doors) = (Purpose::Sight, scene.doors());
        sight
            .unfold(scene.world, Query { eye: from, range, purpose, doors, budget: SEARCH_BUDGET });
        let copies = sight.views.iter().filter(|view| view.room == to.room);
        let mut lines: Vec<_> = copies.map(|view| view.to_view(to.at)).collect();
        lines.sort_by(|a, b| a.length().total_cmp(&b.length()));
        lines.into_iter().take(MOST_TRIED).filter_map(move |by| Self::new(scene, from, to, by))
    }
}

impl Triangle {
    pub fn corners(&self) -> usize {
        self.corners.len()
    }

    pub fn legs(&self) -> impl Iterator<Item = &Leg> + Clone {
        self.sides.iter().flat_map(|side| &side.legs)
    }

    /// Of the sides so far, each in the view of the corner that it starts from.
    pub fn lengths(&self) -> impl Iterator<Item = f64> {
        self.sides.iter().map(|side| side.by.length())
    }

    /// `unrolled` is the corner's place in a plane on which the whole walk is laid out flat.
    pub(super) fn add(
        &mut self,
        scene: &Scene<'_>,
        cones: &[ConePoint],
        pose: Pose,
        unrolled: DVec2,
    ) -> Result<(), BadCorner> {
        if self.corners.len() == 3 {
            *self = Self::default();
        }
        let is_here = |&(_, place): &(Pose, DVec2)| place.distance(unrolled) < scene.view * 1e-6;
        if self.corners.iter().any(is_here) {
            return Err(BadCorner::OnAnotherCorner);
        }
        if let Some(&(last, place)) = self.corners.last() {
            let walked = unrolled - place;
            let side = Geodesic::new(scene, last, pose, walked)
                .or_else(|| {
                    Geodesic::all(scene, last, pose, walked.length().max(scene.view)).next()
                })
                .ok_or(BadCorner::NoSide)?;
            if let Some(first) = self.sides.first() {
                let (closing, measured) =
                    closing_side(scene, cones, [first, &side], pose, self.corners[0].0)?;
                self.sides.extend([side, closing]);
                self.measured = Some(measured);
            } else {
                self.sides.push(side);
            }
        }
        self.corners.push((pose, unrolled));
        Ok(())
    }

    /// A sector that fills each angle, for lines of this width.
    pub(super) fn corner_marks(&self, width: f64) -> impl Iterator<Item = Drawable> {
        (0..3).filter(|_| self.sides.len() == 3).filter_map(move |corner| {
            let [back, onward] = arms(&self.sides[(corner + 2) % 3], &self.sides[corner]);
            let radius = (12.0 * width).min(back.length().min(onward.length()) / 2.5);
            let (first, angle) = (back.normalize() * radius, back.angle_to(onward));
            let arc = (0..=24)
                .map(|step| DVec2::from_angle(angle * f64::from(step) / 24.0).rotate(first));
            let points: Vec<_> = [DVec2::ZERO].into_iter().chain(arc).collect();
            let sector = Drawable::polygon(self.corners[corner].0, &points, CORNER_COLORS[corner]);
            Some(sector.ok()?.with_kind(Kind::Mark))
        })
    }

    pub(super) fn corner_dots(&self, width: f64) -> impl Iterator<Item = Drawable> {
        let corners = self.corners.iter().zip(CORNER_COLORS);
        corners.flat_map(move |(&(pose, _), color)| dot(pose, width, color))
    }
}

fn closing_side(
    scene: &Scene<'_>,
    cones: &[ConePoint],
    [a, b]: [&Geodesic; 2],
    from: Pose,
    to: Pose,
) -> Result<(Geodesic, Measured), BadCorner> {
    let measured = |side: Geodesic| {
        let measured = measure(scene, cones, to, [a, b, &side]);
        (side, measured)
    };
    let mut shortest = None;
    for side in Geodesic::all(scene, from, to, a.by.length() + b.by.length()).map(measured) {
        if side.1.bounds_a_patch {
            return Ok(side);
        }
        shortest.get_or_insert(side);
    }
    // Among very many copies, the search may not have come to the line that a flat plane would give.
    let flat = Geodesic::new(scene, from, to, -(b.carry * (a.carry * a.by + b.by)));
    flat.map(measured).or(shortest).ok_or(BadCorner::NoSide)
}

/// The two sides that meet at a corner, as seen from it.
fn arms(arriving: &Geodesic, leaving: &Geodesic) -> [DVec2; 2] {
    [-(arriving.carry * arriving.by), leaving.by]
}

fn measure(scene: &Scene<'_>, cones: &[ConePoint], first: Pose, sides: [&Geodesic; 3]) -> Measured {
    // All is carried back into the first corner's view.
    let (mut back, mut gap, mut signed) = (DMat2::IDENTITY, DVec2::ZERO, [0.0; 3]);
    let mut handedness = [1.0; 3];
    for (number, side) in sides.into_iter().enumerate() {
        handedness[number] = back.determinant().signum();
        gap += back * side.by;
        back *= side.carry.inverse();
        let corner = (number + 1) % 3;
        let [behind, onward] = arms(side, sides[corner]);
        let angle = behind.perp_dot(onward).atan2(behind.dot(onward));
        signed[corner] = angle.to_degrees() * back.determinant().signum();
    }
    // Round a patch the corners all turn one way, and what is carried comes back as it was or
    // turned about a point. Round a handle it comes back shifted.
    let turns_one_way = signed.iter().all(|&angle| angle * signed[0] >= 0.0);
    let is_rigid = |m: DMat2| (m.transpose() * m).abs_diff_eq(DMat2::IDENTITY, SAME);
    let is_turn = is_rigid(back) && back.determinant() > 0.0;
    let perimeter: f64 = sides.iter().map(|side| side.by.length()).sum();
    let is_unturned = back.abs_diff_eq(DMat2::IDENTITY, SAME);
    let is_shift = is_unturned && gap.length() > 4.0 * SAME * perimeter;
    let keeps_angles = sides.iter().all(|side| Holonomy::of(side.carry).stretch < 1.0 + SAME);
    // A flat triangle may lie over itself, as a large one on a torus does. But whole laps round a
    // cone point look flat too.
    let [a, b, _] = sides;
    let is_flat = || {
        let third = a.by + a.carry.inverse() * b.by;
        is_unturned && !shows_cone_point(scene, cones, first, [a.by, third])
    };
    let outline = || {
        let legs = sides.into_iter().zip(handedness).flat_map(|(side, handedness)| {
            let inside = -signed[0].signum() * handedness;
            side.legs.iter().map(move |leg| (*leg, inside * leg.frame.determinant().signum()))
        });
        Outline(legs.collect())
    };
    let bounds_a_patch = (turns_one_way && is_turn && keeps_angles && !is_shift)
        && (is_flat() || outline().encloses_a_patch(scene));
    Measured { angles: signed.map(f64::abs), bounds_a_patch }
}
