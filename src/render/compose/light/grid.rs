//! Adds up many faint lights at the nodes of a grid, where drawing each would cost too much and
//! would be lost in rounding.

use std::ops::Range;

use glam::{DVec2, Vec3};

use super::cones::Cone;
use crate::geometry::{Bounds, edges};

/// Cells from the top of the picture to its bottom.
pub(super) const ROWS: f64 = 48.0;
/// Working out this many nodes for one cone costs as much as one corner.
pub(super) const SAMPLES_A_CORNER: usize = 64;

/// Its nodes lie at whole multiples of `cell` in view space, so all tiles agree on them.
#[derive(Default)]
pub(super) struct Grid {
    cell: f64,
    /// Of the first node, in cells.
    origin: DVec2,
    columns: usize,
    /// For each row of cells, those that are wanted.
    rows: Vec<Range<usize>>,
    /// The place in `light` of each node that is wanted, and the node.
    nodes: Vec<(usize, DVec2)>,
    light: Vec<Vec3>,
}

impl Grid {
    /// Begins with no light, on the cells that a convex polygon meets.
    pub fn lay_over(&mut self, polygon: &[DVec2], cell: f64) {
        let bounds = Bounds::of(polygon.iter().copied());
        let origin = (bounds.min / cell).floor();
        let size = ((bounds.max / cell).floor() - origin + 1.0).as_usizevec2();
        (self.cell, self.origin, self.columns) = (cell, origin, size.x + 1);
        self.rows.clear();
        self.rows.extend((0..size.y).map(|row| {
            let (mut left, mut right) = (size.x, 0);
            for [a, b] in edges(polygon).map(|side| side.map(|end| end / cell - origin)) {
                let (low, high) =
                    (a.y.min(b.y).max(row as f64), a.y.max(b.y).min(row as f64 + 1.0));
                for y in [low, high].into_iter().filter(|_| low <= high && a.y != b.y) {
                    let column = (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y)) as usize;
                    (left, right) = (left.min(column), right.max(column + 1).min(size.x));
                }
            }
            left..right
        }));
        self.nodes.clear();
        for row in 0..=size.y {
            let beside = &self.rows[row.saturating_sub(1)..(row + 1).min(size.y)];
            let (left, right) = (beside.iter().map(|it| it.start), beside.iter().map(|it| it.end));
            let node =
                |x| (row * self.columns + x, (origin + DVec2::new(x as f64, row as f64)) * cell);
            self.nodes.extend((left.min().unwrap_or(0)..=right.max().unwrap_or(0)).map(node));
        }
        self.light.clear();
        self.light.resize(self.columns * (size.y + 1), Vec3::ZERO);
    }

    /// Gives how many nodes were worked out.
    pub fn add(&mut self, cone: &Cone) -> usize {
        for &(place, node) in &self.nodes {
            self.light[place] += cone.color * cone.at(node, self.cell) as f32;
        }
        self.nodes.len()
    }

    /// Gives each cell's corners with the light that is added, and again with any that is taken.
    pub fn cells(&self, mut found: impl FnMut([(DVec2, Vec3); 4])) {
        for (row, columns) in self.rows.iter().enumerate() {
            for (column, part) in
                columns.clone().flat_map(|x| [(x, Vec3::max as fn(_, _) -> _), (x, Vec3::min)])
            {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(across, up)| {
                    let (x, y) = (column + across, row + up);
                    let at = (self.origin + DVec2::new(x as f64, y as f64)) * self.cell;
                    (at, part(self.light[y * self.columns + x], Vec3::ZERO))
                });
                if corners.iter().any(|corner| corner.1 != Vec3::ZERO) {
                    found(corners);
                }
            }
        }
    }
}
