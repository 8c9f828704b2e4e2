//! Makes the draw list of a scene.

use glam::{DAffine2, DMat2, DVec2, UVec2, Vec3};

use super::clip::MARGIN;
use super::drawables::Drawables;
use super::list::{DrawList, Group, Texture};
use super::overlay;
use super::penumbra::Penumbra;
use super::scenery::SceneryCache;
use super::stencil::StencilValues;
use super::tessellator::{Tessellator, ViewMap};
use super::wedges;
use crate::geometry::Bounds;
use crate::scene::{Kind, Marks, Scene};
use crate::space::light::Lighting;
use crate::space::sight::{PICTURE_BUDGET, Query, Sight, Wedge};
use crate::world::Purpose;

/// A step between slots that any depth buffer keeps, for as many views as a picture can have.
const SLOT_STEP: f32 = 1.0 / 65_536.0;
/// The corners of shapes and lit patches that a picture may take.
const CORNER_BUDGET: usize = 4_000_000;
/// Sprites that are no longer drawn are forgotten once there are this many.
const SPARE_IMAGES: usize = 64;

/// What a picture needs, apart from its scene.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Needs {
    pub size: UVec2,
    /// How many pixels wide a pixel of the light's own picture is; `None` if the look has no use for light.
    pub light_pixel: Option<u32>,
    pub penumbra: bool,
    /// The height of the sides of solids, as a share of their distance; zero for none.
    pub wall_height: f64,
}

/// Keeps its memory from frame to frame.
#[derive(Default)]
pub(crate) struct Composer {
    pub list: DrawList,
    sight: Sight,
    /// Unfolded again, so that it stops at the near sides of solids.
    opaque: Sight,
    scenery: SceneryCache,
    marks: Marks,
    drawables: Drawables,
    lighting: Lighting,
    penumbra: Penumbra,
    tess: Tessellator,
    /// The wedges that show, with their corners.
    floors: Vec<(Wedge, [DVec2; 4])>,
    /// Places in `floors`, view by view, and where each view's begin.
    order: Vec<u32>,
    starts: Vec<u32>,
    stencil: StencilValues,
    figures: Vec<u32>,
}

fn pixel(scene: &Scene<'_>, size: UVec2) -> f64 {
    scene.view / f64::from(size.y)
}

fn query<'a>(scene: &Scene<'a>, size: UVec2, purpose: Purpose) -> Query<'a> {
    // Just short of the picture's edge, but past every sample, so that the GPU need not clip.
    let range = (size.as_dvec2() / 2.0 - 1.0 / 24.0) * pixel(scene, size);
    Query { eye: scene.eye, range, purpose, doors: scene.doors(), budget: PICTURE_BUDGET }
}

impl Composer {
    /// The first half of the work: the portal recursion.
    pub fn unfold(&mut self, scene: &Scene<'_>, size: UVec2) {
        let query = query(scene, size, Purpose::Sight);
        match scene.plan {
            true => self.sight.whole_room(query.eye, query.range),
            false => self.sight.unfold(scene.world, query),
        }
    }

    /// The second half: everything else.
    pub fn compose(&mut self, scene: &Scene<'_>, needs: Needs) {
        let range = query(scene, needs.size, Purpose::Sight).range;
        self.tess.pixel = pixel(scene, needs.size);
        self.gather(scene, needs);
        self.sort_floors();
        self.assign_values(needs, range);

        let mut horizon = self.sight.horizon;
        while !self.draw_views(scene, needs, horizon) {
            horizon = Some(horizon.unwrap_or(range.length()) * 0.7);
        }
        self.draw_shadows(scene, needs);
        let list = &mut self.list;
        if let Some(horizon) = horizon {
            list.wedges.extend(wedges::beyond(scene.world, horizon, range));
        }
        list.horizon = horizon;
        list.cover = list.shadows.end..list.wedges.len() as u32;

        list.overlay.start = list.indices.len() as u32;
        self.tess.clip.open_on(Bounds { min: -range, max: range });
        for line in overlay::lines(scene, &self.sight) {
            self.tess.figure(list, &ViewMap::OVERLAY, &line, DAffine2::IDENTITY, &[]);
        }
        list.overlay.end = list.indices.len() as u32;
        list.penumbra.clear();
        if needs.penumbra {
            self.penumbra.tabulate(&self.sight, range.length(), &mut list.penumbra);
        }
    }

    /// Brings up to date all that does not depend on the views.
    fn gather(&mut self, scene: &Scene<'_>, needs: Needs) {
        let Self { list, scenery, .. } = self;
        if scenery.update(scene.world) || list.images.len() > scenery.images.len() + SPARE_IMAGES {
            list.images.clone_from(&scenery.images);
        }
        self.drawables.update(scene, self.marks.of(scene), &mut list.images);
        let has_sprites = scene.drawables.iter().any(|drawable| drawable.image.is_some());
        list.floor_textures = scenery.floor_textures;
        list.shape_textures =
            scenery.shape_textures | u32::from(has_sprites) << Texture::Cutout as u32;
        list.ambient = if scene.plan { Vec3::ONE } else { scenery.ambient };
        list.lit = scenery.has_lights && needs.light_pixel.is_some() && !scene.plan;
        if list.lit {
            self.lighting.update(scene.world, scene.doors(), scene.eye);
        }
    }

    fn sort_floors(&mut self) {
        let floors = self.sight.wedges.iter().map(|wedge| (*wedge, wedge.corners()));
        self.floors.clear();
        self.floors.extend(floors.filter(|(_, corners)| wedges::shows(*corners, self.tess.pixel)));
        self.order.clear();
        self.order.extend(0..self.floors.len() as u32);
        let view = |i: &u32| self.floors[*i as usize].0.view;
        self.order.sort_unstable_by_key(|i| (view(i), *i));
        self.starts.clear();
        self.starts.push(0);
        for run in self.order.chunk_by(|a, b| view(a) == view(b)) {
            self.starts.push(self.starts[self.starts.len() - 1] + run.len() as u32);
        }
    }

    fn assign_values(&mut self, needs: Needs, range: DVec2) {
        let coarseness = needs.light_pixel.filter(|_| self.list.lit).unwrap_or(1);
        // What two neighbours draw may overlap, as long as it stays out of the other's wedges.
        let spill = (MARGIN / 2.0 + 1.0) * self.tess.pixel * f64::from(coarseness);
        let reaches = self.starts.array_windows().map(|&[from, to]| {
            let floors = &self.order[from as usize..to as usize];
            Bounds::of(floors.iter().flat_map(|&i| self.floors[i as usize].1)).grown(spill)
        });
        self.stencil.assign(reaches, range);
    }

    /// False if the budget ran out.
    fn draw_views(&mut self, scene: &Scene<'_>, needs: Needs, horizon: Option<f64>) -> bool {
        let views = self.starts.len() - 1;
        self.list.clear_geometry();
        (self.list.views, self.list.needs_depth, self.tess.work) = (views, self.stencil.clash, 0);
        // Within a pixel of the eye there is nothing left to give up.
        if horizon.is_some_and(|horizon| horizon < self.tess.pixel) {
            return true;
        }
        let reach = DVec2::splat(horizon.unwrap_or(f64::INFINITY));
        let ends =
            |list: &DrawList| [list.wedges.len(), list.indices.len(), list.lit_indices.len()];
        let (mut before, mut slot) = (ends(&self.list), 0.0);
        for place in 0..views {
            let (value, view) = self.stencil.views[place];
            slot += if self.stencil.clash { SLOT_STEP } else { 0.0 };
            self.draw_view(scene, needs, view as usize, slot, Bounds { min: -reach, max: reach });
            if self.tess.work > CORNER_BUDGET {
                return false;
            }
            if self.stencil.views.get(place + 1).is_none_or(|next| next.0 != value) {
                let after = ends(&self.list);
                let [floors, shapes, lights] = [0, 1, 2].map(|i| before[i] as u32..after[i] as u32);
                self.list.groups.push(Group { floors, shapes, lights });
                (before, slot) = (after, 0.0);
            }
        }
        true
    }

    fn draw_view(
        &mut self,
        scene: &Scene<'_>,
        needs: Needs,
        view: usize,
        slot: f32,
        within: Bounds,
    ) {
        let Self { list, tess, figures, .. } = self;
        let order = &self.order[self.starts[view] as usize..self.starts[view + 1] as usize];
        let floors = order.iter().map(|&i| &self.floors[i as usize]);
        tess.clip.open(floors.clone());
        tess.clip.bounds = tess.clip.bounds.intersection(within);
        if tess.clip.bounds.is_empty() {
            return;
        }
        let view = &self.sight.views[self.floors[order[0] as usize].0.view as usize];
        let (view_map, room) = (ViewMap::new(view, slot), &self.scenery.rooms[view.room]);
        list.wedges.extend(
            floors.map(|(wedge, corners)| wedges::floor(wedge, *corners, &view_map, &room.floor)),
        );

        let seen = tess.clip.bounds.mapped(&view_map.to_room);
        figures.clear();
        room.tree.search(seen, |figure| figures.push(figure as u32));
        figures.sort_unstable();
        for &figure in &*figures {
            if tess.work <= CORNER_BUDGET {
                tess.figure(list, &view_map, &room.figures[figure as usize], view_map.to_view, &[]);
            }
        }
        let shares =
            self.drawables.in_room(view.room).filter(|(share, ..)| share.bounds.meets(seen));
        for (share, figure, tile) in shares {
            let to_view = view_map.to_view * share.to_room;
            let round_eye = figure.material.kind == Kind::Player
                && to_view.matrix2.abs_diff_eq(DMat2::IDENTITY, 1e-6)
                && to_view.translation.length() < 1e-3 * tess.pixel;
            if !round_eye && tess.work <= CORNER_BUDGET {
                tess.figure(list, &view_map, figure, to_view, tile);
            }
        }
        // All that is seen within the body's radius is body, so there it is drawn in one piece.
        if let Some(body) = self.drawables.body() {
            tess.figure(list, &view_map, body, DAffine2::IDENTITY, &[]);
        }
        if let Some(coarseness) = needs.light_pixel.filter(|_| list.lit) {
            let pixel = pixel(scene, needs.size) * f64::from(coarseness);
            for (patch, corners) in
                self.lighting.in_room(view.room).filter(|p| p.0.bounds.meets(seen))
            {
                tess.light(list, &view_map, patch, corners, pixel);
            }
        }
    }

    /// Adds the shadows, and after them the sides of solids.
    fn draw_shadows(&mut self, scene: &Scene<'_>, needs: Needs) {
        let (list, pixel) = (&mut self.list, self.tess.pixel);
        let first = list.wedges.len() as u32;
        list.wedges.extend(wedges::shadows(scene.world, &self.sight, pixel));
        list.shadows = first..list.wedges.len() as u32;
        if needs.wall_height > 0.0 && self.scenery.has_solids && !scene.plan {
            self.opaque.unfold(scene.world, query(scene, needs.size, Purpose::Opaque));
            list.wedges.extend(wedges::sides(scene.world, &self.opaque, needs.wall_height, pixel));
        }
    }
}
