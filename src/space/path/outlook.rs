//! All the spots that a body sees from one pose, nearest first.

use foldhash::HashMap;
use glam::{DMat2, DVec2};

use super::corners::Vertex;
use super::cover::{Place, Target};
use super::queue::Queue;
use super::spots::{Approach, Course, REACH, Spot, Spots};
use super::sweep::{Sweep, Terrain};
use super::window::Window;
use crate::geometry::is_at_infinity;

/// A line may go on for ever, so a look crosses this many cells, and more for each that there is.
const SIGHT: usize = 400;
const SIGHT_FOR_EACH_CELL: usize = 2;
const LONGEST_SIGHT: usize = 3_000;
/// A look that is cut short offers the middles of this many of its last cells, to look on from.
const MIDDLES: usize = 24;
/// Through portals a spot may be seen many times over. Only so many of those are kept.
const MOST_COPIES: usize = 3;

/// A body that looks.
#[derive(Clone, Copy)]
pub(super) struct Eye {
    pub place: Place,
    /// From its cell's directions to its view.
    pub view: DMat2,
    pub spots: Spots,
    pub course: Option<Course>,
    /// In radians: how far past a ring's end a line may touch.
    pub slack: f64,
    pub range: f64,
}

/// A goal to look out for, and the test of a straight move to it.
pub(super) type Lookout<'a> = (Target, &'a mut dyn FnMut(DVec2) -> bool);

/// What the latest look found.
#[derive(Default)]
pub(super) struct Outlook {
    /// The shortest first.
    pub approaches: Vec<Approach>,
    /// Each as it entered its cell, with the map from that cell's directions to the view.
    pub windows: Vec<(DMat2, Window)>,
    /// The shortest move to the goal that passed its test. Nothing further off was looked at.
    pub direct: Option<DVec2>,
    queue: Queue<(DMat2, Window)>,
    copies: HashMap<Spot, usize>,
}

impl Outlook {
    pub fn look<'a>(&'a mut self, terrain: Terrain<'a>, eye: Eye, goal: Option<Lookout<'a>>) {
        self.approaches.clear();
        self.windows.clear();
        self.queue.clear();
        self.direct = None;
        // With no rays, a window holds all of its cell.
        let own = Window { side: 3 * eye.place.cell, root: eye.place.at, rays: [DVec2::ZERO; 2] };
        self.windows.push((eye.view, own));
        let mut look = Look { terrain, eye, goal, found: self };
        look.open_round(eye.view, eye.place);
        let (reach, mut crossed) = (REACH * eye.spots.radius, 0);
        while let Some((distance, (view, window))) = look.found.queue.pop() {
            let cells = look.terrain.cover.cells.len();
            if distance > look.eye.range + reach {
                break;
            } else if crossed > LONGEST_SIGHT.min(SIGHT + SIGHT_FOR_EACH_CELL * cells) {
                look.add_middles();
                break;
            }
            crossed += 1;
            look.cross(view, window);
        }
        look.found.keep_nearest(look.eye.range);
    }

    fn keep_nearest(&mut self, range: f64) {
        self.approaches.sort_by(|a, b| a.by.length_squared().total_cmp(&b.by.length_squared()));
        self.copies.clear();
        self.approaches.retain(|approach| {
            let copies = self.copies.entry(approach.to).or_default();
            *copies += 1;
            *copies <= MOST_COPIES && approach.by.length() < range
        });
    }
}

struct Look<'a> {
    terrain: Terrain<'a>,
    eye: Eye,
    goal: Option<Lookout<'a>>,
    found: &'a mut Outlook,
}

impl Look<'_> {
    fn add(&mut self, approach: Approach) {
        let Eye { course, spots, .. } = self.eye;
        if course.is_none_or(|course| course.holds(approach.by, spots.radius)) {
            self.found.approaches.push(approach);
        }
    }

    fn add_middles(&mut self) {
        let cover = &*self.terrain.cover;
        let middles = self.found.windows.iter().rev().filter_map(|(view, window)| {
            let [a, b] = cover.ends(window.side);
            let middle = (a + b + cover.apex(window.side)) / 3.0;
            let to = Spot::Within { cell: window.side / 3 };
            (!is_at_infinity(middle) && window.holds(middle, 0.0))
                .then(|| Approach::plain(to, *view * (middle - window.root)))
        });
        self.found.approaches.extend(middles.take(MIDDLES));
    }
}

impl<'a> Sweep<'a> for Look<'a> {
    type Load = DMat2;

    fn terrain(&mut self) -> &mut Terrain<'a> {
        &mut self.terrain
    }

    fn goal(&self) -> Option<Target> {
        self.goal.as_ref().map(|goal| goal.0)
    }

    fn enter(&mut self, view: DMat2, number: u32, window: &Window) -> DMat2 {
        let cover = &*self.terrain.cover;
        let crossing = &cover.crossings[number as usize];
        let view = cover.view_beyond(crossing, view);
        self.found.windows.push((view, *window));
        if !crossing.is_two_way {
            self.eye.spots.beyond(cover, number, (view, *window)).for_each(|it| self.add(it));
        }
        view
    }

    fn see_corner(&mut self, view: DMat2, vertex: Vertex, back: DVec2) {
        let Eye { course, spots, slack, .. } = self.eye;
        if !course.is_some_and(|course| course.misses([view * -back; 2], spots.radius)) {
            let approaches = spots.round(&self.terrain, vertex, (view, back), slack);
            approaches.into_iter().flatten().for_each(|(approach, _)| self.add(approach));
        }
    }

    fn see_goal(&mut self, view: DMat2, by: DVec2) {
        let by = view * by;
        if by.length() < self.eye.range && self.goal.as_mut().is_some_and(|goal| goal.1(by)) {
            (self.found.direct, self.eye.range) = (Some(by), by.length());
        }
    }

    fn offer(&mut self, view: DMat2, window: Window, _: Option<usize>) {
        if !self.terrain.is_open(window.side) {
            return;
        }
        let (Eye { course, spots, .. }, interval) = (self.eye, window.interval(self.terrain.cover));
        if !course.is_some_and(|it| it.misses(interval.points.map(|at| view * at), spots.radius)) {
            self.found.queue.push(interval.least_by_way_of([0.0; 2]), (view, window));
        }
    }
}
