//! Gives each view a stencil value. Every value costs draw calls, so views share where they can.

use glam::DVec2;

use crate::geometry::Bounds;

/// The values that there are. Zero is for none and 255 for shadow.
const ALL: usize = 254;
/// The most values that are handed out when views share them.
const SHARED: usize = Taken::BITS as usize;
/// Cells along each side of the picture.
const CELLS: usize = 64;

/// One bit for each shared value.
type Taken = u16;

#[derive(Default)]
pub(super) struct StencilValues {
    /// Each view after its value, in order.
    pub views: Vec<(u32, u32)>,
    /// Whether views that share a value may reach into each other, so that the depth test is needed.
    pub clash: bool,
    /// The values of the views that reach each cell.
    cells: Vec<Taken>,
}

impl StencilValues {
    /// Views whose `reaches` do not meet cannot draw into each other.
    pub fn assign(&mut self, reaches: impl ExactSizeIterator<Item = Bounds>, range: DVec2) {
        let count = reaches.len();
        let apart = self.keep_apart(reaches, range);
        self.clash = !apart && count > ALL;
        if !apart {
            let values = if self.clash { SHARED } else { ALL };
            self.views.clear();
            self.views.extend((0..count as u32).map(|view| (view % values as u32, view)));
        }
        self.views.sort_unstable();
    }

    /// Gives each view the first value that is free wherever it reaches. False if they run out.
    fn keep_apart(&mut self, reaches: impl Iterator<Item = Bounds>, range: DVec2) -> bool {
        self.views.clear();
        self.cells.clear();
        self.cells.resize(CELLS * CELLS, 0);
        let cell = |point: DVec2| {
            let place = (point / range + 1.0) * (CELLS as f64 / 2.0);
            place.to_array().map(|place| (place as usize).min(CELLS - 1))
        };
        for (reach, view) in reaches.zip(0..) {
            let ([left, bottom], [right, top]) = (cell(reach.min), cell(reach.max));
            let rows = (bottom..=top).map(|row| row * CELLS + left..row * CELLS + right + 1);
            let cells = rows.clone().flat_map(|row| &self.cells[row]);
            let value = cells.fold(0, |taken, cell| taken | cell).trailing_ones();
            if value == Taken::BITS {
                return false;
            }
            for row in rows {
                self.cells[row].iter_mut().for_each(|cell| *cell |= 1 << value);
            }
            self.views.push((value, view));
        }
        true
    }
}
