//! The *stops* at which a body of one radius may turn, and the *links* between them: straight moves.
//!
//! It grows outward from wherever chasers have been, along the ways that they could go, so links
//! may be one-way or change a body's size. It knows no goal, but keeps what each stop sees.

use std::f64::consts::PI;
use std::ops::Range;

use foldhash::HashMap;
use glam::{DMat2, DVec2};

use super::body::{Body, HAIR, cast, step};
use super::corners::Corners;
use super::cover::{Cover, Target};
use super::outlook::{Eye, Outlook};
use super::queue::Queue;
use super::spots::{Approach, Course, Spot, Spots};
use super::sweep::Terrain;
use super::window::Window;
use super::work::Work;
use crate::geometry::NONE;
use crate::space::Space;
use crate::space::motion::Scratch;
use crate::world::Pose;

/// The most that a ring turns at a point. This makes an arc 2.3% too long.
const TURN: f64 = PI / 6.0 + 1e-9;
/// In radians: how far past a ring's end a line may touch.
const SLACK: f64 = 0.08;
/// In radii: how far a stop may lie from where a line to its spot ends.
const SAME_STOP: f64 = 0.1;
/// The line to a spot may pass a portal on the other side than that to its corner, and end
/// elsewhere. So a spot has up to this many stops.
const STOPS_OF_A_SPOT: u8 = 4;
/// The work after which a look leaves out its further spots.
const WORK_ON_STOPS: usize = 30_000;
/// The moves that are tried to a stop at which the body overlaps something.
const TRIES: u8 = 8;
/// A stop's depth is lowered only to under this share of it, so that most changes spread no further.
const LOWER: f64 = 0.9;

pub(super) struct Stop {
    pub pose: Pose,
    course: Option<Course>,
    /// Whether the body fits there, or is known to get there.
    has_room: bool,
    tries: u8,
    /// Its distance from the nearest chaser that has asked.
    depth: f64,
    /// The links from it, once it has looked.
    onward: Option<Range<u32>>,
    /// The newest link to it.
    arrival: u32,
}

pub(super) struct Link {
    pub from: u32,
    pub to: u32,
    /// In the view of the stop that it is from.
    pub by: DVec2,
    /// Whether the body can make it, once that has been tried.
    pub is_free: Option<bool>,
    /// Another link to the same stop.
    next: u32,
}

/// A window of a stop, as it enters a cell.
struct Sighting {
    stop: u32,
    view: DMat2,
    window: Window,
    /// An older one of the same triangle.
    next: u32,
}

/// What a chaser sees.
pub(super) struct Choices {
    /// Stops, each with the move to it.
    pub stops: Vec<(u32, DVec2)>,
    /// A move to the goal that the body can make.
    pub direct: Option<DVec2>,
    /// Whether it overlaps something.
    pub is_crowded: bool,
}

#[derive(Default)]
pub(super) struct Roadmap {
    pub radius: f64,
    /// It grows no further than this from any chaser.
    pub horizon: f64,
    /// The furthest that it has grown from one.
    pub deepest: f64,
    pub cover: Cover,
    corners: Corners,
    pub stops: Vec<Stop>,
    pub links: Vec<Link>,
    by_spot: HashMap<(Spot, u8), u32>,
    sightings: Vec<Sighting>,
    /// By room and triangle: its newest sighting.
    by_triangle: HashMap<(usize, u32), u32>,
    /// Stops whose depths have been lowered.
    waiting: Queue<(u32, f64)>,
    /// How many stops have room for the body and have yet to look.
    unseen: usize,
    outlook: Outlook,
    scratch: Scratch,
}

impl Roadmap {
    pub fn new(radius: f64, horizon: f64) -> Self {
        Self { radius, horizon, ..Self::default() }
    }

    /// Its memory, in items of about 100 bytes.
    pub fn size(&self) -> usize {
        self.sightings.len() + self.stops.len() + self.links.len() / 2 + 3 * self.cover.cells.len()
    }

    pub fn sightings(&self) -> u32 {
        self.sightings.len() as u32
    }

    pub fn work(&mut self) -> &mut Work {
        &mut self.cover.work
    }

    /// Tries moves with a body, and counts the work.
    pub fn with_body<T>(
        &mut self,
        space: Space<'_>,
        radius: f64,
        job: impl FnOnce(&mut Body<'_>) -> T,
    ) -> T {
        let mut body = Body::for_a_try(space, radius, &mut self.scratch);
        let outcome = job(&mut body);
        self.cover.work.add(body.work.done);
        outcome
    }

    /// What a chaser sees within a range, unless the cover can have no cell for it. Its own radius
    /// may be a little under the roadmap's.
    pub fn choices(
        &mut self,
        space: Space<'_>,
        (from, radius): (Pose, f64),
        goal: Target,
        range: f64,
    ) -> Option<Choices> {
        // From a body that overlaps a wall, no line touches the rings at that wall's ends.
        let is_crowded = self.with_body(space, self.radius, |body| body.is_crowded(from));
        let slack = if is_crowded { f64::INFINITY } else { SLACK };
        let eye = Eye { slack, range, ..self.eye(space, from, None)? };
        let Self { cover, corners, outlook, scratch, .. } = self;
        let mut body = Body::for_a_try(space, radius, scratch);
        let mut is_free = |by| body.comes_to(from, by, &goal);
        outlook.look(Terrain { space, cover, corners }, eye, Some((goal, &mut is_free)));
        cover.work.add(body.work.done);
        let direct = outlook.direct;
        // With no portal, nothing beats a straight line.
        if direct.is_some() && space.world.rooms[from.room].portals.is_empty() {
            return Some(Choices { stops: Vec::new(), direct, is_crowded });
        }
        let stops = self.stops_seen(space, from);
        stops.iter().for_each(|&(stop, by)| self.lower(stop, by.length()));
        Some(Choices { stops, direct, is_crowded })
    }

    /// Every stop that is nearer than this to a chaser has looked.
    pub fn depth(&self) -> f64 {
        let depth = self.waiting.least().filter(|&it| self.unseen > 0 && it < self.horizon);
        depth.map_or(f64::INFINITY, |depth| depth * LOWER)
    }

    /// Goes on from the nearest stop.
    pub fn grow(&mut self, space: Space<'_>) {
        let Some((_, (number, depth))) = self.waiting.pop() else { return };
        self.cover.work.add(2);
        let stop = &self.stops[number as usize];
        if stop.depth < depth {
            return;
        }
        self.deepest = self.deepest.max(depth);
        let onward = stop.onward.clone().unwrap_or_else(|| self.add_links(space, number));
        self.cover.work.add(onward.len() / 4);
        for link in onward {
            let Link { to, by, is_free, .. } = self.links[link as usize];
            if is_free != Some(false) {
                self.lower(to, depth + by.length());
            }
        }
    }

    /// The links to a stop, each with its number.
    pub fn arrivals(&self, stop: u32) -> impl Iterator<Item = (u32, &Link)> {
        let link = |number: u32| Some((number, self.links.get(number as usize)?));
        std::iter::successors(link(self.stops[stop as usize].arrival), move |it| link(it.1.next))
    }

    pub fn is_free(&mut self, space: Space<'_>, link: u32) -> bool {
        let Link { from, by, is_free, .. } = self.links[link as usize];
        let from = self.stops[from as usize].pose;
        let is_free = is_free
            .unwrap_or_else(|| self.with_body(space, self.radius, |body| body.reaches(from, by)));
        *self.links[link as usize].is_free.insert(is_free)
    }

    /// Tells of each stop that has a goal in sight, and of the move to it. Only the sightings that
    /// came after the first `known` count, and that is brought up to date.
    pub fn sight(&mut self, goal: &Target, known: &mut u32, mut on_move: impl FnMut(u32, DVec2)) {
        let mut number = *self.by_triangle.get(&(goal.room, goal.triangle)).unwrap_or(&NONE);
        while let Some(&Sighting { stop, view, window, next }) =
            self.sightings.get(number as usize).filter(|_| number >= *known)
        {
            let at = self.cover.find(window.side / 3, goal);
            if let Some(at) = at.filter(|&at| window.holds(at, self.cover.noise)) {
                let (by, course) = (view * (at - window.root), self.stops[stop as usize].course);
                if !course.is_some_and(|course| course.misses([by; 2], self.radius)) {
                    on_move(stop, by);
                }
            }
            self.cover.work.add(1);
            number = next;
        }
        *known = self.sightings.len() as u32;
    }

    fn lower(&mut self, number: u32, depth: f64) {
        let stop = &mut self.stops[number as usize];
        if depth + self.radius < stop.depth * LOWER {
            stop.depth = depth;
            self.waiting.push(depth, (number, depth));
        }
    }

    fn eye(&mut self, space: Space<'_>, pose: Pose, course: Option<Course>) -> Option<Eye> {
        let place = self.cover.place(space, pose)?;
        let (view, spots) =
            (self.cover.view_of(place.cell, pose), Spots { radius: self.radius, turn: TURN });
        Some(Eye { place, view, spots, course, slack: SLACK, range: f64::INFINITY })
    }

    fn add_links(&mut self, space: Space<'_>, from: u32) -> Range<u32> {
        let (&Stop { pose, course, .. }, first) = (&self.stops[from as usize], self.links.len());
        if let Some(eye) = self.eye(space, pose, course) {
            let Self { cover, corners, outlook, sightings, by_triangle, .. } = self;
            outlook.look(Terrain { space, cover, corners }, eye, None);
            cover.work.add(outlook.windows.len());
            for &(view, window) in &outlook.windows {
                let cell = &cover.cells[window.side as usize / 3];
                let next = by_triangle.insert((cell.room, cell.triangle), sightings.len() as u32);
                sightings.push(Sighting { stop: from, view, window, next: next.unwrap_or(NONE) });
            }
            for (to, by) in self.stops_seen(space, pose) {
                let number = self.links.len() as u32;
                let next = std::mem::replace(&mut self.stops[to as usize].arrival, number);
                self.links.push(Link { from, to, by, is_free: None, next });
            }
        }
        self.unseen -= 1;
        self.stops[from as usize].onward.insert(first as u32..self.links.len() as u32).clone()
    }

    /// The stops of the latest look, which was from this pose.
    fn stops_seen(&mut self, space: Space<'_>, from: Pose) -> Vec<(u32, DVec2)> {
        let (mut stops, end) = (Vec::new(), self.cover.work.done + WORK_ON_STOPS);
        for index in 0..self.outlook.approaches.len() {
            let approach = self.outlook.approaches[index];
            if approach.by.length() > 1e-6 * self.radius && self.cover.work.done < end {
                stops.extend(self.stop(space, from, approach));
            }
        }
        stops
    }

    /// The stop that an approach leads to, and the move to it.
    fn stop(&mut self, space: Space<'_>, from: Pose, approach: Approach) -> Option<(u32, DVec2)> {
        let end = cast(space, from, approach.by, &mut self.cover.work)?;
        for key in (0..STOPS_OF_A_SPOT).map(|count| (approach.to, count)) {
            let number = self.by_spot.get(&key).copied().unwrap_or_else(|| {
                self.by_spot.insert(key, self.stops.len() as u32);
                self.add_stop(space, end, approach)
            });
            let Stop { pose, has_room, tries, .. } = self.stops[number as usize];
            let Some(gap) = step(end, pose, SAME_STOP * self.radius) else { continue };
            let by = approach.by + gap;
            // Past a cone point or a one-way link, a body may come to overlap what it did not see.
            if !has_room && tries < TRIES {
                let has_room = self.with_body(space, self.radius, |body| body.reaches(from, by));
                let stop = &mut self.stops[number as usize];
                (stop.has_room, stop.tries) = (has_room, tries + 1);
                self.unseen += usize::from(has_room);
            }
            return self.stops[number as usize].has_room.then_some((number, by));
        }
        None
    }

    fn add_stop(&mut self, space: Space<'_>, end: Pose, approach: Approach) -> u32 {
        let pose = self.with_body(space, self.radius, |body| {
            if !body.overlaps(end, HAIR) {
                return Some(end);
            }
            // A gap that is only just wide enough has room on the circle within the ring.
            let inward = cast(space, end, approach.inward, &mut body.work);
            inward.filter(|&pose| pose.frame == end.frame && !body.overlaps(pose, HAIR))
        });
        let (pose, has_room) = (pose.unwrap_or(end), pose.is_some());
        self.unseen += usize::from(has_room);
        let (course, depth) = (approach.course, f64::INFINITY);
        self.stops.push(Stop {
            pose,
            course,
            has_room,
            tries: 0,
            depth,
            onward: None,
            arrival: NONE,
        });
        self.stops.len() as u32 - 1
    }
}
