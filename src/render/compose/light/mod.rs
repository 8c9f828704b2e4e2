//! The polygons of the light's picture.
//!
//! The depth buffer says which tile of the eye's sight each pixel is. A wall can lie inside a tile
//! only if it is seen end on, so a beam that meets a tile is drawn over it as a cone with soft flanks,
//! and seldom needs an end. No pixel depends on where a rasteriser puts an edge.

mod cones;
mod grid;

use glam::{DVec2, Vec3};

use super::batches::triangulate;
use super::clip::{OVERHANG, Tile};
use super::list::{Cone, Draw, DrawList, Job, LitCorner, Source};
use super::tessellator::Window;
use crate::geometry::{Bounds, nearest};
use crate::space::light::Lighting;
use cones::Cones;
use grid::Grid;

/// How far past a tile its light goes on, in pixels of the light's picture: as far as is blended.
const APRON: f64 = 1.5;
const CRACK: f64 = 0.05;
/// A step between tiles that any depth buffer keeps, for as many as a picture can have.
const TILE_STEP: f32 = 1.0 / 1_048_576.0;
/// How many times a lamp's light its penumbrae may add at one place, before as much is taken away.
const HEADROOM: f32 = 2.0;

/// The draws, in order. The first two are the aprons of the tiles and then the tiles.
const JOBS: [Job; 5] = [Job::Tiles, Job::Tiles, Job::WholeLight, Job::AddLight, Job::TakeLight];

#[derive(Default)]
struct Polygons {
    corners: Vec<LitCorner>,
    /// For each of [`JOBS`].
    indices: [Vec<u32>; JOBS.len()],
}

impl Polygons {
    fn add(
        &mut self,
        draw: usize,
        corners: impl Iterator<Item = (DVec2, Vec3)>,
        tile: f32,
        cone: Cone,
    ) {
        let first = self.corners.len() as u32;
        self.corners.extend(corners.map(|(at, color)| LitCorner {
            view: at.as_vec2().into(),
            tile,
            color: color.abs().into(),
            cone,
        }));
        triangulate(first, self.corners.len() as u32 - first, &mut self.indices[draw]);
    }

    fn mask(&mut self, draw: usize, corners: &[DVec2], tile: f32) {
        self.add(draw, corners.iter().map(|&at| (at, Vec3::ZERO)), tile, cones::EVEN);
    }

    /// A convex polygon with a colour at each corner, all of one sign.
    fn light(
        &mut self,
        corners: impl Iterator<Item = (DVec2, Vec3)> + Clone,
        tile: f32,
        cone: Cone,
    ) {
        let is_whole = (cone.sides, cone.share) == (cones::EVEN.sides, cones::EVEN.share);
        let takes = corners.clone().any(|(_, color)| color.min_element() < 0.0);
        self.add(if takes { 4 } else { 3 - usize::from(is_whole) }, corners, tile, cone);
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
    has_shadows: bool,
    needs_headroom: bool,
    polygons: Polygons,
    cones: Cones,
    grid: Grid,
    polygon: Vec<DVec2>,
}

impl Lights {
    pub fn begin(&mut self, pixel: f64, view_height: f64, has_shadows: bool) {
        self.has_shadows = has_shadows;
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
        let mut work = cones.find(tile, self.pixel);
        // An apron also fills any crack between tiles, which is all that is needed with no shadows.
        tile.grown(if self.has_shadows { APRON } else { CRACK } * self.pixel, polygon);
        screen.cut(polygon);
        if !cones.found.is_empty() {
            polygons.mask(0, polygon, self.tile);
        }
        if self.has_shadows {
            polygons.mask(1, tile.corners, self.tile);
        }
        let taken = cones.found.iter().filter(|cone| cone.color.min_element() < 0.0);
        let brightest = taken.map(|cone| cone.peak).fold(0.0, f32::max);
        self.needs_headroom |=
            brightest > 0.0 && cones.brightness + HEADROOM * brightest > cones::MOST_LIGHT;

        let reach = (if self.has_shadows { APRON } else { CRACK } + OVERHANG) * self.pixel;
        for cone in cones.found.iter().filter(|cone| !cone.faint) {
            tile.grown(reach, polygon);
            cone.cut(polygon, self.pixel);
            screen.cut(polygon);
            // Light adds up, so nothing may be covered twice, as by a sliver that rounding turns over.
            drop_flat_corners(polygon, OVERHANG / 2.0 * self.pixel);
            if polygon.len() > 2 {
                let corners = polygon.iter().map(|&corner| (corner, cone.color));
                polygons.light(corners, self.tile, cone.for_shader(self.pixel));
            }
        }
        let faint = cones.found.iter().filter(|cone| cone.faint);
        if let Some(smallest) =
            faint.clone().map(|cone| cone.reach().size().min_element()).reduce(f64::min)
        {
            tile.grown(reach, polygon);
            self.grid
                .lay_over(polygon, (smallest / grid::CELLS_A_LAMP).min(self.cell).max(self.pixel));
            work += faint.map(|cone| self.grid.add(cone)).sum::<usize>() / grid::SAMPLES_A_CORNER;
            self.grid.cells(|corners| polygons.light(corners.into_iter(), self.tile, cones::EVEN));
        }
        work
    }

    pub fn finish(&mut self, list: &mut DrawList) {
        list.needs_headroom = self.needs_headroom;
        list.lit_corners.clone_from(&self.polygons.corners);
        list.lit_indices.clear();
        let is_lit = self.polygons.indices[2..].iter().any(|indices| !indices.is_empty());
        for (job, indices) in JOBS.into_iter().zip(&self.polygons.indices) {
            let first = list.lit_indices.len() as u32;
            list.lit_indices.extend(indices);
            if is_lit && !indices.is_empty() {
                let range = first..list.lit_indices.len() as u32;
                list.light_draws.push(Draw::plain(job, Source::LitCorners, range));
            }
        }
    }
}

/// Removes the corners that stand out from their neighbours by less than `flat`.
fn drop_flat_corners(polygon: &mut Vec<DVec2>, flat: f64) {
    for i in (0..polygon.len()).rev() {
        let [before, after] =
            [polygon.len() - 1, 1].map(|step| polygon[(i + step) % polygon.len()]);
        if polygon.len() > 3 && nearest([before, after], polygon[i]).distance(polygon[i]) < flat {
            polygon.remove(i);
        }
    }
}
