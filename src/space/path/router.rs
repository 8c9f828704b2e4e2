//! What is kept of one space from search to search, and the choice of a search for a point.

use super::corners::Corners;
use super::cover::{Cover, Place, Target};
use super::flood;
use super::graph::Graph;
use super::landmarks::Landmarks;
use super::point::{Memory, Search};
use super::sweep::Terrain;
use super::work::WINDOW;
use crate::space::Space;
use crate::world::Pose;

/// A route is called shortest only if lengths round every loop that was met agree to this share.
const RIGID: f64 = 1e-7;
/// Before there is a landmark: a guess at the work of one, for each triangle of the world.
const WORK_FOR_EACH_TRIANGLE: usize = 2;

/// The way for a point.
pub(super) struct Route {
    pub start: Place,
    pub crossings: Vec<u32>,
    pub end: Place,
    /// As the search measured it, which is roughly.
    pub length: f64,
    pub is_shortest: bool,
}

#[derive(Default)]
pub(super) struct Router {
    pub cover: Cover,
    corners: Corners,
    landmarks: Landmarks,
    graph: Graph,
    memory: Memory,
    /// The work of the searches since the last landmark was made, and of making that.
    work: usize,
    landmark_work: Option<usize>,
}

impl Router {
    /// Forgets its space, but not the work of the call under way.
    pub fn forget(&mut self) {
        let work = self.cover.work;
        *self = Self { memory: std::mem::take(&mut self.memory), ..Self::default() };
        self.cover.work = work;
    }

    pub fn route(&mut self, space: Space<'_>, from: Pose, to: Pose) -> Option<Route> {
        // Unless a cover is rigid, its cells depend on the searches that built it. So it serves one.
        let is_rigid = |cover: &Cover| !cover.is_layered() && cover.strain <= RIGID;
        if !self.cover.cells.is_empty() {
            self.add_landmark_if_due(space, from);
            let route = self.cover.place(space, from).filter(|_| is_rigid(&self.cover));
            let route = route.and_then(|start| self.search(space, start, to));
            if is_rigid(&self.cover) {
                return route;
            }
            self.forget();
        }
        let start = self.cover.place(space, from)?;
        self.search(space, start, to)
    }

    fn search(&mut self, space: Space<'_>, start: Place, to: Pose) -> Option<Route> {
        let Self { cover, corners, landmarks, graph, memory, work, .. } = self;
        let goal = Target::new(space, to);
        let end = match space.world.rooms[to.room].portals.is_empty() {
            true => {
                cover.place(space, Pose { frame: cover.cells[start.cell as usize].frame, ..to })
            }
            false => cover.only_place(&goal),
        };
        let mut terrain = Terrain { space, cover, corners };
        // With a landmark, all that can be reached has been built.
        let by_graph = end
            .filter(|_| !landmarks.is_empty() && terrain.cover.is_symmetric())
            .and_then(|end| graph.route(&mut terrain, [start, end], goal, landmarks, work))
            .filter(|_| terrain.cover.is_symmetric());
        let (route, is_complete) = match by_graph {
            Some(route) => (Some(route), true),
            None => {
                let outcome = Search::new(terrain, memory).find(start, goal, end, landmarks);
                *work += outcome.work;
                (outcome.route, outcome.is_complete)
            }
        };
        let is_shortest = route.is_some() && is_complete && cover.strain <= RIGID;
        let (crossings, length) = route.or_else(|| flood::route(cover, space, start, &goal))?;
        let cell = crossings.last().map_or(start.cell, |&it| cover.crossings[it as usize].to / 3);
        let end = Place { cell, at: cover.find(cell, &goal)? };
        Some(Route { start, crossings, end, length, is_shortest })
    }

    /// A landmark costs a search of the whole world. So one is made only when searches have cost
    /// about as much since the last, and a single search pays for none.
    fn add_landmark_if_due(&mut self, space: Space<'_>, from: Pose) {
        let Self { cover, corners, landmarks, memory, work, landmark_work, .. } = self;
        let is_plain = |cover: &Cover| cover.is_symmetric() && cover.strain <= RIGID / 10.0;
        let cost = *landmark_work.get_or_insert_with(|| {
            let sides = space.world.rooms.iter().map(|room| room.mesh.edges.len());
            WORK_FOR_EACH_TRIANGLE * sides.sum::<usize>() / 3
        });
        // A call with a limit must have enough left for its own search.
        let is_affordable = cost.saturating_mul(8 * WINDOW) < cover.work.left();
        if *work <= cost || !is_affordable || landmarks.is_full() || !is_plain(cover) {
            return;
        }
        let place = match landmarks.remotest() {
            Some(corner) => Some(corners.beside(cover, corner)),
            None => cover.place(space, from),
        };
        let Some(place) = place else { return };
        let limit = cover.work.limit;
        cover.work.limit -= cover.work.left() / 2;
        let outcome =
            Search::new(Terrain { space, cover, corners }, memory).spread(place, f64::INFINITY);
        cover.work.limit = limit;
        (*work, *landmark_work) = (0, Some(outcome.work));
        if outcome.is_complete && is_plain(cover) {
            landmarks.add((0..corners.all.len() as u32).map(|corner| memory.distance(corner)));
        }
    }

    /// The terrain, and by corner a lower bound on a point's way to a goal. The bound is exact
    /// under `limit`, unless ways differ from their ways back.
    pub fn toward<'a>(
        &'a mut self,
        space: Space<'a>,
        goal: Place,
        limit: f64,
    ) -> (Terrain<'a>, impl Fn(u32) -> f64) {
        let Self { cover, corners, memory, .. } = self;
        let mut terrain = Terrain { space, cover, corners };
        let is_known = terrain.cover.is_symmetric()
            && Search::new(terrain.reborrow(), memory).spread(goal, limit).is_complete
            && terrain.cover.is_symmetric();
        (terrain, move |corner| if is_known { memory.distance(corner).min(limit) } else { 0.0 })
    }
}
