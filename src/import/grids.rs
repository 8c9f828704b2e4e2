//! The text of `cells`, for tiles of one sheet that may lie far apart.

use std::fmt::Write;

use glam::I64Vec2;

use crate::level::Flips;

/// A grid may have this many empty cells for each full one, and a few more. Beyond that it is split.
const SPARSEST: i64 = 16;
const SMALL: i64 = 1024;

#[derive(Clone, Copy)]
pub(super) struct Cell {
    pub place: I64Vec2,
    pub number: u32,
    pub flips: Flips,
}

pub(super) struct Grid {
    /// The place of its top left cell.
    pub corner: I64Vec2,
    pub count: usize,
    pub toml: String,
}

pub(super) fn add(cells: &mut [Cell], grids: &mut Vec<Grid>) {
    let places = || cells.iter().map(|cell| cell.place);
    let corners = places().reduce(I64Vec2::min).zip(places().reduce(I64Vec2::max));
    let Some((corner, last)) = corners else { return };
    let size = last - corner + 1;
    if size.x.saturating_mul(size.y) > SPARSEST * cells.len() as i64 + SMALL {
        let axis = size.max_position();
        cells.sort_by_key(|cell| cell.place[axis]);
        let middle = cells.partition_point(|it| it.place[axis] - corner[axis] < size[axis] / 2);
        let (low, high) = cells.split_at_mut(middle);
        return [low, high].into_iter().for_each(|half| add(half, grids));
    }
    let mut words = vec![None; size.element_product() as usize];
    for cell in &*cells {
        words[(cell.place - corner).dot(I64Vec2::new(1, size.x)) as usize] = Some(cell);
    }
    let width = cells.iter().map(|cell| word(cell).len()).max().unwrap_or(1);
    let mut toml = "\"\"\"\n".to_owned();
    for row in words.chunks(size.x as usize) {
        // A row may end at its last tile.
        let length = row.iter().rposition(Option::is_some).unwrap_or(0) + 1;
        for cell in &row[..length] {
            write!(toml, "{:>width$} ", cell.map_or(".".into(), word)).ok();
        }
        toml.pop();
        toml.push('\n');
    }
    grids.push(Grid { corner, count: cells.len(), toml: toml + "\"\"\"" });
}

fn word(cell: &Cell) -> String {
    let mut word = cell.number.to_string();
    word.extend(Flips::LETTERS.into_iter().zip(cell.flips.0).filter(|it| it.1).map(|it| it.0));
    word
}
