//! The world as a walker measures it, built only where a search goes.
//!
//! A *cell* is a triangle of a room under one way of measuring, in coordinates whose lengths are the
//! walker's. Where every loop of links is rigid, a triangle has one cell. Where a loop scales or
//! shears, it has one for each size and shape in which the walker comes to it.

use std::ops::Range;

use foldhash::HashMap;
use glam::{DMat2, DVec2};

use super::work::{self, Work};
use crate::geometry::{NONE, hair_under, is_at_infinity, next_side, project, scales};
use crate::space::Space;
use crate::world::{Passage, Pose, Purpose, SAME_PLACE};

/// Ways of measuring that agree to this share have one cell, as in a level typed to a few places.
const ALIKE: f64 = 1e-3;
/// A loop that scales could be gone round for ever, to ever less gain. So a triangle has only so
/// many cells, which measure at most this many times more or less than its first.
const MOST_CELLS_OF_A_TRIANGLE: usize = 32;
const MOST_CHANGE: f64 = 70.0;
const MOST_FURTHER_CELLS: usize = 100_000;

pub(super) struct Cell {
    pub room: usize,
    pub triangle: u32,
    /// From the room's coordinates to the cell's. It never mirrors.
    pub frame: DMat2,
    /// How many links that change the frame were crossed in first coming to it.
    changes: u32,
    /// Another cell of the same triangle, or `NONE`.
    next: u32,
}

/// Cell `c` has sides `3c`, `3c + 1` and `3c + 2`, anticlockwise.
pub(super) struct Side {
    /// Its right end, for someone in the cell who faces it.
    pub start: DVec2,
    /// Of unit length, toward its left end.
    pub direction: DVec2,
    /// Its crossings, from right to left. The start is `NONE` until they are asked for.
    crossings: Range<u32>,
    /// Whether a way on was left out, because its triangle may have no more cells.
    pub is_cut_off: bool,
}

/// A way from a side of one cell into a side of another.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub from: u32,
    pub to: u32,
    /// The part of `from` that it takes up: 0 is the right end and 1 the left.
    pub span: [f64; 2],
    /// The same two points on `to`.
    pub far_span: [f64; 2],
    /// Its place in `maps`, or `NONE` where both cells have the same coordinates.
    map: u32,
    /// Whether turning back leads back.
    pub is_two_way: bool,
}

impl Crossing {
    pub fn is_undone_by(&self, next: &Self) -> bool {
        let ([a, b], [from, to]) = (self.far_span, next.span);
        self.is_two_way && self.to == next.from && (from..to).contains(&a.midpoint(b))
    }
}

/// From one cell's coordinates to the next's.
#[derive(Clone, Copy)]
pub(super) struct Map {
    pub matrix: DMat2,
    /// One point in both. Measuring from it keeps precision that a plain shift would lose.
    pub near: DVec2,
    pub far: DVec2,
}

impl Map {
    #[inline]
    pub fn apply(&self, point: DVec2) -> DVec2 {
        self.matrix * (point - self.near) + self.far
    }
}

/// A point that is strictly inside a cell, in the cell's coordinates.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub cell: u32,
    pub at: DVec2,
}

/// A point of a room, in whichever cell it is come to.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub room: usize,
    pub triangle: u32,
    pub at: DVec2,
}

impl Target {
    pub fn new(space: Space<'_>, pose: Pose) -> Self {
        let mesh = &space.world.rooms[pose.room].mesh;
        let triangle = mesh.locate(pose.at);
        Self { room: pose.room, triangle, at: mesh.inside(triangle, pose.at) }
    }
}

#[derive(Default)]
pub(super) struct Cover {
    pub cells: Vec<Cell>,
    pub sides: Vec<Side>,
    pub crossings: Vec<Crossing>,
    maps: Vec<Map>,
    /// By room and triangle: its newest cell.
    newest: HashMap<(usize, u32), u32>,
    /// The largest share by which two ways of measuring that have one cell differ.
    pub strain: f64,
    /// How far rounding may have moved any of its points.
    pub noise: f64,
    pub has_one_way: bool,
    /// Whether a cell was left out, because its triangle may have no more.
    pub is_cut_off: bool,
    /// Of the call under way, for every search to add to.
    pub work: Work,
}

impl Cover {
    /// Whether some triangle has been come to under more than one way of measuring.
    pub fn is_layered(&self) -> bool {
        self.is_cut_off || self.cells.len() > self.newest.len()
    }

    /// Its cells, unless it is layered.
    pub fn rigid_cells(&self) -> usize {
        if self.is_layered() { 0 } else { self.cells.len() }
    }

    /// Whether each way is as long as its way back, so far as it is built.
    pub fn is_symmetric(&self) -> bool {
        !self.has_one_way && !self.is_layered()
    }

    /// Whether no other cell of its triangle was come to with fewer changes of frame.
    pub fn is_most_direct(&self, cell: u32) -> bool {
        let Cell { room, triangle, changes, .. } = self.cells[cell as usize];
        let cell = |number: u32| self.cells.get(number as usize);
        let mut others =
            std::iter::successors(cell(self.newest[&(room, triangle)]), |it| cell(it.next));
        others.all(|other| other.changes >= changes)
    }

    /// How far rounding may have moved a point of a cell.
    pub fn noise_at(&self, cell: u32, at: DVec2) -> f64 {
        let frame = self.cells[cell as usize].frame;
        hair_under(frame, frame.inverse() * at)
    }

    /// The right end, then the left.
    #[inline]
    pub fn ends(&self, side: u32) -> [DVec2; 2] {
        [side, next_side(side)].map(|side| self.sides[side as usize].start)
    }

    /// The point of a side's cell that is not on it.
    #[inline]
    pub fn apex(&self, side: u32) -> DVec2 {
        self.sides[next_side(next_side(side)) as usize].start
    }

    /// `None` where both cells have the same coordinates.
    #[inline]
    pub fn map(&self, crossing: &Crossing) -> Option<&Map> {
        self.maps.get(crossing.map as usize)
    }

    /// A map from a cell's directions to a view, as it is for the cell beyond a crossing.
    #[inline]
    pub fn view_beyond(&self, crossing: &Crossing, view: DMat2) -> DMat2 {
        self.map(crossing).map_or(view, |map| view * map.matrix.inverse())
    }

    /// Where a target is in a cell, if it is there.
    #[inline]
    pub fn find(&self, cell: u32, target: &Target) -> Option<DVec2> {
        let cell = &self.cells[cell as usize];
        (cell.triangle == target.triangle && cell.room == target.room)
            .then(|| cell.frame * target.at)
    }

    /// The place of a target, if its triangle has a cell and no triangle has more.
    pub fn only_place(&self, target: &Target) -> Option<Place> {
        let cell = *self.newest.get(&(target.room, target.triangle))?;
        Some(Place { cell, at: self.find(cell, target)? }).filter(|_| !self.is_layered())
    }

    /// `None` if its triangle may have no more cells.
    pub fn place(&mut self, space: Space<'_>, pose: Pose) -> Option<Place> {
        let target = Target::new(space, pose);
        let cell = self.cell(space, (target.room, target.triangle), upright(pose.frame), 0)?;
        Some(Place { cell, at: self.find(cell, &target)? })
    }

    /// From a cell's directions to those of the view of a pose in it.
    pub fn view_of(&self, cell: u32, pose: Pose) -> DMat2 {
        pose.frame * self.cells[cell as usize].frame.inverse()
    }

    #[inline]
    pub fn crossings_of(&mut self, space: Space<'_>, side: u32) -> Range<u32> {
        if self.sides[side as usize].crossings.start == NONE {
            let first = self.crossings.len() as u32;
            self.add_crossings(space, side);
            self.sides[side as usize].crossings = first..self.crossings.len() as u32;
        }
        self.sides[side as usize].crossings.clone()
    }

    /// The crossing that undoes another.
    pub fn way_back(&mut self, space: Space<'_>, number: u32) -> Option<u32> {
        let crossing = self.crossings[number as usize];
        let mut others = self.crossings_of(space, crossing.to);
        others.find(|&other| crossing.is_undone_by(&self.crossings[other as usize]))
    }

    fn cell(
        &mut self,
        space: Space<'_>,
        (room, triangle): (usize, u32),
        frame: DMat2,
        changes: u32,
    ) -> Option<u32> {
        let newest = self.newest.get(&(room, triangle)).copied().unwrap_or(NONE);
        let (mut number, mut count, mut change) = (newest, 0, DMat2::IDENTITY);
        let mut is_most_direct = true;
        while let Some(cell) = self.cells.get(number as usize) {
            is_most_direct &= changes < cell.changes;
            change = frame * cell.frame.inverse();
            if strain(change) <= ALIKE {
                self.strain = self.strain.max(strain(change));
                return Some(number);
            }
            (number, count) = (cell.next, count + 1);
        }
        let is_full = self.cells.len() - self.newest.len() >= MOST_FURTHER_CELLS;
        let [least, most] = scales(change);
        let has_room =
            !is_full && count < MOST_CELLS_OF_A_TRIANGLE && most.max(1.0 / least) <= MOST_CHANGE;
        // A walker that has grown comes first, and must not crowd out the one that went straight there.
        if !has_room && !is_most_direct {
            self.is_cut_off = true;
            return None;
        }
        self.work.add(work::CELL);
        let points = space.world.rooms[room].mesh.corners(triangle);
        for (number, point) in points.into_iter().enumerate() {
            if !is_at_infinity(point) {
                self.noise = self.noise.max(hair_under(frame, point));
            }
            self.sides.push(Side {
                start: frame * point,
                direction: (frame * (points[(number + 1) % 3] - point)).normalize(),
                crossings: NONE..NONE,
                is_cut_off: false,
            });
        }
        self.newest.insert((room, triangle), self.cells.len() as u32);
        self.cells.push(Cell { room, triangle, frame, changes, next: newest });
        Some(self.cells.len() as u32 - 1)
    }

    #[cold]
    fn add_crossings(&mut self, space: Space<'_>, side: u32) {
        let Cell { room: number, triangle, frame, .. } = self.cells[side as usize / 3];
        let (room, edge) = (&space.world.rooms[number], 3 * triangle + side % 3);
        let half = room.mesh.edge(edge);
        match room.passage(half, Purpose::Motion, space.doors) {
            Passage::Gate(gate) => self.add_gate(space, side, gate, room.mesh.ends(edge)),
            Passage::Open if half.right != NONE => {
                let twin = next_side(next_side(half.right));
                let Some((to, far_frame)) = self.enter(space, side, number, twin, frame) else {
                    return;
                };
                let (matrix, near, far) = (far_frame * frame.inverse(), DVec2::ZERO, DVec2::ZERO);
                let map =
                    if far_frame == frame { NONE } else { self.keep(Map { matrix, near, far }) };
                let is_two_way =
                    room.passage_back(half, Purpose::Motion, space.doors) == Passage::Open;
                let (span, far_span) = ([0.0, 1.0], [1.0, 0.0]);
                self.add(Crossing { from: side, to, span, far_span, map, is_two_way });
            }
            _ => {}
        }
    }

    /// Other lines may cut the two portals at different places, so a side can have several crossings.
    fn add_gate(&mut self, space: Space<'_>, side: u32, gate: u32, ends: [DVec2; 2]) {
        let (exit, frame) = (space.world.exit(gate), self.cells[side as usize / 3].frame);
        let Some(carried) = exit.gate.carry(frame).map(upright) else { return };
        let places = ends.map(|end| exit.place(end));
        let (first, last) = exit.pieces_beyond(ends).into_inner();
        let is_backward = places[0] > places[1];
        for count in first..=last {
            let piece = if is_backward { first + last - count } else { count };
            if exit.blocker(piece, Purpose::Motion, space.doors).is_some() {
                continue;
            }
            let (room, edge) = (exit.gate.far_room, exit.entered(piece));
            let Some((to, far_frame)) = self.enter(space, side, room, edge, carried) else {
                continue;
            };
            let far_places = exit.room.mesh.ends(edge).map(|end| project(exit.portal.ends, end));
            let [a, b] = far_places;
            let shared = places.map(|place| place.max(a.min(b)).min(a.max(b)));
            let map = self.keep(Map {
                matrix: far_frame * exit.gate.inverse * frame.inverse(),
                near: frame * exit.gate.ends[0],
                far: far_frame * exit.gate.far_ends[0],
            });
            let back = exit.room.passage(exit.room.mesh.edge(edge), Purpose::Motion, space.doors);
            let leads_back = |back: u32| space.world.gates[back as usize].link == exit.gate.link;
            self.add(Crossing {
                from: side,
                to,
                span: shared.map(|place| share(places, place)),
                far_span: shared.map(|place| share(far_places, place)),
                map,
                is_two_way: !exit.gate.one_way
                    && matches!(back, Passage::Gate(back) if leads_back(back)),
            });
        }
    }

    /// The side by which a half-edge's cell is entered from `from`, and that cell's frame.
    fn enter(
        &mut self,
        space: Space<'_>,
        from: u32,
        room: usize,
        edge: u32,
        frame: DMat2,
    ) -> Option<(u32, DMat2)> {
        let near = &self.cells[from as usize / 3];
        let is_changed = frame != near.frame && strain(frame * near.frame.inverse()) > ALIKE;
        let cell = self.cell(space, (room, edge / 3), frame, near.changes + u32::from(is_changed));
        self.sides[from as usize].is_cut_off |= cell.is_none();
        cell.map(|cell| (3 * cell + edge % 3, self.cells[cell as usize].frame))
    }

    fn keep(&mut self, map: Map) -> u32 {
        self.maps.push(map);
        self.maps.len() as u32 - 1
    }

    fn add(&mut self, crossing: Crossing) {
        self.has_one_way |= !crossing.is_two_way;
        self.crossings.push(crossing);
    }
}

/// The end to measure from. The other may be a corner of the plane, which is too far out for that.
#[inline]
pub(super) fn nearer([a, b]: [DVec2; 2]) -> DVec2 {
    if a.length_squared() < b.length_squared() { a } else { b }
}

/// The frame that measures as this one does, and keeps the x axis and the side of it that y is on.
fn upright(frame: DMat2) -> DMat2 {
    let width = frame.x_axis.length();
    let y = DVec2::new(frame.x_axis.dot(frame.y_axis), frame.determinant().abs());
    DMat2::from_cols(DVec2::new(width, 0.0), y / width)
}

/// Whether two frames make the same of lengths, however they are turned or mirrored.
pub(super) fn measure_alike(a: DMat2, b: DMat2) -> bool {
    strain(upright(a) * upright(b).inverse()) <= ALIKE
}

/// The share by which a change of frame changes lengths.
fn strain(change: DMat2) -> f64 {
    let difference = (change - DMat2::IDENTITY).abs();
    difference.x_axis.max(difference.y_axis).max_element()
}

/// How far a place is from one end to the other: exactly 0 or 1 if it is at an end.
fn share([from, to]: [f64; 2], place: f64) -> f64 {
    let share = ((place - from) / (to - from)).clamp(0.0, 1.0);
    let end = share.round();
    if (share - end).abs() * (to - from).abs() <= SAME_PLACE { end } else { share }
}
