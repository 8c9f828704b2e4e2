//! Makes the draw list of a scene.

use std::ops::Range;

use glam::{DAffine2, DVec2, Vec3};

use super::batches::Order;
use super::clip::SLIVER;
use super::drawables::Drawables;
use super::fade::{Fade, faded};
use super::figure::{Figure, ViewMap};
use super::light::Lights;
use super::list::{Draw, DrawList, Job, Paint, SHADOW, Source, WedgeInstance};
use super::needs::Needs;
use super::overlay;
use super::scenery::SceneryCache;
use super::shade::Shade;
use super::stencil::StencilValues;
use super::tessellator::{MARGIN, Placing, Tessellator, Window};
use super::trim::Hiding;
use super::walls::{self, Walls};
use super::wedges;
use crate::geometry::{Bounds, area};
use crate::scene::{Kind, Marks, Scene};
use crate::space::sight::{Query, Sight, Tiling, View};
use crate::world::Purpose;

/// The corners of shapes and light that a picture may take.
const CORNER_BUDGET: usize = 4_000_000;
/// A floor is drawn after the opaque figures if they hide more than this share of it.
const MOSTLY_HIDDEN: f64 = 0.25;

/// Keeps its memory from frame to frame.
#[derive(Default)]
pub(crate) struct Composer {
    pub list: DrawList,
    sight: Sight,
    tiling: Tiling,
    /// The tiles of each view that shows, and their bounds.
    views: Vec<(Range<usize>, Bounds)>,
    /// Unfolded again: so that it stops at the near sides of solids, and then for the overlay.
    other: Sight,
    scenery: SceneryCache,
    marks: Marks,
    drawables: Drawables,
    fade: Fade,
    lights: Lights,
    lit: bool,
    /// Whether one floor is drawn for all the views.
    grounded: bool,
    first_stencil: u32,
    shade: Shade,
    walls: Walls,
    tess: Tessellator,
    stencil: StencilValues,
    figures: Vec<u32>,
    polygon: Vec<DVec2>,
}

impl Composer {
    /// The first half of the work: the portal recursion.
    pub fn unfold(&mut self, scene: &Scene<'_>, needs: Needs) {
        let query = needs.query(scene, Purpose::Sight);
        match scene.plan {
            true => self.sight.whole_room(query.eye, query.range),
            false => self.sight.unfold(scene.world, query),
        }
    }

    /// The second half: everything else.
    pub fn compose(&mut self, scene: &Scene<'_>, needs: Needs) {
        let range = needs.query(scene, Purpose::Sight).range;
        self.tess.pixel = needs.pixel(scene);
        self.gather(scene, needs);
        self.find_views(needs, range);

        let mut horizon = self.sight.horizon;
        while !self.draw_views(scene, needs, horizon) {
            horizon = Some(horizon.unwrap_or(range.length()) * 0.7);
        }
        self.draw_shadows(scene, needs, horizon);
        self.draw_overlay(scene, range);

        let list = &mut self.list;
        list.horizon = horizon;
        self.tess.batches.finish(list);
        list.shade.clear();
        if needs.look.reads_shade {
            self.shade.tabulate(&self.sight, range.length(), &mut list.shade);
        }
        list.walls.clear();
        if needs.look.reads_walls {
            let query = needs.query(scene, Purpose::Opaque);
            let beyond = range + walls::BEYOND * scene.view;
            self.other.unfold(scene.world, Query { range: beyond, ..query });
            self.walls.tabulate(&self.other, needs.half(scene), &mut list.walls);
        }
        list.light_draws.clear();
        list.light_draws.extend((!list.shade.is_empty()).then(|| Draw::screen(Job::Shade)));
        self.lights.finish(list);
    }

    /// Brings up to date all that does not depend on the views.
    fn gather(&mut self, scene: &Scene<'_>, needs: Needs) {
        self.scenery.update(scene.world);
        self.drawables.update(scene, self.marks.of(scene));
        self.list.ambient = if scene.plan { Vec3::ONE } else { self.scenery.ambient };
        // A script may light a lamp in a level that has none.
        let has_lights = || self.scenery.has_lights || scene.carried_lamps().next().is_some();
        self.lit = needs.look.reads_light && !scene.plan && has_lights();
        if self.lit {
            let (placed, carried) = (scene.placed_glows(), scene.carried_lamps());
            self.lights.lighting.update(scene.world, scene.doors(), placed, carried);
        }
    }

    fn find_views(&mut self, needs: Needs, range: DVec2) {
        self.tiling.join(&self.sight, SLIVER * self.tess.pixel);
        self.views.clear();
        for tiles in self.tiling.tiles.chunk_by(|a, b| a.view == b.view) {
            let first = self.views.last().map_or(0, |(tiles, _)| tiles.end);
            let bounds = tiles.iter().fold(Bounds::EMPTY, |all, tile| all.union(tile.bounds));
            self.views.push((first..first + tiles.len(), bounds));
        }
        self.list.views = self.views.len();
        self.views.retain(|(_, bounds)| needs.can_show(*bounds, self.tess.pixel));
        // What two neighbours draw may overlap, as long as it stays out of the other's wedges.
        let spill = (MARGIN / 2.0 + 1.0) * self.tess.pixel;
        self.stencil.assign(self.views.iter().map(|(_, bounds)| bounds.grown(spill)), range);
        self.fade.update(self.views.iter().map(|(tiles, bounds)| {
            let view = &self.sight.views[self.tiling.tiles[tiles.start].view as usize];
            (*bounds, self.drawables.fading_in(view.room))
        }));
    }

    /// False if the budget ran out.
    fn draw_views(&mut self, scene: &Scene<'_>, needs: Needs, horizon: Option<f64>) -> bool {
        self.tess.batches.clear();
        self.tess.work = 0;
        let has_shadows = horizon.is_some() || self.sight.wedges.iter().any(|it| it.is_stopped());
        self.grounded = !has_shadows && self.draw_ground(scene, needs);
        // If the other views and no shadow mark all the rest, one value can be that of unmarked pixels.
        self.first_stencil = u32::from(has_shadows || self.grounded || needs.look.reads_wedges);
        self.list.light_pixel = needs.light_pixel(has_shadows);
        self.lights.begin(
            self.tess.pixel * f64::from(self.list.light_pixel),
            scene.view,
            has_shadows,
        );
        // Within a pixel of the eye there is nothing left to give up.
        if horizon.is_some_and(|horizon| horizon < self.tess.pixel) {
            return true;
        }
        let reach = DVec2::splat(horizon.unwrap_or(f64::INFINITY));
        (0..self.views.len()).all(|view| {
            self.draw_view(scene, needs, view, Bounds { min: -reach, max: reach });
            self.tess.work <= CORNER_BUDGET
        })
    }

    /// Where all floors look alike, edges between them are wasted work. Gives whether they do.
    fn draw_ground(&mut self, scene: &Scene<'_>, needs: Needs) -> bool {
        let floor = &self.scenery.rooms[scene.eye.room].floor;
        let is_alike = |view: &View| {
            let other = &self.scenery.rooms[view.room].floor;
            other.rgba == floor.rgba && other.paint == Paint::NONE
        };
        let look = needs.look;
        let alike = !(look.reads_place || look.reads_wedges || look.is_costly())
            && self.sight.views.iter().all(is_alike);
        if alike {
            wedges::ground(&mut self.tess.batches, needs.screen(scene), floor);
        }
        alike
    }

    fn draw_view(&mut self, scene: &Scene<'_>, needs: Needs, number: usize, within: Bounds) {
        let Self { tess, figures, tiling, .. } = self;
        let ((tiles, bounds), value) = (self.views[number].clone(), self.stencil.values[number]);
        let (tiles, bounds) = (&tiling.tiles[tiles], bounds.intersection(within));
        if bounds.is_empty() {
            return;
        }
        let view = &self.sight.views[tiles[0].view as usize];
        let (map, room) = (
            ViewMap::new(view, value.stencil + self.first_stencil),
            &self.scenery.rooms[view.room],
        );
        let area = tiles.iter().map(|tile| area(tiling.corners(tile))).sum();
        let window = Window {
            map,
            tiling,
            tiles,
            bounds,
            area,
            screen: needs.screen(scene),
            crowded: value.crowded,
        };
        tess.begin_view();
        let (first_draw, hides) = (tess.batches.len(), needs.look.keeps_opaque(Kind::Shape));
        let mut draw = |figure: &Figure, on_solid, to_view, (within, hole), continues| {
            if tess.work <= CORNER_BUDGET {
                let job = needs.job(figure, on_solid, scene);
                tess.figure(&window, figure, Placing { to_view, within, hole, job, continues });
            }
        };

        let seen = bounds.mapped(&map.to_room);
        figures.clear();
        room.tree.search(seen, |figure| figures.push(figure as u32));
        figures.sort_unstable();
        for place in figures.iter().map(|&place| place as usize) {
            let hole = match &room.hiding.1[place] {
                Hiding::Wholly if hides => continue,
                Hiding::Mostly(sides) if hides => &sides[..],
                _ => &[],
            };
            let figure = &room.figures[place];
            draw(figure, figure.on_solid, map.to_view, (&[][..], hole), false);
        }
        let (mut last, opacity) = (None, self.fade.opacity(bounds));
        let (drawables, pixel) = (&self.drawables, needs.pixel(scene));
        let shares = drawables.in_room(view.room, seen);
        for (share, figure, tile) in shares.filter(|(share, ..)| opacity > 0.0 || !share.fades) {
            let faded = faded(figure, if share.fades { opacity } else { 1.0 });
            let figure = faded.as_ref().unwrap_or(figure);
            let to_view = map.to_view * share.to_room;
            if !drawables.is_round_eye(share, to_view, pixel) {
                let bounds = figure.form.bounds().mapped(&share.to_room);
                let on_solid = !drawables.is_player(share)
                    && room.on_solid(&scene.world.scenery[view.room], bounds, |_| true);
                draw(
                    figure,
                    on_solid,
                    to_view,
                    (tile, &[]),
                    last.replace(share.copy()) == Some(share.copy()),
                );
            }
        }
        // The player lies over its own copies. All that is seen within its radius is body, so a disc
        // is drawn in one piece. An image may reach further, to glass or a solid that cuts it.
        if let Some(disc) = drawables.player_disc() {
            draw(disc, false, DAffine2::IDENTITY, (&[], &[]), false);
        } else {
            let (shares, mut continues) = (drawables.in_room(view.room, seen).rev(), false);
            for (share, figure, tile) in shares.take_while(|it| drawables.is_player(it.0)) {
                let to_view = map.to_view * share.to_room;
                if drawables.is_round_eye(share, to_view, pixel) {
                    draw(figure, false, to_view, (tile, &[]), continues);
                    continues = true;
                }
            }
        }

        let (batches, apart) = (&mut tess.batches, needs.look.reads_wedges);
        if self.grounded && !tess.needs_mask {
            batches.unmask(first_draw);
        } else if self.grounded {
            wedges::floors(batches, &window, &room.floor, Job::Mask, apart);
        } else if needs.look.is_costly() && !apart && tess.covered > MOSTLY_HIDDEN * area {
            if map.stencil != 0 {
                wedges::floors(batches, &window, &room.floor, Job::Mask, apart);
            }
            let hole = if let Hiding::Mostly(sides) = &room.hiding.0 { &sides[..] } else { &[] };
            tess.hole.set(if hides { hole } else { &[] }, &map.to_room, tess.pixel);
            wedges::floor_beneath(
                batches,
                &window,
                &room.floor,
                &mut tess.hole,
                tess.pixel,
                &mut self.polygon,
            );
        } else {
            wedges::floors(batches, &window, &room.floor, Job::Floors, apart);
        }
        if self.lit {
            self.lights.view(&window, &mut tess.work, CORNER_BUDGET);
        }
    }

    /// Adds the shadows, the sides of solids, and the dark beyond the horizon.
    fn draw_shadows(&mut self, scene: &Scene<'_>, needs: Needs, horizon: Option<f64>) {
        let (batches, pixel, look) = (&mut self.tess.batches, self.tess.pixel, needs.look);
        let mut add = |job, wedges: &mut dyn Iterator<Item = WedgeInstance>| {
            let first = batches.wedges.len() as u32;
            batches.wedges.extend(wedges);
            let draw = Draw::plain(job, Source::Wedges, first..batches.wedges.len() as u32);
            batches.add(Draw { stencil: SHADOW, ..draw }, Order::default());
        };
        add(Job::Shadows, &mut wedges::shadows(scene, &self.sight, look, pixel));
        let query = needs.query(scene, Purpose::Opaque);
        if look.wall_height > 0.0 && self.scenery.has_solids && !scene.plan {
            self.other.unfold(scene.world, query);
            add(Job::Cover, &mut wedges::sides(scene.world, &self.other, look.wall_height, pixel));
        }
        if let Some(horizon) = horizon {
            add(Job::Cover, &mut wedges::beyond(scene.world, horizon, query.range).into_iter());
        }
    }

    fn draw_overlay(&mut self, scene: &Scene<'_>, range: DVec2) {
        let own = self.drawables.over_picture.drain(..);
        let mut lines = overlay::lines(scene, &self.sight).chain(own).peekable();
        if lines.peek().is_none() {
            return;
        }
        self.other.whole_room(scene.eye, range);
        self.tiling.join(&self.other, SLIVER * self.tess.pixel);
        let (tiling, bounds) = (&self.tiling, Bounds { min: -range, max: range });
        let (map, area) = (ViewMap::OVERLAY, bounds.size().element_product());
        let window = Window {
            map,
            tiling,
            tiles: &tiling.tiles,
            bounds,
            area,
            screen: bounds,
            crowded: false,
        };
        let placing = Placing {
            to_view: DAffine2::IDENTITY,
            within: &[],
            hole: &[],
            job: Job::Overlay,
            continues: true,
        };
        lines.for_each(|line| self.tess.figure(&window, &line, placing));
    }
}
