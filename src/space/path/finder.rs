//! The searches behind one call, and what is kept between calls.

use glam::{DMat2, DVec2};

use super::body::{Body, follow, parts};
use super::cover::{Place, Target};
use super::flood;
use super::funnel::{self, CLEARANCE};
use super::known::KnownSpace;
use super::router::Router;
use super::stops::{self, OutOfWork};
use super::work::{WINDOW, Work};
use crate::assets::{Error, limits};
use crate::geometry::{direction, hair_under};
use crate::space::Space;
use crate::space::motion::Scratch;
use crate::world::Pose;

/// A path is cut into moves that are within their limit, and so has one too.
const LONGEST: f64 = 1e9;
/// Poses that are this many times their rounding apart are one point.
const SAME_POINT: f64 = 512.0;

/// A way from one pose to a place.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Path {
    from: Pose,
    /// Its straight parts, in the walker's view units. None is over the limit on a move.
    pub moves: Vec<DVec2>,
    /// The sum of their lengths.
    pub length: f64,
    /// Whether it is proved that no way is shorter by more than 10⁻⁶ of that.
    pub shortest: bool,
}

impl Path {
    fn new(from: Pose, moves: Vec<DVec2>, shortest: bool) -> Self {
        let length = moves.iter().fold(0.0, |sum, by| sum + by.length());
        Self { from, moves, length, shortest }
    }

    /// Its stretches in each room.
    #[cfg(feature = "app")]
    pub(crate) fn legs<'a>(&self, space: impl Into<Space<'a>>) -> Vec<crate::world::Leg> {
        let mut legs = Vec::new();
        follow(space.into(), self.from, &self.moves, |leg| legs.push(leg));
        legs
    }

    /// A goal may be a hair from a portal or a cone point, so it is looked for all round the end.
    fn leads_to(&self, space: Space<'_>, goal: Pose) -> bool {
        let (end, miss) =
            (follow(space, self.from, &self.moves, |_| {}), 100.0 * CLEARANCE * self.length);
        let miss = miss + SAME_POINT * hair_under(end.frame, end.at);
        let is_there = |room, at: DVec2, frame: DMat2| {
            room == goal.room && (frame * (at - goal.at)).length() <= miss
        };
        let mut is_found = is_there(end.room, end.at, end.frame);
        for angle in (0..8).map(|step| 0.1 + 0.8 * f64::from(step)) {
            if !is_found {
                let by = direction(angle) * miss;
                follow(space, end, &[by], |leg| {
                    is_found |= is_there(leg.room, leg.ends[0], leg.frame)
                });
            }
        }
        is_found
    }

    /// One move, if it is straight but for its clearance and the straight line does as well.
    fn straightened(self, space: Space<'_>, goal: Pose) -> Self {
        let straight = Self::new(self.from, vec![self.moves.iter().sum()], self.shortest);
        let is_straight = straight.length >= self.length * (1.0 - 100.0 * CLEARANCE);
        let is_worth_trying = self.moves.len() > 1 && straight.length <= limits::MOVE_LENGTH;
        if is_straight && is_worth_trying && straight.leads_to(space, goal) {
            straight
        } else {
            self
        }
    }
}

/// Finds shortest paths round walls and cone points, and through portals.
///
/// Keep it from call to call. It learns a world as it searches, which makes later searches several
/// times quicker, and it starts afresh by itself when the world or a door has changed.
#[derive(Default)]
pub struct PathFinder {
    /// The world and the doors that `router` is for.
    space: KnownSpace,
    router: Router,
    scratch: Scratch,
}

impl PathFinder {
    /// One that knows no world yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The shortest way from a pose to the place of another, or `None` if there is no way.
    ///
    /// `radius` is in the walker's view units, and is 0 for a point. The frame of `to` is ignored.
    /// Whatever stops movement stops a path. Where a loop of links scales or shears there may be no
    /// shortest way, and the answer is then a real one. A body goes round a corner by a polygon, and
    /// stops within its radius of a goal that is too near a wall.
    ///
    /// # Errors
    /// If a pose is of another world, `radius` is neither 0 nor from 10⁻¹² to 10⁶, the way is longer
    /// than 10⁹, or the search for a body passes its limit on work.
    pub fn find<'a>(
        &mut self,
        space: impl Into<Space<'a>>,
        from: Pose,
        to: Pose,
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        self.find_within(space.into(), from, to, radius, usize::MAX).0
    }

    /// [`PathFinder::find`] with a limit on work, in units of about 50 ns. Passing it is an error.
    /// Also gives the work that was done, which may be a little over.
    pub(crate) fn find_within(
        &mut self,
        space: Space<'_>,
        from: Pose,
        to: Pose,
        radius: f64,
        limit: usize,
    ) -> (Result<Option<Path>, Error>, usize) {
        self.router.cover.work = Work::up_to(limit);
        let (path, work) = (self.path(space, from, to, radius), self.router.cover.work);
        match work.is_spent() {
            true => (Err(Error::new("the search for a path passed its limit on work")), work.done),
            false => (path, work.done),
        }
    }

    fn path(
        &mut self,
        space: Space<'_>,
        from: Pose,
        to: Pose,
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        space.world.must_own(from.room())?;
        space.world.must_own(to.room())?;
        if radius != 0.0 && !(1e-12..=limits::COORDINATE).contains(&radius) {
            return Err(Error::new(format!(
                "a path's radius is 0, or from 1e-12 to 1000000, not {radius}"
            )));
        }
        let [near, far] = [from, to].map(|pose| &space.world.rooms[pose.room]);
        let path = if from.room != to.room && (near.portals.is_empty() || far.portals.is_empty()) {
            None
        } else if near.segments.is_empty() {
            // An empty room has no corner to measure from.
            Some(Path::new(from, vec![from.frame * (to.at - from.at)], true))
        } else {
            self.search(space, from, to, radius)?
        };
        let Some(Path { moves, length, shortest, .. }) = path else { return Ok(None) };
        must_be_within_limit(length)?;
        let moves = moves.into_iter().filter(|&by| by != DVec2::ZERO).flat_map(parts);
        Ok(Some(Path::new(from, moves.collect(), shortest)))
    }

    fn search(
        &mut self,
        space: Space<'_>,
        from: Pose,
        to: Pose,
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        if self.space.update(space) {
            self.router.forget();
        }
        let Some(route) = self.router.route(space, from, to) else { return Ok(None) };
        let cover = &mut self.router.cover;
        cover.work.add(WINDOW * route.crossings.len());

        // One corner, named in two of its rooms, is two poses that are some hairs apart.
        if route.length <= SAME_POINT * cover.noise_at(route.start.cell, route.start.at) {
            return Ok(Some(Path::new(from, Vec::new(), route.is_shortest)));
        }
        let pulled = |margin| {
            Path::new(from, funnel::moves(cover, &route, from, radius, margin), route.is_shortest)
        };
        // Among slivers, rounding can still put a move on the wrong side of a portal's end.
        let has_portals = !space.world.rooms[from.room].portals.is_empty();
        let mut tries = [1.0, 1e2, 1e4, 1e6].into_iter().map(pulled);
        let path = tries.find(|path| !has_portals || path.leads_to(space, to));
        let mut path = path.unwrap_or_else(|| pulled(1.0)).straightened(space, to);
        // Far from a room's origin, the clearance of a tiny path is a real part of it.
        path.shortest &= path.length <= route.length * (1.0 + 9e-7) || path.moves.len() < 2;
        if radius == 0.0 || !flood::meets_a_wall(cover, space, route.start.cell) {
            return Ok(Some(path));
        }
        must_be_within_limit(path.length)?;
        self.widen(space, path, (Target::new(space, to), route.end), radius)
    }

    /// The way for a body, given that for a point.
    fn widen(
        &mut self,
        space: Space<'_>,
        path: Path,
        (goal, end): (Target, Place),
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        let work = self.router.cover.work;
        let mut body = Body { space, radius, scratch: &mut self.scratch, work, wedges: 0 };
        let leeway = CLEARANCE * path.length;
        let mut slide = |pose, &by| Some(body.slide(pose, by, leeway)?.0);
        let is_free = path.moves.iter().try_fold(path.from, &mut slide).is_some();
        self.router.cover.work = body.work;
        if is_free {
            return Ok(Some(path));
        }
        let (terrain, estimate) = self.router.toward(space, end, 1.5 * path.length);
        match stops::moves(terrain, body, &estimate, path.from, goal) {
            Ok(moves) => Ok(moves.map(|moves| Path::new(path.from, moves, false))),
            Err(OutOfWork) => Err(Error::new(format!(
                "the search for a body of radius {radius} passed its limit on work, and there may be no way"
            ))),
        }
    }
}

fn must_be_within_limit(length: f64) -> Result<(), Error> {
    match length <= LONGEST {
        true => Ok(()),
        false => {
            Err(Error::new(format!("the path is longer than the limit of {LONGEST} view units")))
        }
    }
}

impl std::fmt::Debug for PathFinder {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PathFinder").finish_non_exhaustive()
    }
}
