//! Gives each view a stencil value. Every value costs draw calls, so views share where they can.

use glam::DVec2;

use crate::geometry::Bounds;

/// One bit for each value that views share with those far from them.
type Taken = u8;
/// The views that find all of those taken have a value each, if there are no more than this.
const SPARE: usize = 254 - Taken::BITS as usize;
/// If there are, they take turns with a few.
const CROWDED: usize = 8;
/// Cells along each side of the picture.
const CELLS: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Value {
    /// From 0 to 253.
    pub stencil: u32,
    /// Whether a view close by may have it too.
    pub crowded: bool,
}

#[derive(Default)]
pub(super) struct StencilValues {
    pub values: Vec<Value>,
    /// The values of the views that reach each cell.
    cells: Vec<Taken>,
}

impl StencilValues {
    /// Gives each view the first value that is free wherever it reaches.
    pub fn assign(&mut self, reaches: impl Iterator<Item = Bounds>, range: DVec2) {
        self.values.clear();
        self.cells.clear();
        self.cells.resize(CELLS * CELLS, 0);
        let cell = |point: DVec2| {
            let place = (point / range + 1.0) * (CELLS as f64 / 2.0);
            place.to_array().map(|place| (place as usize).min(CELLS - 1))
        };
        for reach in reaches {
            let ([left, bottom], [right, top]) = (cell(reach.min), cell(reach.max));
            let rows = (bottom..=top).map(|row| row * CELLS + left..row * CELLS + right + 1);
            let cells = rows.clone().flat_map(|row| &self.cells[row]);
            let free = cells.fold(0, |taken, cell| taken | cell).trailing_ones();
            let crowded = free == Taken::BITS;
            for row in rows.filter(|_| !crowded) {
                self.cells[row].iter_mut().for_each(|cell| *cell |= 1 << free);
            }
            self.values.push(Value { stencil: free, crowded });
        }
        let count = self.values.iter().filter(|value| value.crowded).count();
        for (turn, value) in self.values.iter_mut().filter(|value| value.crowded).enumerate() {
            value.crowded = count > SPARE;
            value.stencil += if value.crowded { turn % CROWDED } else { turn } as u32;
        }
    }
}
