//! What the search is for, and what it has found.

use foldhash::HashMap;
use glam::{DAffine2, DVec2};

use crate::geometry::{Bounds, BoundsTree, angle_between, nearest};
use crate::space::sight::{View, Wedge};
use crate::world::World;

/// Of one source: the shortest to each of its nearest copies.
pub(crate) const MOST_WAYS: usize = 9;
/// In a room with more emitters and portals than this, an estimate would cost more than it saves.
const MOST_ESTIMATED: usize = 48;
/// A source that is within this share of its distance from a wall is heard on both sides of it.
const ON_THE_WALL: f64 = 1e-9;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Emitter {
    pub room: usize,
    pub at: DVec2,
    /// No longer way is of use.
    pub range: f64,
}

/// From the ear, in its view.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Way {
    pub length: f64,
    /// The direction in which it sets off: of unit length, or zero.
    pub bearing: DVec2,
    /// The sum of its turns, in radians.
    pub bend: f64,
    /// The sum of its straight parts, and the direction of the last.
    pub(super) end: DVec2,
    pub(super) heading: DVec2,
}

impl Way {
    pub(super) fn then(self, by: DVec2) -> Self {
        let (heading, length) = (by.normalize_or(self.heading), by.length());
        let is_first = self.length == 0.0;
        Self {
            length: self.length + length,
            bearing: if is_first { heading } else { self.bearing },
            bend: if is_first { 0.0 } else { self.bend + angle_between(self.heading, heading) },
            end: self.end + by,
            heading,
        }
    }
}

pub(super) struct Found<'a> {
    emitters: &'a [Emitter],
    /// The numbers of a room's emitters, and a tree of them.
    by_room: HashMap<usize, (Vec<usize>, BoundsTree)>,
    /// By emitter, the shortest first.
    pub ways: Vec<Vec<Way>>,
    /// Ways that end this near each other lead to one copy.
    same: f64,
}

impl<'a> Found<'a> {
    pub fn new(emitters: &'a [Emitter], same: f64) -> Self {
        let mut rooms = HashMap::<usize, Vec<usize>>::default();
        for (number, emitter) in emitters.iter().enumerate() {
            rooms.entry(emitter.room).or_default().push(number);
        }
        let with_tree = |(room, numbers): (usize, Vec<usize>)| {
            let tree = BoundsTree::new(numbers.iter().map(|&it| Bounds::of([emitters[it].at])));
            (room, (numbers, tree))
        };
        let by_room = rooms.into_iter().map(with_tree).collect();
        Self { emitters, by_room, ways: vec![Vec::new(); emitters.len()], same }
    }

    /// No longer way could add anything.
    pub fn reach(&self) -> f64 {
        (0..self.emitters.len()).fold(0.0, |reach, it| self.reach_of(it).max(reach))
    }

    fn reach_of(&self, emitter: usize) -> f64 {
        self.ways[emitter].get(MOST_WAYS - 1).map_or(self.emitters[emitter].range, |it| it.length)
    }

    /// Adds the emitters in a wedge that is seen from the end of a way. Gives how many it tried.
    pub fn add(&mut self, way: Way, wedge: &Wedge, view: View) -> usize {
        let Some((numbers, tree)) = self.by_room.get(&view.room) else { return 0 };
        let (bounds, mut tried) = (Bounds::of(wedge.corners().map(|it| view.to_room(it))), 0);
        tree.search(bounds.grown(1e-6 * bounds.size().max_element()), |found| {
            let Emitter { at, range, .. } = self.emitters[numbers[found]];
            let by = view.to_view(at);
            if way.length + by.length() < range && nearly_holds(wedge, by) {
                keep(&mut self.ways[numbers[found]], way.then(by), self.same);
            }
            tried += 1;
        });
        tried
    }

    /// No way that goes on from this one by `by`, and would add anything, is shorter. Within its room
    /// it must come to an emitter or to a link. `to_view` is from that room to the way's end.
    pub fn least_by_way_of(
        &self,
        world: &World,
        (way, by): (Way, DVec2),
        (room, to_view): (usize, DAffine2),
    ) -> f64 {
        let numbers = self.by_room.get(&room).map_or(&[][..], |it| &it.0);
        let so_far = way.length + by.length();
        if numbers.len() + world.rooms[room].portals.len() > MOST_ESTIMATED {
            return so_far;
        }
        let to_emitters = numbers.iter().filter_map(|&number| {
            let point = to_view.transform_point2(self.emitters[number].at);
            let least = so_far + point.distance(by);
            let beats = |old: &Way| {
                old.end.abs_diff_eq(way.end + point, self.same)
                    && old.length <= least * (1.0 + 1e-9)
            };
            (least < self.reach_of(number) && !self.ways[number].iter().any(beats)).then_some(least)
        });
        let linked = world.portals_in(room).filter(|it| it.gates.iter().any(Option::is_some));
        let to_links = linked.map(|portal| {
            so_far + nearest(portal.ends.map(|it| to_view.transform_point2(it)), by).distance(by)
        });
        to_emitters.chain(to_links).fold(f64::INFINITY, f64::min)
    }
}

/// As [`Wedge::holds`], but rounding cannot lose a point between two wedges, or on a wall.
fn nearly_holds(wedge: &Wedge, point: DVec2) -> bool {
    let ([low, high], length) = (wedge.rays.map(DVec2::normalize), point.length());
    let slack = ON_THE_WALL * length;
    low.perp_dot(point).min(point.perp_dot(high)) >= -slack
        && point.dot(low + high) >= 0.0
        && wedge.near_along(point).length() <= length + slack
        && wedge.far_along(point).length() >= length - slack
}

fn keep(ways: &mut Vec<Way>, way: Way, same: f64) {
    match ways.iter_mut().find(|old| old.end.abs_diff_eq(way.end, same)) {
        Some(old) if old.length <= way.length => return,
        Some(old) => *old = way,
        None => ways.push(way),
    }
    ways.sort_by(|a, b| a.length.total_cmp(&b.length));
    ways.truncate(MOST_WAYS);
}
