//! Where bodies lie, room by room, in grids that find the near ones in constant time.

use foldhash::HashMap;
use glam::{DAffine2, DVec2, I64Vec2};

use super::body::BodyId;
use crate::geometry::{Bounds, NONE};

/// A whole body as it would lie in one room, though walls and portals may cut some of it off. One
/// that straddles a portal has a footprint on each side.
#[derive(Clone, Copy)]
pub(super) struct Footprint {
    pub body: BodyId,
    pub room: usize,
    /// From the unit disc, with the body where it was when this was made.
    pub to_room: DAffine2,
    /// Of the body and its margin.
    pub bounds: Bounds,
}

struct Entry {
    footprint: Footprint,
    /// The next in its cell, and the next of its body.
    in_cell: u32,
    of_body: u32,
}

/// Holds each footprint that is no larger than a cell, in the cell of its middle.
struct Grid {
    side: f64,
    /// The first entry of each cell that has any.
    cells: HashMap<I64Vec2, u32>,
}

impl Grid {
    fn cell(&self, point: DVec2) -> I64Vec2 {
        (point / self.side).floor().as_i64vec2()
    }
}

#[derive(Default)]
pub(super) struct Footprints {
    entries: Vec<Entry>,
    vacant: Vec<u32>,
    /// By body: its first entry.
    firsts: Vec<u32>,
    /// By room: a grid for each power of two that has been needed.
    grids: Vec<Vec<Grid>>,
}

impl Footprints {
    pub fn clear(&mut self) {
        self.entries.clear();
        self.vacant.clear();
        self.firsts.clear();
        self.grids.iter_mut().flatten().for_each(|grid| grid.cells.clear());
    }

    pub fn add(&mut self, footprint: Footprint) {
        let number = self.vacant.pop().unwrap_or(self.entries.len() as u32);
        self.firsts.resize(self.firsts.len().max(footprint.body.0 + 1), NONE);
        let of_body = std::mem::replace(&mut self.firsts[footprint.body.0], number);
        let grid = grid_for(&mut self.grids, &footprint);
        let in_cell =
            grid.cells.insert(grid.cell(footprint.bounds.centre()), number).unwrap_or(NONE);
        let entry = Entry { footprint, in_cell, of_body };
        match self.entries.get_mut(number as usize) {
            Some(old) => *old = entry,
            None => self.entries.push(entry),
        }
    }

    /// Takes away all of a body's. Gives how many entries were passed.
    pub fn remove(&mut self, body: BodyId) -> usize {
        let mut passed = 0;
        let mut number = self.firsts.get_mut(body.0).map_or(NONE, |it| std::mem::replace(it, NONE));
        while let Some(&Entry { footprint, in_cell, of_body }) = self.entries.get(number as usize) {
            let grid = grid_for(&mut self.grids, &footprint);
            let cell = grid.cell(footprint.bounds.centre());
            let mut before = grid.cells[&cell];
            if before != number {
                while self.entries[before as usize].in_cell != number {
                    (before, passed) = (self.entries[before as usize].in_cell, passed + 1);
                }
                self.entries[before as usize].in_cell = in_cell;
            } else if in_cell == NONE {
                grid.cells.remove(&cell);
            } else {
                grid.cells.insert(cell, in_cell);
            }
            self.vacant.push(number);
            number = of_body;
        }
        passed
    }

    pub fn of(&self, body: BodyId) -> impl Iterator<Item = &Footprint> {
        let first = self.firsts.get(body.0).and_then(|&first| self.entries.get(first as usize));
        let next = |entry: &&Entry| self.entries.get(entry.of_body as usize);
        std::iter::successors(first, next).map(|entry| &entry.footprint)
    }

    /// Calls `found` for each that meets a part of a room, in no useful order. Gives how many
    /// entries were passed.
    pub fn search(&self, room: usize, part: Bounds, mut found: impl FnMut(&Footprint)) -> usize {
        let mut passed = 0;
        let mut visit = |mut number: u32| {
            while let Some(entry) = self.entries.get(number as usize) {
                if entry.footprint.bounds.meets(part) {
                    found(&entry.footprint);
                }
                (number, passed) = (entry.in_cell, passed + 1);
            }
        };
        for grid in self.grids.get(room).into_iter().flatten().filter(|it| !it.cells.is_empty()) {
            let Bounds { min, max } = part.grown(grid.side / 2.0);
            let (low, high) = (grid.cell(min), grid.cell(max));
            if (high.as_dvec2() - low.as_dvec2() + 1.0).element_product() > grid.cells.len() as f64
            {
                grid.cells.values().for_each(|&first| visit(first));
                continue;
            }
            for y in low.y..=high.y {
                let row = (low.x..=high.x).filter_map(|x| grid.cells.get(&I64Vec2::new(x, y)));
                row.for_each(|&first| visit(first));
            }
        }
        passed
    }
}

fn grid_for<'a>(grids: &'a mut Vec<Vec<Grid>>, footprint: &Footprint) -> &'a mut Grid {
    const EXPONENT: u64 = 0x7ff << 52;
    let size = footprint.bounds.size().max_element().max(1e-30);
    let side = 2.0 * f64::from_bits(size.to_bits() & EXPONENT);
    grids.resize_with(grids.len().max(footprint.room + 1), Vec::new);
    let grids = &mut grids[footprint.room];
    let place = grids.iter().position(|grid| grid.side == side).unwrap_or_else(|| {
        grids.push(Grid { side, cells: HashMap::default() });
        grids.len() - 1
    });
    &mut grids[place]
}
