//! Follows beams through gate after gate.

use glam::DVec2;

use super::beams;
use super::expand::{self, Query};
use super::sectors;
use super::views::{self, View};
use super::wedge::{End, Wedge};
use crate::world::{Pose, World};

/// The wedges that a picture may take.
pub(crate) const PICTURE_BUDGET: usize = 200_000;
/// The triangles that may be crossed for each wedge of a budget.
const STEPS_PER_WEDGE: usize = 100;

/// What an eye sees. It keeps its memory from one query to the next.
#[derive(Default)]
pub(crate) struct Sight {
    /// They do not overlap. With the shadows behind those that are stopped, they fill the range.
    pub wedges: Vec<Wedge>,
    /// The first is the eye's own.
    pub views: Vec<View>,
    /// If the budget ran out: the distance from the eye within which nothing is missing.
    pub horizon: Option<f64>,
    /// The range that was filled; less than the query's only beyond the horizon.
    pub range: DVec2,
    /// How many triangles were crossed in finding it.
    pub steps: usize,
    index: views::ViewIndex,
    queue: beams::Queue,
    stack: Vec<expand::Front>,
}

impl Sight {
    pub fn unfold(&mut self, world: &World, query: Query<'_>) {
        self.unfold_within(world, query, None);
    }

    /// With a cone, only from its first direction anticlockwise to its second, under a half turn.
    pub fn unfold_within(&mut self, world: &World, query: Query<'_>, cone: Option<[DVec2; 2]>) {
        let mut reach = f64::INFINITY;
        (self.range, self.steps) = (query.range, 0);
        // Beams are followed nearest first, so the one that breaks the budget marks the horizon.
        // Only when that would hide most of the work done is a shorter reach tried.
        while let Err(distance) = self.fill(world, &query, cone) {
            if let Some(distance) = distance {
                reach = reach.min(distance);
                break;
            }
            reach = self.range.max_element() / 2.0;
            self.range = self.range.min(DVec2::splat(reach));
            if reach < query.range.max_element() * 1e-12 {
                self.wedges.clear();
                break;
            }
        }
        self.horizon = reach.is_finite().then_some(reach);
    }

    /// Fills the range with the eye's own room, as if nothing were in the way.
    #[cfg(feature = "gpu")]
    pub fn whole_room(&mut self, eye: Pose, range: DVec2) {
        (self.range, self.horizon) = (range, None);
        self.views.clear();
        self.views.push(View::of_eye(eye));
        let sectors = sectors::Sectors::new(range);
        self.wedges.clear();
        self.wedges.extend((0..sectors.count).map(|sector| {
            let rim = sectors.rim(sector);
            Wedge { rays: rim, near: [DVec2::ZERO; 2], far: rim, end: End::Range, view: 0, sector }
        }));
    }

    /// On running out of budget, gives how far the work is whole, if that is worth keeping.
    fn fill(
        &mut self,
        world: &World,
        query: &Query<'_>,
        cone: Option<[DVec2; 2]>,
    ) -> Result<(), Option<f64>> {
        self.wedges.clear();
        self.views.clear();
        self.index.clear();
        self.queue.clear();
        self.views.push(View::of_eye(query.eye));
        let sectors = sectors::Sectors::new(self.range);
        let all_steps = query.budget * STEPS_PER_WEDGE;
        let mut steps = all_steps;
        let (mut beam, mut fetched) = (None, Default::default());
        loop {
            let (first, steps_before) = (self.wedges.len(), steps);
            let view = self.views[beam.as_ref().map_or(0, |beam: &beams::Beam| beam.view as usize)];
            let mut expansion = expand::Expansion {
                room: &world.rooms[view.room],
                view,
                query,
                sectors: &sectors,
                stack: &mut self.stack,
                wedges: &mut self.wedges,
                fetched: &mut fetched,
                steps: &mut steps,
            };
            let whole = match &beam {
                None => expansion.around_eye(cone),
                Some(beam) => expansion.through(world, beam),
            };
            self.steps += steps_before - steps;
            if !whole {
                let well_spent = first > query.budget / 4 || steps_before < all_steps * 3 / 4;
                return Err(beam.filter(|_| well_spent).map(|beam| beam.distance));
            }
            for wedge in &mut self.wedges[first..] {
                if let End::Gate(number) = wedge.end {
                    let gate = &world.gates[number as usize];
                    match self.index.beyond(&mut self.views, wedge.view, gate, self.range) {
                        Some(view) => self.queue.add(wedge, number, view),
                        None => wedge.end = End::ScaleLimit(number),
                    }
                }
            }
            beam = self.queue.take_nearest();
            if beam.is_none() {
                return Ok(());
            }
        }
    }

    /// The corners of the shadow behind a wedge out to the edge of the range, as [`Wedge::corners`].
    #[cfg(feature = "gpu")]
    pub fn shadow(&self, wedge: &Wedge) -> [DVec2; 4] {
        let [low, high] = wedge.far_ends();
        let rim = wedge.rays.map(|ray| ray / (ray.abs() / self.range).max_element());
        [low, rim[0], rim[1], high]
    }

    /// Every point at which a pose's centre shows, nearest first.
    pub fn find(&self, pose: Pose) -> Vec<DVec2> {
        let shows = |wedge: &Wedge| {
            let view = &self.views[wedge.view as usize];
            let point = view.to_view(pose.at);
            let within = self.horizon.is_none_or(|horizon| point.length() <= horizon);
            (view.room == pose.room && within && wedge.holds(point)).then_some((point, wedge.view))
        };
        let mut found: Vec<_> = self.wedges.iter().filter_map(shows).collect();
        found.sort_by(|a, b| a.0.length().total_cmp(&b.0.length()).then(a.1.cmp(&b.1)));
        // A point on the border of two wedges is in both.
        found.dedup();
        found.into_iter().map(|(point, _)| point).collect()
    }

    /// The wedge that holds a point, which is in shadow or out of range if there is none.
    pub fn wedge_at(&self, point: DVec2) -> Option<&Wedge> {
        let within = self.horizon.is_none_or(|horizon| point.length() <= horizon);
        self.wedges.iter().find(|wedge| within && wedge.holds(point))
    }
}
