//! For each cell of a grid over the picture, the visible walls that can be nearest to a point of it.
//! They are in view space, so portals leave no trace.

use std::ops::Range;

use glam::{DVec2, UVec2};

use crate::geometry::{Bounds, nearest};
use crate::space::sight::{End, Sight};

/// The cells along each side, and the width of the table. `wall_distance` knows both.
const CELLS: u32 = 64;
const WIDTH: u32 = 256;
/// A cell that has more keeps those nearest to its middle.
const MOST_IN_A_CELL: u32 = 32;
pub(crate) const TABLE: UVec2 = UVec2::new(WIDTH, CELLS * CELLS * (1 + MOST_IN_A_CELL) / WIDTH);
/// How far outside the picture a wall still counts, as a share of the picture's height.
pub(super) const BEYOND: f64 = 0.25;

#[derive(Default)]
pub(super) struct Walls {
    /// The candidates of each block that is being divided, the smallest block's last.
    stack: Vec<[DVec2; 2]>,
    half: DVec2,
}

impl Walls {
    /// The table has whole rows: for each cell from the top left, where its walls begin and end, and
    /// then the walls, each as its two ends.
    pub fn tabulate(&mut self, sight: &Sight, half: DVec2, table: &mut Vec<[f32; 4]>) {
        let blocked = sight.wedges.iter().filter(|wedge| matches!(wedge.end, End::Blocked(_)));
        self.half = half;
        self.stack.clear();
        self.stack.extend(blocked.map(|wedge| wedge.far_ends()).filter(|[a, b]| a != b));
        table.resize((CELLS * CELLS) as usize, [0.0; 4]);
        self.divide(UVec2::ZERO, CELLS, 0..self.stack.len(), table);
        table.resize(table.len().next_multiple_of(WIDTH as usize), [0.0; 4]);
    }

    /// Fills in a square block of cells, whose nearest walls are among those at `among` in the stack.
    fn divide(&mut self, first: UVec2, side: u32, among: Range<usize>, table: &mut Vec<[f32; 4]>) {
        let point = |cell: UVec2| {
            (cell.as_dvec2() * 2.0 / f64::from(CELLS) - 1.0) * self.half * DVec2::new(1.0, -1.0)
        };
        let block = Bounds::of([point(first), point(first + side)]);
        let (middle, start) = (block.centre(), self.stack.len());
        let away = |wall, from: DVec2| nearest(wall, from).distance_squared(from);
        let by_nearness =
            |a: &[DVec2; 2], b: &[DVec2; 2]| away(*a, middle).total_cmp(&away(*b, middle));
        let Some(best) = self.stack[among.clone()].iter().copied().min_by(by_nearness) else {
            return;
        };
        // Where one point is nearer than a wall is a convex region, so the block's corners decide.
        let (foot, corners) = (nearest(best, middle), block.corners());
        for place in among {
            let wall = self.stack[place];
            if wall == best || corners.iter().any(|&at| away(wall, at) < foot.distance_squared(at))
            {
                self.stack.push(wall);
            }
        }
        let kept = start..self.stack.len();
        if side > 1 && kept.len() > 1 {
            for quarter in [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE] {
                self.divide(first + quarter * side / 2, side / 2, kept.clone(), table);
            }
        } else {
            let (walls, from, most) = (&mut self.stack[kept], table.len(), MOST_IN_A_CELL as usize);
            if walls.len() > most {
                walls.select_nth_unstable_by(most, by_nearness);
            }
            let ends = |[a, b]: &[DVec2; 2]| [a.x, a.y, b.x, b.y].map(|number| number as f32);
            table.extend(walls.iter().take(most).map(ends));
            let list = [from as f32, table.len() as f32, 0.0, 0.0];
            for row in first.y..first.y + side {
                table[(row * CELLS + first.x) as usize..][..side as usize].fill(list);
            }
        }
        self.stack.truncate(start);
    }
}
