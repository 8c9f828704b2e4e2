//! The polygons of the light's picture.
//!
//! The depth buffer says which tile of the eye's sight each pixel is. Nothing inside a tile stops
//! light, so a beam that meets one can be drawn over all of it as an endless cone, with soft flanks.
//! That cannot leak, and no pixel depends on where a rasteriser puts an edge.

mod cones;
mod grid;

use glam::DVec2;

use super::batches::triangulate;
use super::clip::{OVERHANG, Tile};
use super::list::{Cone, Draw, DrawList, Job, LitCorner, Source};
use super::tessellator::Window;
use crate::geometry::Bounds;
use crate::space::light::Lighting;
use cones::Cones;
use grid::Grid;

/// How far past a tile its light goes on, in pixels of the light's picture: as far as is blended.
const APRON: f64 = 1.5;
/// A step between tiles that any depth buffer keeps, for as many as a picture can have.
const TILE_STEP: f32 = 1.0 / 1_048_576.0;
/// With more lamps than this on a tile, the faint ones are added up on a grid.
const CROWD: usize = 32;
/// How many times a lamp's light its penumbrae may add at one place, before as much is taken away.
const HEADROOM: f32 = 2.0;

/// The indices of each draw, in order: aprons, tiles, light that is added, and light that is taken.
#[derive(Default)]
struct Polygons {
    corners: Vec<LitCorner>,
    indices: [Vec<u32>; 4],
}

impl Polygons {
    fn mask(&mut self, draw: usize, corners: &[DVec2], tile: f32) {
        let first = self.corners.len() as u32;
        let corner =
            |at: &DVec2| LitCorner { view: at.as_vec2().into(), tile, ..Default::default() };
        self.corners.extend(corners.iter().map(corner));
        triangulate(first, corners.len() as u32, &mut self.indices[draw]);
    }

    /// A convex polygon with a colour at each corner, all of one sign.
    fn light(&mut self, corners: impl Iterator<Item = (DVec2, glam::Vec3)>, tile: f32, cone: Cone) {
        let (first, mut sum) = (self.corners.len() as u32, (DVec2::ZERO, glam::Vec3::ZERO));
        let corner = |at: DVec2, color: glam::Vec3| LitCorner {
            view: at.as_vec2().into(),
            tile,
            color: color.abs().into(),
            cone,
        };
        for (at, color) in corners {
            sum = (sum.0 + at, sum.1 + color);
            self.corners.push(corner(at, color));
        }
        // Light adds up, so nothing may be covered twice. A fan from a corner would have slivers
        // along straight sides, which rounding can turn over.
        let count = self.corners.len() as u32 - first;
        self.corners.push(corner(sum.0 / f64::from(count), sum.1 / count as f32));
        let fan = (0..count).flat_map(|i| [count, i, (i + 1) % count].map(|k| first + k));
        self.indices[2 + usize::from(sum.1.element_sum() < 0.0)].extend(fan);
    }
}

/// Keeps its memory from frame to frame.
#[derive(Default)]
pub(super) struct Lights {
    pub lighting: Lighting,
    /// The size of a pixel of the light's picture, and of a cell of the grid.
    pixel: f64,
    cell: f64,
    tile: f32,
    needs_headroom: bool,
    polygons: Polygons,
    cones: Cones,
    grid: Grid,
    polygon: Vec<DVec2>,
}

impl Lights {
    pub fn begin(&mut self, pixel: f64, view_height: f64) {
        (self.pixel, self.cell) = (pixel, (view_height / grid::ROWS).max(2.0 * pixel));
        (self.tile, self.needs_headroom) = (0.0, false);
        self.polygons.corners.clear();
        self.polygons.indices.iter_mut().for_each(Vec::clear);
    }

    /// Adds to `work`, in corners, and stops once that passes `budget`.
    pub fn view(&mut self, window: &Window<'_>, work: &mut usize, budget: usize) {
        let patches = self.lighting.in_room(window.map.room as usize);
        *work += self.cones.place(patches, window);
        for tile in window.tiles_meeting(window.bounds) {
            if *work > budget {
                return;
            }
            let before = self.polygons.corners.len();
            *work += self.tile(tile, window.screen) + self.polygons.corners.len() - before;
        }
    }

    fn tile(&mut self, tile: Tile<'_>, screen: Bounds) -> usize {
        let Self { polygons, cones, polygon, .. } = self;
        self.tile += TILE_STEP;
        // The aprons also fill any crack between tiles.
        tile.grown(APRON * self.pixel, polygon);
        screen.cut(polygon);
        polygons.mask(0, polygon, self.tile);
        polygons.mask(1, tile.corners, self.tile);
        let mut work = cones.find(tile, self.pixel);
        let (lamps, all) = (cones.lamps.len(), cones.lamps.iter().sum::<f32>());
        let taken = cones.found.iter().filter(|cone| cone.color.min_element() < 0.0);
        let brightest = taken.map(|cone| cone.peak).fold(0.0, f32::max);
        self.needs_headroom |= brightest > 0.0 && all + HEADROOM * brightest > cones::MOST_LIGHT;

        let least = if lamps > CROWD { 2.0 * all / CROWD as f32 } else { 0.0 };
        let reach = (APRON + OVERHANG) * self.pixel;
        for cone in cones.found.iter().filter(|cone| cone.peak > least) {
            tile.grown(reach, polygon);
            cone.cut(polygon, self.pixel);
            screen.cut(polygon);
            if polygon.len() > 2 {
                let corners = polygon.iter().map(|&corner| (corner, cone.color));
                polygons.light(corners, self.tile, cone.for_shader(self.pixel));
            }
        }
        if least > 0.0 {
            tile.grown(reach, polygon);
            self.grid.lay_over(polygon, self.cell);
            let faint = cones.found.iter().filter(|cone| cone.peak <= least);
            work += faint.map(|cone| self.grid.add(cone)).sum::<usize>() / grid::SAMPLES_A_CORNER;
            self.grid.cells(|corners| polygons.light(corners.into_iter(), self.tile, cones::EVEN));
        }
        work
    }

    pub fn finish(&mut self, list: &mut DrawList) {
        list.needs_headroom = self.needs_headroom;
        list.lit_corners.clone_from(&self.polygons.corners);
        list.lit_indices.clear();
        let [aprons, tiles, added, taken] = &self.polygons.indices;
        for (job, parts) in [
            (Job::Tiles, [aprons, tiles].as_slice()),
            (Job::AddLight, &[added]),
            (Job::TakeLight, &[taken]),
        ] {
            let first = list.lit_indices.len() as u32;
            parts.iter().for_each(|indices| list.lit_indices.extend(*indices));
            let range = first..list.lit_indices.len() as u32;
            if !range.is_empty() && !added.is_empty() {
                list.light_draws.push(Draw::plain(job, Source::LitCorners, range));
            }
        }
    }
}
