//! Each stop's way to one goal: Dijkstra's search backward over a roadmap's links.
//!
//! It goes only as far as some chaser asks, and can be left and taken up again.

use foldhash::HashMap;
use glam::DVec2;

use super::cover::Target;
use super::queue::Queue;
use super::roadmap::{Choices, Link, Roadmap};
use crate::space::Space;
use crate::world::Pose;

/// The work between two comparisons of a chaser's choices, and the more for each choice.
const ROUND: usize = 100;
const ROUND_FOR_EACH_CHOICE: usize = 2;
/// Taking a stop from the queue.
const WORK_OF_A_STOP: usize = 2;

#[derive(Clone, Copy)]
struct Label {
    distance: f64,
    /// The link to go on by, unless the goal is straight ahead.
    link: Option<u32>,
}

#[derive(Clone, Copy)]
enum Step {
    Link { number: u32, distance: f64 },
    ToGoal { stop: u32, by: DVec2 },
}

/// A chaser's first move.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    /// `None` for the goal.
    pub stop: Option<u32>,
    pub by: DVec2,
    /// Of the whole way.
    pub length: f64,
}

impl Choice {
    pub fn direct(by: DVec2) -> Self {
        Self { stop: None, by, length: by.length() }
    }
}

pub(super) struct Field {
    pub goal: Target,
    /// When the goal was there.
    pub tick: u64,
    /// What it would cost to make again, now that the roadmap is known.
    pub cost: usize,
    /// Whether the latest chaser ran out of work before it was sure of its way.
    pub is_unfinished: bool,
    labels: HashMap<u32, Label>,
    queue: Queue<Step>,
    /// How many of the roadmap's it has taken in.
    links: usize,
    sightings: u32,
}

impl Field {
    pub fn new(goal: Target, tick: u64) -> Self {
        let (labels, queue) = Default::default();
        Self { goal, tick, cost: 0, is_unfinished: false, labels, queue, links: 0, sightings: 0 }
    }

    /// Its memory, in items of about 100 bytes.
    pub fn size(&self) -> usize {
        self.labels.len() / 2 + 1
    }

    /// The best of a chaser's choices that its body can make. Those that it cannot are taken out.
    /// The field and the roadmap grow as needed, until the work done comes to `until`.
    pub fn choose(
        &mut self,
        (space, map): (Space<'_>, &mut Roadmap),
        (from, radius): (Pose, f64),
        choices: &mut Choices,
        until: usize,
    ) -> Option<Choice> {
        let nearest = choices.stops.iter().map(|it| it.1.length()).fold(f64::INFINITY, f64::min);
        let mut passed = None;
        loop {
            map.work().add(choices.stops.len() / 2);
            let best = self.best(choices);
            if let Some(Choice { stop: Some(stop), by, .. }) = best
                && passed != Some((stop, by))
            {
                if map.work().is_spent() {
                    self.is_unfinished = true;
                    return None;
                } else if map.with_body(space, radius, |body| body.reaches(from, by)) {
                    passed = Some((stop, by));
                } else {
                    choices.stops.retain(|&choice| choice != (stop, by));
                    continue;
                }
            }
            let length = best.map_or(f64::INFINITY, |best| best.length);
            let is_behind = self.links < map.links.len() || self.sightings < map.sightings();
            let may_beat =
                |field: &Self| field.queue.least().is_some_and(|it| it + nearest < length);
            self.is_unfinished =
                !choices.stops.is_empty() && (is_behind || may_beat(self) || map.depth() < length);
            if !self.is_unfinished || map.work().done >= until {
                return best;
            }
            let end = map.work().done + ROUND + ROUND_FOR_EACH_CHOICE * choices.stops.len();
            if is_behind {
                self.catch_up(map);
            } else if may_beat(self) {
                while may_beat(self) && map.work().done < end {
                    self.spread(space, map);
                }
            } else {
                while map.depth() < length && map.work().done < end {
                    map.grow(space);
                }
            }
        }
    }

    /// The links from a stop to the last one before the goal, each with the length left after it.
    pub fn onward<'a>(
        &'a self,
        map: &'a Roadmap,
        stop: u32,
    ) -> impl Iterator<Item = (&'a Link, f64)> {
        let next = |stop: u32| {
            let link = &map.links[self.labels.get(&stop)?.link? as usize];
            Some((link, self.labels.get(&link.to)?.distance))
        };
        std::iter::successors(next(stop), move |(link, _)| next(link.to))
    }

    fn best(&self, choices: &Choices) -> Option<Choice> {
        let direct = choices.direct.map(Choice::direct);
        let by_stops = choices.stops.iter().filter_map(|&(stop, by)| {
            let length = by.length() + self.labels.get(&stop)?.distance;
            Some(Choice { stop: Some(stop), by, length })
        });
        direct.into_iter().chain(by_stops).min_by(|a, b| a.length.total_cmp(&b.length))
    }

    /// Takes in some of what the roadmap has gained.
    fn catch_up(&mut self, map: &mut Roadmap) {
        map.sight(&self.goal, &mut self.sightings, |stop, by| {
            self.queue.push(by.length(), Step::ToGoal { stop, by });
        });
        if self.labels.is_empty() {
            self.links = map.links.len();
        }
        let new = self.links..map.links.len().min(self.links + 4 * ROUND);
        self.links = new.end;
        map.work().add(1 + new.len() / 4);
        for number in new {
            let link = &map.links[number];
            if let Some(&Label { distance, .. }) = self.labels.get(&link.to) {
                self.offer(number as u32, link, distance);
            }
        }
    }

    fn offer(&mut self, number: u32, link: &Link, after: f64) {
        let distance = after + link.by.length();
        if link.is_free != Some(false) && self.is_beaten(link.from, distance) {
            self.queue.push(distance, Step::Link { number, distance });
        }
    }

    fn is_beaten(&self, stop: u32, distance: f64) -> bool {
        self.labels.get(&stop).is_none_or(|label| distance < label.distance * (1.0 - 1e-6))
    }

    /// Takes the shortest step that waits, if the body can make it.
    fn spread(&mut self, space: Space<'_>, map: &mut Roadmap) {
        let Some((_, step)) = self.queue.pop() else { return };
        let (stop, distance, link) = match step {
            Step::Link { number, distance } => {
                (map.links[number as usize].from, distance, Some(number))
            }
            Step::ToGoal { stop, by } => (stop, by.length(), None),
        };
        let mut work = WORK_OF_A_STOP;
        if self.is_beaten(stop, distance) && self.is_free(space, map, step) {
            self.labels.insert(stop, Label { distance, link });
            for (number, link) in map.arrivals(stop) {
                self.offer(number, link, distance);
                work += 1;
            }
        }
        self.cost += work;
        map.work().add(work);
    }

    fn is_free(&mut self, space: Space<'_>, map: &mut Roadmap, step: Step) -> bool {
        match step {
            Step::Link { number, .. } => map.is_free(space, number),
            Step::ToGoal { stop, by } => {
                let from = map.stops[stop as usize].pose;
                map.with_body(space, map.radius, |body| {
                    let is_free = body.comes_to(from, by, &self.goal);
                    self.cost += body.work.done;
                    is_free
                })
            }
        }
    }
}
