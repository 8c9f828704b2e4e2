//! Adds up many faint lights at the nodes of a grid, where drawing each would cost too much and
//! would be lost in rounding.

use std::ops::Range;

use glam::{DVec2, Vec2, Vec3};

use super::cones::Cone;
use crate::geometry::{Bounds, edges};

/// Cells from the top of the picture to its bottom.
pub(super) const ROWS: f64 = 48.0;
/// The fewest cells across what a lamp reaches.
pub(super) const CELLS_A_LAMP: f64 = 16.0;
/// Working out this many nodes for one cone costs as much as one corner.
pub(super) const SAMPLES_A_CORNER: usize = 256;

/// Its nodes lie at whole multiples of `cell` in view space, so that tiles agree on them.
#[derive(Default)]
pub(super) struct Grid {
    cell: f64,
    /// For each row of cells, those that are wanted.
    rows: Vec<Range<usize>>,
    /// The nodes that are wanted, row by row.
    nodes: Vec<Vec2>,
    /// For each row of nodes, the column and the place of its first.
    firsts: Vec<(usize, usize)>,
    /// Red, green and blue at each node.
    light: [Vec<f32>; 3],
}

impl Grid {
    /// Begins with no light, on the cells that a convex polygon meets.
    pub fn lay_over(&mut self, polygon: &[DVec2], cell: f64) {
        let bounds = Bounds::of(polygon.iter().copied());
        let origin = (bounds.min / cell).floor();
        let size = ((bounds.max / cell).floor() - origin + 1.0).as_usizevec2();
        self.cell = cell;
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
        self.firsts.clear();
        for row in 0..=size.y {
            let beside = &self.rows[row.saturating_sub(1)..(row + 1).min(size.y)];
            let (left, right) = (beside.iter().map(|it| it.start), beside.iter().map(|it| it.end));
            let columns = left.min().unwrap_or(0)..=right.max().unwrap_or(0);
            self.firsts.push((*columns.start(), self.nodes.len()));
            let node = |x| ((origin + DVec2::new(x as f64, row as f64)) * cell).as_vec2();
            self.nodes.extend(columns.map(node));
        }
        for light in &mut self.light {
            light.clear();
            light.resize(self.nodes.len(), 0.0);
        }
    }

    /// Gives how many nodes were worked out.
    pub fn add(&mut self, cone: &Cone) -> usize {
        let Bounds { min, max } = cone.reach();
        let [from, to] =
            [min.y, max.y].map(|y| self.nodes.partition_point(|node| node.y < y as f32));
        let (share, color) = (cone.sampler(self.cell), cone.color);
        let [red, green, blue] = self.light.each_mut().map(|light| &mut light[from..to]);
        for (((&node, red), green), blue) in
            self.nodes[from..to].iter().zip(red).zip(green).zip(blue)
        {
            let share = share(node);
            *red += share * color.x;
            *green += share * color.y;
            *blue += share * color.z;
        }
        to - from
    }

    /// Gives each cell's corners with their light.
    pub fn cells(&self, mut found: impl FnMut([(DVec2, Vec3); 4])) {
        for (row, columns) in self.rows.iter().enumerate() {
            for column in columns.clone() {
                let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(across, up)| {
                    let (first, place) = self.firsts[row + up];
                    let place = place + column + across - first;
                    (self.nodes[place].as_dvec2(), self.light.each_ref().map(|it| it[place]).into())
                });
                if corners.iter().any(|corner| corner.1 != Vec3::ZERO) {
                    found(corners);
                }
            }
        }
    }
}
