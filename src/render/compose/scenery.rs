//! What lies in each room and never moves, worked out once each time that the room is built.

use std::{collections::HashMap, iter::repeat, sync::Arc};

use glam::{DAffine2, DMat2, DVec2, Vec3};

use super::figure::{Figure, Material};
use super::glyphs::Glyphs;
use super::list::{Paint, Texture};
use super::trim::{self, Hiding, Ink};
use crate::assets::{Filter, Image};
use crate::geometry::{Bounds, BoundsTree, Fill};
use crate::level::{self, Coloring, ItemKind, Outline, PatternKind, Sign, Sprite, Tiles};
use crate::scene::{Form, Kind};
use crate::space::light;
use crate::world::{Item, Part, World, WorldId};

/// The width of glass and curtains on the floor, as a share of the level's `view`.
const SCREEN_WIDTH: f64 = 1.0 / 120.0;
/// What is more than this many times as large as a solid lies round it, and not on it.
const MOST_ON_SOLID: f64 = 2.0;

pub(super) struct RoomScenery {
    /// The room's.
    revision: WorldId,
    pub floor: Material,
    /// From the bottom up.
    pub figures: Vec<Figure>,
    /// Of the floor and of each figure, in a look that keeps opaque things opaque.
    pub hiding: (Hiding, Vec<Hiding>),
    pub tree: BoundsTree,
    /// The place of each solid among the room's shapes, and a tree of those.
    solids: (Vec<usize>, BoundsTree),
}

impl RoomScenery {
    /// Whether something lies on one of the solids that `is_beneath` accepts, by its place.
    pub fn on_solid(
        &self,
        typed: &level::Scenery,
        bounds: Bounds,
        is_beneath: impl Fn(usize) -> bool,
    ) -> bool {
        let ((places, tree), middle) = (&self.solids, bounds.centre());
        let mut found = false;
        tree.search(Bounds::of([middle]), |solid| {
            let shape = &typed.shapes[places[solid]];
            let most = || MOST_ON_SOLID * shape.outline.bounds().size().max_element();
            found |= is_beneath(places[solid])
                && bounds.size().max_element() <= most()
                && shape.holds(middle);
        });
        found
    }

    /// Marks the figures that rise with a solid's top. Each item has its layer, and shapes come first.
    fn raise(&self, typed: &level::Scenery, items: &mut [(i32, Vec<Figure>)]) {
        if self.solids.0.is_empty() {
            return;
        }
        let bounds = Vec::from_iter(items.iter().map(|(_, figures)| {
            figures.iter().fold(Bounds::EMPTY, |all, it| all.union(it.form.bounds()))
        }));
        let tree = BoundsTree::new(bounds.iter().copied());
        let rank = |place: usize| (items[place].0, place);
        let mut upward = Vec::from_iter(0..items.len());
        upward.sort_unstable_by_key(|&place| rank(place));
        let mut raised = vec![false; items.len()];
        for place in upward.into_iter().rev() {
            let is_solid = typed.shapes.get(place).is_some_and(|shape| shape.solid);
            if !is_solid && self.on_solid(typed, bounds[place], |solid| rank(solid) < rank(place)) {
                // It would rise through whatever lies over it and stays down.
                let mut is_covered = false;
                tree.search(Bounds::of([bounds[place].centre()]), |other| {
                    is_covered |= rank(other) > rank(place) && !raised[other]
                });
                raised[place] = !is_covered;
            }
        }
        for ((_, figures), raised) in items.iter_mut().zip(raised) {
            figures.iter_mut().for_each(|figure| figure.on_solid = raised);
        }
    }
}

#[derive(Default)]
pub(super) struct SceneryCache {
    world: Option<WorldId>,
    revision: Option<WorldId>,
    pub rooms: Vec<RoomScenery>,
    pub has_solids: bool,
    pub has_lights: bool,
    pub ambient: Vec3,
    glyphs: Glyphs,
    /// By the address of the image, for as long as the world is the same.
    inks: HashMap<usize, Ink>,
}

impl SceneryCache {
    pub fn update(&mut self, world: &World) {
        if self.revision.replace(world.revision) == Some(world.revision) {
            return;
        }
        if self.world.replace(world.id) == Some(world.id) {
            for (index, room) in world.rooms.iter().enumerate() {
                if self.rooms[index].revision != room.revision {
                    self.rooms[index] = self.room(world, index);
                }
            }
            return;
        }
        self.inks.clear();
        self.glyphs.prepare(world.scenery.iter().flat_map(|room| &room.signs));
        self.rooms = (0..world.rooms.len()).map(|index| self.room(world, index)).collect();
        self.has_solids = self.rooms.iter().any(|room| !room.solids.0.is_empty());
        self.has_lights = light::glows(world).next().is_some();
        self.ambient = light::ambient(world).to_unit();
    }

    fn room(&mut self, world: &World, index: usize) -> RoomScenery {
        let (typed, room) = (&world.scenery[index], &world.rooms[index]);
        let has_top = |&place: &usize| typed.shapes[place].solid && !typed.shapes[place].hidden;
        let solids = Vec::from_iter((0..typed.shapes.len()).filter(has_top));
        let tree = BoundsTree::new(solids.iter().map(|&i| typed.shapes[i].outline.bounds()));
        let item = Item { number: 0, tag: typed.floor_tag as f32 };
        let (floor, solids) =
            (Material { item, ..painted(Kind::Floor, &typed.floor) }, (solids, tree));
        let ((figures, tree), hiding) = (Default::default(), (Hiding::None, Vec::new()));
        let scenery = RoomScenery { revision: room.revision, floor, figures, hiding, tree, solids };

        let shapes = typed.shapes.iter().zip(&room.fills);
        let shapes =
            shapes.map(|(shape, fill)| (shape.layer, Vec::from_iter(self::shape(shape, fill))));
        let mut items: Vec<(i32, Vec<Figure>)> = shapes.collect();
        items.extend(typed.tiles.iter().map(|tiles| (tiles.layer, self.tiles(tiles))));
        items.extend(typed.sprites.iter().map(|sprite| (sprite.layer, vec![self.sprite(sprite)])));
        items.extend(typed.signs.iter().map(|sign| (sign.layer, self.sign(sign))));
        let counts = [
            (ItemKind::Shape, typed.shapes.len()),
            (ItemKind::Tiles, typed.tiles.len()),
            (ItemKind::Sprite, typed.sprites.len()),
            (ItemKind::Sign, typed.signs.len()),
        ];
        let places = counts.into_iter().flat_map(|(kind, count)| repeat(kind).zip(0..count));
        for ((_, figures), (kind, place)) in items.iter_mut().zip(places) {
            let item = world.items.in_room(kind, index, place);
            figures.iter_mut().for_each(|figure| figure.material.item = item);
        }
        scenery.raise(typed, &mut items);
        items.sort_by_key(|(layer, _)| *layer);

        let screens = room.segments.iter().filter_map(|segment| {
            let [red, green, blue, _] = segment.color.to_rgba();
            let alpha = match segment.part {
                Part::Glass(_) => 170,
                Part::Curtain(_) => 255,
                _ => return None,
            };
            let item = world.items.of_part(index, segment.part);
            let material =
                Material { item, ..Material::plain(Kind::Shape, [red, green, blue, alpha]) };
            Some(Figure::new(Form::strip(segment.ends, world.style.view * SCREEN_WIDTH), material))
        });
        let mut figures: Vec<_> =
            items.into_iter().flat_map(|item| item.1).chain(screens).collect();
        Figure::number_runs(&mut figures, 0);
        let tree = BoundsTree::new(figures.iter().map(|figure| figure.form.bounds()));
        RoomScenery { hiding: trim::hiding(&figures), figures, tree, ..scenery }
    }

    fn sprite(&mut self, sprite: &Sprite) -> Figure {
        let facing = DVec2::new(if sprite.mirror { -1.0 } else { 1.0 }, -1.0);
        let scale = sprite.size.of(Some(&sprite.image)) * facing;
        let map =
            DAffine2::from_scale_angle_translation(scale, sprite.angle.to_radians(), sprite.at);
        self.picture((&sprite.image, sprite.filter), sprite.coloring, map)
    }

    fn tiles(&mut self, tiles: &Tiles) -> Vec<Figure> {
        let step = tiles.cell() * DVec2::new(1.0, -1.0);
        let cells = tiles.cells.0.iter().flat_map(|(tile, cells)| repeat(tile).zip(cells));
        let figures = cells.map(|(tile, cell)| {
            let middle = tiles.at + (cell.place.as_dvec2() + 0.5) * step;
            let matrix = DMat2::from_diagonal(step) * cell.flips.matrix();
            let map = DAffine2::from_mat2_translation(matrix, middle);
            self.picture((tile, tiles.filter), tiles.coloring, map)
        });
        figures.collect()
    }

    /// `map` takes the image to the room, from a unit square round the origin with y down.
    fn picture(
        &mut self,
        (image, filter): (&Arc<Image>, Filter),
        Coloring { tint, opacity, .. }: Coloring,
        map: DAffine2,
    ) -> Figure {
        let map = map * DAffine2::from_translation(DVec2::splat(-0.5));
        let ink = self.inks.entry(Arc::as_ptr(image).addr()).or_insert_with(|| Ink::of(image));
        let outline = Vec::from_iter(ink.outline.iter().map(|&at| map.transform_point2(at)));
        let form = match <[DVec2; 4]>::try_from(&outline[..]) {
            Ok(corners) => Form::Quad(corners),
            Err(_) => Form::Fill(Arc::new(Fill::convex(outline))),
        };
        let mut rgba = tint.to_rgba();
        rgba[3] = (opacity * 255.0).round() as u8;
        let plain = Material::plain(Kind::Picture, rgba);
        let (opaque, to_local) = (plain.opaque && ink.opaque, map.inverse());
        let material = plain.with_image(Texture::Cutout, image, filter);
        Figure::new(form, Material { opaque, to_local, ..material })
    }

    fn sign(&self, sign: &Sign) -> Vec<Figure> {
        let scale = DVec2::splat(sign.size);
        let map = DAffine2::from_scale_angle_translation(scale, sign.angle.to_radians(), sign.at);
        let letters = self.glyphs.lay_out(sign).into_iter().map(|letter| {
            let page = (&self.glyphs.page(letter.page), Filter::Smooth);
            let mut material =
                Material::cutout(sign.color.to_rgba(), page, letter.on_page, letter.bounds);
            material.to_local *= map.inverse();
            let corners = letter.bounds.corners().map(|corner| map.transform_point2(corner));
            Figure::new(Form::Quad(corners), material)
        });
        letters.collect()
    }
}

fn shape(shape: &level::Shape, fill: &Option<Arc<Fill>>) -> Option<Figure> {
    let form = match (fill, &shape.outline) {
        _ if shape.hidden => return None,
        (Some(fill), _) => Form::Fill(fill.clone()),
        (None, &Outline::Circle { at, radius }) => Form::Disc { at, radius },
        (None, Outline::Polygon(_)) => return None,
    };
    let kind = if shape.solid { Kind::Solid } else { Kind::Shape };
    Some(Figure::new(form, painted(kind, &shape.paint)))
}

fn painted(kind: Kind, paint: &level::Paint) -> Material {
    let plain = Material::plain(kind, paint.color.to_rgba());
    let Some(pattern) = &paint.pattern else { return plain };
    let to_local = DAffine2::from_mat2_translation(pattern.matrix, pattern.shift).inverse();
    let plain = Material { to_local, ..plain };
    let texture = match &pattern.kind {
        PatternKind::Tiles => Texture::Tiles,
        PatternKind::Planks => Texture::Planks,
        PatternKind::Grid => Texture::Grid,
        PatternKind::Image(image, filter) => {
            return plain.with_image(Texture::Repeat, image, *filter);
        }
    };
    Material { paint: Paint { texture, ..plain.paint }, ..plain }
}

#[cfg(test)]
mod tests {
    use glam::dvec2;

    use super::*;
    use crate::world::Glue;

    #[test]
    fn only_a_room_that_was_built_again_is_worked_out_again() {
        let level = "
            [[room]]
            name = 'a'
            wall = [{ points = [[0, 0], [4, 0]], kind = 'glass' }]
            portal = [{ name = 'p', points = [[0, 1], [1, 1]] }]
            [[room]]
            name = 'b'
            like = 'a'
        ";
        let (mut world, mut cache) = (World::parse(level).unwrap(), SceneryCache::default());
        let mut redone = |world: &World| {
            cache.rooms.iter_mut().for_each(|room| room.figures.clear());
            cache.update(world);
            Vec::from_iter(cache.rooms.iter().map(|room| !room.figures.is_empty()))
        };
        assert_eq!(redone(&world), [true, true]);
        world.link("a/p", "b/p", Glue::default()).unwrap();
        assert_eq!(redone(&world), [false, false]);
        world.put_portal(1, "p", [dvec2(1.0, 0.0), dvec2(2.0, 0.0)], None).unwrap();
        assert_eq!(redone(&world), [false, true]);
    }
}
