//! Pulling a point to a corner, a wall or the grid.

use glam::DVec2;

use super::Camera;
use crate::app::editor::document::{Thing, edits::tidy};
use crate::app::editor::state::Grid;
use crate::assets::limits;
use crate::geometry::nearest;

/// How far corners and edges pull, in the window's points.
const PULL: f64 = 9.0;
/// The grid is made coarser until its lines are this far apart.
const FINEST_GRID: f64 = 11.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Snapped {
    pub at: DVec2,
    /// Whether it is on a corner or an edge.
    pub touches: bool,
}

pub(super) struct Snap {
    /// `None` if nothing pulls.
    step: Option<f64>,
    camera: Camera,
}

/// The step of the grid at this zoom.
pub(super) fn grid_step(grid: Grid, camera: &Camera) -> f64 {
    grid.step * (camera.units(FINEST_GRID) / grid.step).log2().ceil().max(0.0).exp2()
}

impl Snap {
    /// `turned` does the opposite of the setting.
    pub fn new(grid: Grid, camera: Camera, turned: bool) -> Self {
        Self { step: (grid.snaps != turned).then(|| grid_step(grid, &camera)), camera }
    }

    pub fn point(&self, point: DVec2, things: &[&Thing]) -> Snapped {
        let limit = DVec2::splat(limits::COORDINATE);
        let point = point.clamp(-limit, limit);
        let Some(step) = self.step else {
            // No more digits than the pointer can tell apart.
            let step = 10_f64.powf(self.camera.units(1.0).log10().floor());
            return Snapped { at: on_grid(point, step), touches: false };
        };
        let (pull, on_grid) = (self.camera.units(PULL), on_grid(point, step));
        let closest = |a: &(f64, DVec2), b: &(f64, DVec2)| a.0.total_cmp(&b.0);
        let corners = things.iter().flat_map(|thing| thing.geometry.points());
        let corners = corners.map(|&corner| (corner.distance(point), corner));
        let edges = things.iter().flat_map(|thing| thing.geometry.edges());
        // On an edge, the place that is nearest to the grid, so that lengths come out round.
        let edges = edges.map(|edge| (nearest(edge, point).distance(point), edge));
        let edges = edges.filter(|it| it.0 <= pull).map(|it| (it.0, tidy(nearest(it.1, on_grid))));
        let corner = corners.filter(|it| it.0 <= pull).min_by(closest);
        let found = corner.or_else(|| edges.min_by(closest));
        Snapped { at: found.map_or(on_grid, |(_, at)| at), touches: found.is_some() }
    }
}

fn on_grid(point: DVec2, step: f64) -> DVec2 {
    tidy((point / step).round() * step)
}
