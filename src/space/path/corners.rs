//! The points of a cover at which a path may bend, each with the cells round it.

use std::f64::consts::{PI, TAU};
use std::ops::Range;

use foldhash::HashMap;
use glam::DVec2;

use super::cover::{Cover, Place};
use super::window::Window;
use crate::geometry::{NONE, along, angle_between, direction, is_at_infinity, next_side};
use crate::space::Space;
use crate::world::SAME_PLACE;

/// In radians: the rounding in a sum of angles. What hides behind less is still in a window's margin.
const STRAIGHT: f64 = 1e-14;
/// In radians. A corner's windows overlap those that pass it, so that rounding leaves no gap.
pub(super) const OVERLAP: f64 = 1e-6;

/// One point, and all that can be come to by turning round it with a way back.
/// Where walls meet, each angle between them is a corner of its own.
pub(super) struct Corner {
    /// In the cell of its first sector.
    pub at: DVec2,
    /// In order of turning.
    pub sectors: Range<u32>,
    /// In radians.
    pub angle: f64,
    pub is_closed: bool,
    /// Before the first sector and after the last: where a one-way crossing leads.
    pub exits: [Option<Spoke>; 2],
    /// Whether each lap round it changes how the walker measures. Only one lap is kept.
    pub is_spiral: bool,
}

impl Corner {
    /// Whether there is a half turn on both sides of some path through it.
    pub fn is_wide(&self) -> bool {
        self.angle > if self.is_closed { TAU } else { PI } + STRAIGHT
    }

    #[inline]
    pub fn may_bend(&self) -> bool {
        self.is_wide() || self.is_spiral || self.exits.iter().any(Option::is_some)
    }
}

/// The directions from a corner to one side of a cell.
#[derive(Clone, Copy)]
pub(super) struct Sector {
    pub corner: u32,
    pub side: u32,
    /// The corner, in the cell's coordinates.
    pub at: DVec2,
    /// Measured round the corner.
    pub angles: [f64; 2],
    /// 1 if those rise anticlockwise in the cell, and else -1.
    pub sense: f64,
    /// To the sector before and to the one after. `NONE` at a wall, and within one cell.
    pub crossings: [u32; 2],
}

impl Sector {
    /// Its part between two angles round the corner.
    pub fn window(&self, cover: &Cover, [low, high]: [f64; 2]) -> Option<Window> {
        let [first, last] = self.angles;
        if low >= last || high <= first {
            return None;
        }
        let (mut window, begins) = (Window::whole(cover, self.side, self.at), self.first_hand());
        let first_ray = window.rays[begins];
        let ray = |angle: f64| direction((angle - first) * self.sense).rotate(first_ray);
        if low > first {
            window.rays[begins] = ray(low);
        }
        if high < last {
            window.rays[1 - begins] = ray(high);
        }
        Some(window)
    }

    /// The end of its side at which its angles begin.
    fn first_hand(&self) -> usize {
        usize::from(self.sense < 0.0)
    }

    /// The angle round the corner of a direction that lies in it, to within rounding.
    pub fn angle_of(&self, cover: &Cover, direction: DVec2) -> f64 {
        let ([low, high], first) = (self.angles, cover.ends(self.side)[self.first_hand()]);
        (low + angle_between(first - self.at, direction)).min(high)
    }
}

/// A corner as a point of one cell: with its sector there.
#[derive(Clone, Copy)]
pub(super) struct Vertex {
    pub corner: u32,
    pub sector: u32,
}

/// Also stands for a corner of the whole plane, which no path comes to.
const NO_VERTEX: Vertex = Vertex { corner: NONE, sector: NONE };

/// A direction from a point of a side, along that side.
#[derive(Clone, Copy)]
pub(super) struct Spoke {
    side: u32,
    /// 0 at the side's right end and 1 at its left.
    place: f64,
    is_leftward: bool,
}

impl Spoke {
    /// A portal's far side may have no vertex where the near side has one.
    fn is_midway(self) -> bool {
        self.place != if self.is_leftward { 0.0 } else { 1.0 }
    }

    /// The sides that are faced in turning from it across its cell.
    fn faced(self) -> impl Iterator<Item = u32> {
        let [next, last] = [next_side(self.side), next_side(next_side(self.side))];
        let sides = if self.is_leftward { [next, last] } else { [last, next] };
        sides.into_iter().take(if self.is_midway() { 2 } else { 1 })
    }

    /// Where that turn ends.
    fn turned(self) -> Self {
        let (side, place) = match (self.is_midway(), self.is_leftward) {
            (true, _) => (self.side, self.place),
            (false, true) => (next_side(next_side(self.side)), 1.0),
            (false, false) => (next_side(self.side), 0.0),
        };
        Self { side, place, is_leftward: !self.is_leftward }
    }

    /// The crossing that it lies along, and the same direction beyond.
    fn across(self, cover: &mut Cover, space: Space<'_>) -> Option<(u32, Self)> {
        let ahead = self.place + if self.is_leftward { SAME_PLACE } else { -SAME_PLACE };
        let numbers = cover.crossings_of(space, self.side);
        let all = &cover.crossings[numbers.start as usize..numbers.end as usize];
        let index = all.partition_point(|crossing| crossing.span[1] <= ahead);
        let crossing = all.get(index).filter(|crossing| crossing.span[0] <= ahead)?;
        let ([from, to], far) = (crossing.span, crossing.far_span);
        let end = usize::from(!self.is_leftward);
        let place = match (self.place - crossing.span[end]).abs() <= SAME_PLACE {
            true => far[end],
            false => far[0] + (far[1] - far[0]) * (self.place - from) / (to - from),
        };
        let is_leftward = self.is_leftward == (far[1] > far[0]);
        Some((numbers.start + index as u32, Self { side: crossing.to, place, is_leftward }))
    }

    /// The same in every cell of its triangle.
    fn key_in_room(self, cover: &Cover) -> impl PartialEq + use<> {
        let cell = &cover.cells[self.side as usize / 3];
        (cell.room, cell.triangle, self.side % 3, self.rough_place(), self.is_leftward)
    }

    fn rough_place(self) -> u32 {
        // An irrational step keeps round numbers away from the borders between keys.
        (self.place * 1e7 * std::f64::consts::SQRT_2) as u32
    }
}

/// How a turn ends.
#[derive(Clone, Copy, PartialEq)]
enum Lap {
    Home,
    Spiral,
    Stopped,
}

#[derive(Default)]
pub(super) struct Corners {
    pub all: Vec<Corner>,
    pub sectors: Vec<Sector>,
    /// By side: its cell's apex, once that has been asked for.
    facing: Vec<Option<Vertex>>,
    /// By side and place: a corner that lies midway along it.
    midway: HashMap<(u32, u32), Option<Vertex>>,
    /// The spokes by which the latest turn entered its cells.
    turn: Vec<Spoke>,
}

impl Corners {
    /// The apex that faces a side across its cell.
    #[inline]
    pub fn facing(&mut self, cover: &mut Cover, space: Space<'_>, side: u32) -> Vertex {
        match self.facing.get(side as usize) {
            Some(&Some(vertex)) => vertex,
            _ => self.add_facing(cover, space, side),
        }
    }

    /// A spoke's point.
    pub fn of(&mut self, cover: &mut Cover, space: Space<'_>, spoke: Spoke) -> Vertex {
        if let Some(side) = spoke.faced().next().filter(|_| !spoke.is_midway()) {
            return self.facing(cover, space, side);
        }
        let key = (spoke.side, spoke.rough_place());
        if !self.midway.contains_key(&key) {
            self.add(cover, space, spoke);
        }
        *self.midway.entry(key).or_default().get_or_insert(NO_VERTEX)
    }

    /// The corner at a place midway along a side, with the sector that holds a direction.
    pub fn midway(
        &mut self,
        cover: &mut Cover,
        space: Space<'_>,
        side: u32,
        place: f64,
        direction: DVec2,
    ) -> Vertex {
        let first = self.of(cover, space, Spoke { side, place, is_leftward: true });
        let Some(sector) = self.sectors.get(first.sector as usize) else { return NO_VERTEX };
        // It has two sectors in the cell, which meet at the apex.
        let is_second = sector.sense * (cover.apex(side) - sector.at).perp_dot(direction) > 0.0;
        Vertex { sector: first.sector + u32::from(is_second), ..first }
    }

    /// The crossings that lead round a corner from one of its sectors to another.
    pub fn crossings_between(&self, from: u32, to: u32) -> Vec<u32> {
        let (end, passed) = if from <= to { (1, from..to) } else { (0, to + 1..from + 1) };
        let crossings = passed.map(|sector| self.sectors[sector as usize].crossings[end]);
        let mut crossings = Vec::from_iter(crossings.filter(|&crossing| crossing != NONE));
        if end == 0 {
            crossings.reverse();
        }
        crossings
    }

    /// A place near a corner.
    pub fn beside(&self, cover: &Cover, corner: u32) -> Place {
        let sector = &self.sectors[self.all[corner as usize].sectors.start as usize];
        let [a, b] = cover.ends(sector.side).map(|end| (end - sector.at).normalize_and_length());
        // Both ends may be corners of the plane.
        let reach = a.1.min(b.1).min(1e14 * cover.noise) / 16.0;
        Place { cell: sector.side / 3, at: sector.at + (a.0 + b.0) * reach }
    }

    #[cold]
    fn add_facing(&mut self, cover: &mut Cover, space: Space<'_>, side: u32) -> Vertex {
        let (cell, last) = (&cover.cells[side as usize / 3], next_side(next_side(side)));
        let apex = space.world.rooms[cell.room].mesh.corners(cell.triangle)[last as usize % 3];
        if !is_at_infinity(apex) {
            self.add(cover, space, Spoke { side: last, place: 0.0, is_leftward: true });
        }
        self.facing.resize(cover.sides.len(), None);
        *self.facing[side as usize].get_or_insert(NO_VERTEX)
    }

    fn add(&mut self, cover: &mut Cover, space: Space<'_>, seed: Spoke) {
        let (mut lap, last) = self.turn(cover, space, seed);
        if lap == Lap::Stopped {
            (lap, _) = self.turn(cover, space, last);
        }
        let (corner, first) = (self.all.len() as u32, self.sectors.len());
        let (mut angle, mut exits) = (0.0, [None; 2]);
        for index in 0..self.turn.len() {
            let spoke = self.turn[index];
            let ways = [spoke, spoke.turned()].map(|spoke| spoke.across(cover, space));
            self.facing.resize(cover.sides.len(), None);
            let (at, number) = (along(cover.ends(spoke.side), spoke.place), self.sectors.len());
            for side in spoke.faced() {
                let [right, left] = cover.ends(side).map(|end| end - at);
                let angles = [angle, angle + angle_between(right, left)];
                let sense = if spoke.is_leftward { 1.0 } else { -1.0 };
                self.sectors.push(Sector { corner, side, at, angles, sense, crossings: [NONE; 2] });
                angle = angles[1];
            }
            let known = match spoke.is_midway() {
                true => self.midway.entry((spoke.side, spoke.rough_place())).or_default(),
                false => &mut self.facing[self.sectors[number].side as usize],
            };
            known.get_or_insert(Vertex { corner, sector: number as u32 });
            for (end, sector) in [number, self.sectors.len() - 1].into_iter().enumerate() {
                let Some((crossing, beyond)) = ways[end] else { continue };
                self.sectors[sector].crossings[end] = crossing;
                if !cover.crossings[crossing as usize].is_two_way {
                    exits[end] = Some(beyond);
                }
            }
        }
        self.all.push(Corner {
            at: self.sectors[first].at,
            sectors: first as u32..self.sectors.len() as u32,
            angle,
            is_closed: lap == Lap::Home,
            exits,
            is_spiral: lap == Lap::Spiral,
        });
    }

    /// Turns from a spoke across its cell and onward. Also gives the spoke at which that ends.
    fn turn(&mut self, cover: &mut Cover, space: Space<'_>, first: Spoke) -> (Lap, Spoke) {
        self.turn.clear();
        let mut spoke = first;
        loop {
            self.turn.push(spoke);
            let last = spoke.turned();
            spoke = match last.across(cover, space) {
                Some((crossing, beyond)) if cover.crossings[crossing as usize].is_two_way => beyond,
                _ => return (Lap::Stopped, last),
            };
            if spoke.key_in_room(cover) == first.key_in_room(cover) {
                return (if spoke.side == first.side { Lap::Home } else { Lap::Spiral }, last);
            } else if self.turn.len() > 4 * cover.sides.len() {
                return (Lap::Spiral, last);
            }
        }
    }
}
