//! A straight line of a given length, followed until it closes up or can go no further.

use std::fmt;

use foldhash::HashMap;
use glam::DVec2;

use super::heading::Heading;
use crate::assets::{Error, limits};
use crate::geometry::{along, project};
use crate::space::Space;
use crate::world::{ConePoint, Leg, Pose, Purpose, Ray, Stop};

/// In heights of the view: the usual length for a typed heading, which asks how the beam ends.
pub(crate) const TYPED_LENGTH: f64 = 10.0;

const MOST_CROSSINGS: u32 = 10_000;
/// A beam meets a point that it misses by less than this share of its length so far. Rounding is far
/// less, and on a torus a beam that does not close misses by more for as long as it is followed.
const HIT: f64 = 1e-9;
/// A beam that starts at a cone point leaves it within this share of its length.
const LEAVING: f64 = 1e-7;

#[derive(Clone, Debug)]
pub(crate) struct Beam {
    /// Of one lap, if it closes up.
    pub legs: Vec<Leg>,
    /// Of the legs, in view units.
    pub length: f64,
    pub end: BeamEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BeamEnd {
    /// It is as long as was asked.
    Spent,
    /// It is back at its start, heading the same way.
    Closed,
    /// By whatever stops sight.
    Blocked,
    /// Beyond a cone point or a corner between mirrors, no way is straighter than another.
    ConePoint,
    /// By the limit on crossings or on scale.
    Limit,
}

impl Beam {
    /// `cones` are those of the world, and `length` is in the view units of `from`.
    pub fn follow(
        space: Space<'_>,
        cones: &[ConePoint],
        from: Pose,
        heading: Heading,
        length: f64,
    ) -> Result<Self, Error> {
        space.world.must_own(from.room())?;
        let by = heading.direction() * Self::check_length(length)?;
        let mut legs = Vec::new();
        let ray = Ray::new(from, by, Purpose::Sight, space.doors, MOST_CROSSINGS);
        let end = match space.world.follow(ray, |leg| legs.push(leg)).stop {
            Stop::Arrived => BeamEnd::Spent,
            Stop::Blocked { .. } => BeamEnd::Blocked,
            _ => BeamEnd::Limit,
        };

        let mut corners: HashMap<_, _> = legs.iter().map(|leg| (leg.room, Vec::new())).collect();
        for (room, at) in cones.iter().flat_map(|cone| &cone.places) {
            corners.get_mut(room).into_iter().for_each(|corners| corners.push(*at));
        }
        let (leaving, mut gone) = (LEAVING * length.min(space.world.style.view), 0.0);
        for (number, &leg) in legs.iter().enumerate() {
            let own = leg.by().length();
            // A short leg gives no direction, but its frame does.
            let direction = (from.frame * leg.frame.inverse() * by).normalize();
            let is_home = leg.room == from.room && direction.abs_diff_eq(heading.direction(), HIT);
            let home = is_home.then_some((from.at, BeamEnd::Closed));
            let points = corners[&leg.room].iter().map(|&at| (at, BeamEnd::ConePoint)).chain(home);
            let hits = points.filter_map(|(at, end)| {
                let share = project(leg.ends, at).clamp(0.0, 1.0);
                let (miss, gone) = (along(leg.ends, share) - at, gone + share * own);
                let is_near = |miss: DVec2| miss.length() < HIT * gone;
                (gone > leaving && is_near(leg.frame * miss) && is_near(from.frame * miss))
                    .then_some((gone, at, end))
            });
            if let Some((length, at, end)) = hits.min_by(|a, b| a.0.total_cmp(&b.0)) {
                legs.truncate(number);
                legs.push(Leg { ends: [leg.ends[0], at], ..leg });
                return Ok(Self { legs, length, end });
            }
            gone += own;
        }
        Ok(Self { legs, length: gone, end })
    }

    pub fn check_length(length: f64) -> Result<f64, Error> {
        match length > 0.0 && length <= limits::MOVE_LENGTH {
            true => Ok(length),
            false => Err(Error::new("a beam's length is a number above 0, and at most 10000")),
        }
    }
}

/// How it ended, as a sentence.
impl fmt::Display for Beam {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let length = written_length(self.length);
        match self.end {
            BeamEnd::Spent => write!(f, "The beam has not closed up after {length}."),
            BeamEnd::Closed => write!(f, "The beam closes up after {length}."),
            BeamEnd::Blocked => write!(f, "The beam is stopped after {length}."),
            BeamEnd::ConePoint => write!(f, "The beam ends in a corner after {length}."),
            BeamEnd::Limit => {
                write!(f, "The beam is given up after {length}, at the limit on portals or scale.")
            }
        }
    }
}

/// To five figures, with no zeros at the end of a fraction.
pub(crate) fn written_length(length: f64) -> String {
    let decimals = (4.0 - length.log10().floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{length:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}
