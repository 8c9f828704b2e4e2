//! The searches behind one call, and what is kept between calls.

use glam::DVec2;

use super::body::{self, Body, OutOfWork, parts};
use super::corners::Corners;
use super::cover::{Cover, Place, Target};
use super::flood;
use super::funnel::{self, CLEARANCE};
use super::landmarks::Landmarks;
use super::point::{Memory, Search};
use crate::assets::{Error, limits};
use crate::space::Space;
use crate::space::motion::Scratch;
use crate::world::{Leg, Pose, Purpose, Ray, WorldId};

/// A path is called shortest only if lengths round every loop that was met agree to this share.
const RIGID: f64 = 1e-7;
/// A path is cut into moves that are within their limit, and so has one too.
const LONGEST: f64 = 1e9;
/// Before there is a landmark: a guess at the work of one, for each triangle of the world.
const WORK_FOR_EACH_TRIANGLE: usize = 2;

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

    /// Its stretches in each room, and the pose at its end.
    fn follow(&self, space: Space<'_>, mut on_leg: impl FnMut(Leg)) -> Pose {
        self.moves.iter().fold(self.from, |pose, &by| {
            let ray = Ray::new(pose, by, Purpose::Motion, space.doors, limits::CROSSINGS_IN_A_MOVE);
            space.world.follow(ray, &mut on_leg).pose
        })
    }

    #[cfg(feature = "app")]
    pub(crate) fn legs<'a>(&self, space: impl Into<Space<'a>>) -> Vec<Leg> {
        let mut legs = Vec::new();
        self.follow(space.into(), |leg| legs.push(leg));
        legs
    }

    /// One move, if it is straight but for its clearance and the straight line does as well.
    fn straightened(self, space: Space<'_>) -> Self {
        let straight = Self::new(self.from, vec![self.moves.iter().sum()], self.shortest);
        let is_straight = straight.length >= self.length * (1.0 - 100.0 * CLEARANCE);
        if self.moves.len() < 2 || !is_straight || straight.length > limits::MOVE_LENGTH {
            return self;
        }
        let [end, other] = [&self, &straight].map(|path| path.follow(space, |_| {}));
        let miss = (end.frame * (end.at - other.at)).length();
        if end.room == other.room && miss <= CLEARANCE * self.length { straight } else { self }
    }
}

/// Finds shortest paths round walls and cone points, and through portals.
///
/// Keep it from call to call. It learns a world as it searches, which makes later searches several
/// times quicker, and it starts afresh by itself when the world or a door has changed.
#[derive(Default)]
pub struct PathFinder {
    /// The world and the doors that `known` holds for.
    space: Option<(WorldId, Vec<bool>)>,
    known: Known,
    memory: Memory,
    scratch: Scratch,
}

#[derive(Default)]
struct Known {
    cover: Cover,
    corners: Corners,
    landmarks: Landmarks,
    /// The work of the searches since the last landmark was made, and of making that.
    work: usize,
    landmark_work: Option<usize>,
}

/// The way for a point.
struct Route {
    start: Place,
    crossings: Vec<u32>,
    end: Place,
    is_shortest: bool,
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
        let space = space.into();
        space.world.must_own(from.room())?;
        space.world.must_own(to.room())?;
        if radius != 0.0 && !(1e-12..=limits::COORDINATE).contains(&radius) {
            return Err(Error::new(format!(
                "a path's radius is 0, or from 1e-12 to 1000000, not {radius}"
            )));
        }
        // An empty room has no corner to measure from.
        let path = match space.world.rooms[from.room].segments.is_empty() {
            true if from.room != to.room => None,
            true => Some(Path::new(from, vec![from.frame * (to.at - from.at)], true)),
            false => self.search(space, from, Target::new(space, to), radius)?,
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
        goal: Target,
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        let is_known = |(world, doors): &(WorldId, Vec<bool>)| {
            *world == space.world.id && doors == space.doors
        };
        if !self.space.as_ref().is_some_and(is_known) {
            (self.space, self.known) =
                (Some((space.world.id, space.doors.into())), Known::default());
        }
        let Some(route) = self.route(space, from, goal) else { return Ok(None) };
        let cover = &mut self.known.cover;
        let start = (route.start, cover.view_of(route.start.cell, from));
        let moves = funnel::moves(cover, start, &route.crossings, route.end.at, radius);
        let path = Path::new(from, moves, route.is_shortest).straightened(space);
        if radius == 0.0 || !flood::meets_a_wall(cover, space, route.start.cell) {
            return Ok(Some(path));
        }
        must_be_within_limit(path.length)?;
        self.widen(space, path, (goal, route.end), radius)
    }

    fn route(&mut self, space: Space<'_>, from: Pose, goal: Target) -> Option<Route> {
        self.add_landmark_if_due(space, from);
        // Which cells a layered cover has depends on the searches that built it.
        if self.known.cover.is_layered() {
            self.known = Known::default();
        }
        let was_fresh = self.known.cover.cells.is_empty();
        let Known { cover, corners, landmarks, work, .. } = &mut self.known;
        let start = cover.place(space, from)?;
        let outcome = (was_fresh || !cover.is_layered()).then(|| {
            Search::new(space, cover, corners, &mut self.memory).find(start, goal, landmarks)
        });
        let Some(outcome) = outcome.filter(|_| was_fresh || !cover.is_layered()) else {
            return self.route(space, from, goal);
        };
        *work += outcome.work;
        let is_shortest = outcome.route.is_some() && outcome.is_complete && cover.strain <= RIGID;
        let crossings = outcome.route.or_else(|| flood::route(cover, space, start, &goal))?;
        let cell = crossings.last().map_or(start.cell, |&it| cover.crossings[it as usize].to / 3);
        let end = Place { cell, at: cover.find(cell, &goal)? };
        Some(Route { start, crossings, end, is_shortest })
    }

    /// A landmark costs a search of the whole world. So one is made only when searches have cost
    /// about as much since the last, and a single search pays for none.
    fn add_landmark_if_due(&mut self, space: Space<'_>, from: Pose) {
        let Known { cover, corners, landmarks, work, landmark_work } = &mut self.known;
        let is_plain =
            |it: &Cover| !it.has_one_way && !it.is_layered() && it.strain <= RIGID / 10.0;
        let cost = *landmark_work.get_or_insert_with(|| {
            let sides = space.world.rooms.iter().map(|room| room.mesh.edges.len());
            WORK_FOR_EACH_TRIANGLE * sides.sum::<usize>() / 3
        });
        if 2 * *work < cost || *work == 0 || landmarks.is_full() || !is_plain(cover) {
            return;
        }
        let place = match landmarks.remotest() {
            Some(corner) => Some(corners.beside(cover, corner)),
            None => cover.place(space, from),
        };
        let Some(place) = place else { return };
        let search = Search::new(space, cover, corners, &mut self.memory);
        let outcome = search.spread(place, f64::INFINITY);
        (*work, *landmark_work) = (0, Some(outcome.work));
        if outcome.is_complete && is_plain(cover) {
            landmarks.add((0..corners.all.len() as u32).map(|it| self.memory.distance(it)));
        }
    }

    /// The way for a body, given that for a point.
    fn widen(
        &mut self,
        space: Space<'_>,
        path: Path,
        (goal, end): (Target, Place),
        radius: f64,
    ) -> Result<Option<Path>, Error> {
        let mut body = Body { space, radius, scratch: &mut self.scratch, work: 0 };
        let leeway = CLEARANCE * path.length;
        let mut slide = |pose, &by| Some(body.slide(pose, by, leeway)?.0);
        if path.moves.iter().try_fold(path.from, &mut slide).is_some() {
            return Ok(Some(path));
        }
        // A point's distances from the goal guide the search, if they are also those to the goal.
        let (Known { cover, corners, .. }, limit) = (&mut self.known, 1.5 * path.length);
        let is_plain = |cover: &Cover| !cover.has_one_way && !cover.is_layered();
        let is_guided = is_plain(cover)
            && Search::new(space, cover, corners, &mut self.memory).spread(end, limit).is_complete
            && is_plain(cover);
        let estimate =
            |corner| if is_guided { self.memory.distance(corner).min(limit) } else { 0.0 };
        match body::Search::new(&mut body, cover, corners, goal, &estimate).moves(path.from) {
            Ok(moves) => Ok(moves.map(|moves| Path::new(path.from, moves, false))),
            // A body that can change its size has no end of ways to try.
            Err(OutOfWork) if cover.is_layered() => Ok(None),
            Err(OutOfWork) => Err(Error::new(format!(
                "the search for a body of radius {radius} passed its limit on work: try a nearer goal"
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
