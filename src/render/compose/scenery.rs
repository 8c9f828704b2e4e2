//! What lies in each room and never moves, worked out once for a world.

use std::sync::Arc;

use glam::{DAffine2, DVec2, Vec3};

use super::{glyphs::Glyphs, list::Texture};
use crate::assets::{Color, Image};
use crate::geometry::{Bounds, BoundsTree};
use crate::level::{self, Outline, Paint, PatternKind};
use crate::scene::{Form, Kind};
use crate::space::light;
use crate::world::{self, Part, World, WorldId};

/// The width of glass and curtains on the floor, as a share of the level's `view`.
const SCREEN_WIDTH: f64 = 1.0 / 120.0;

/// How a surface is coloured.
#[derive(Clone, Copy, Debug)]
pub(super) struct Material {
    pub rgba: [u8; 4],
    pub kind: Kind,
    pub texture: Texture,
    /// Its place among the draw list's images.
    pub image: u16,
    /// From its owner's coordinates to those of the texture.
    pub to_local: DAffine2,
}

impl Material {
    pub fn plain(kind: Kind, rgba: [u8; 4]) -> Self {
        Self { rgba, kind, texture: Texture::None, image: 0, to_local: DAffine2::IDENTITY }
    }

    /// A part of an image, stretched over `bounds`.
    pub fn cutout(rgba: [u8; 4], image: u16, part: Bounds, bounds: Bounds) -> Self {
        let scale = part.size() / bounds.size() * DVec2::new(1.0, -1.0);
        let to_local = DAffine2::from_scale_angle_translation(
            scale,
            0.0,
            part.centre() - bounds.centre() * scale,
        );
        Self { rgba, kind: Kind::Picture, texture: Texture::Cutout, image, to_local }
    }
}

pub(super) const WHOLE_IMAGE: Bounds = Bounds { min: DVec2::ZERO, max: DVec2::ONE };

pub(super) struct Figure {
    pub form: Form,
    pub material: Material,
}

pub(super) struct RoomScenery {
    pub floor: Material,
    /// From the bottom up.
    pub figures: Vec<Figure>,
    pub tree: BoundsTree,
}

#[derive(Default)]
pub(super) struct SceneryCache {
    world: Option<WorldId>,
    pub rooms: Vec<RoomScenery>,
    pub images: Vec<Arc<Image>>,
    /// One bit for each texture in use.
    pub floor_textures: u32,
    pub shape_textures: u32,
    pub has_solids: bool,
    pub has_lights: bool,
    pub ambient: Vec3,
    glyphs: Glyphs,
}

/// The place of an image in a list, to which it is added if need be.
pub(super) fn place_of(image: &Arc<Image>, images: &mut Vec<Arc<Image>>) -> u16 {
    let known = images.iter().position(|known| Arc::ptr_eq(known, image));
    known.unwrap_or_else(|| {
        images.push(image.clone());
        images.len() - 1
    }) as u16
}

impl SceneryCache {
    /// Gives whether the world is another than last time.
    pub fn update(&mut self, world: &World) -> bool {
        if self.world.replace(world.id) == Some(world.id) {
            return false;
        }
        self.images.clear();
        self.glyphs.prepare(world.scenery.iter().flat_map(|room| &room.signs));
        let rooms = world.scenery.iter().zip(&world.rooms);
        self.rooms = rooms.map(|(typed, room)| self.room(typed, room, world.style.view)).collect();
        let bit = |material: &Material| 1 << material.texture as u32;
        let figures = || self.rooms.iter().flat_map(|room| &room.figures);
        self.floor_textures = self.rooms.iter().fold(0, |bits, room| bits | bit(&room.floor));
        self.shape_textures = figures().fold(0, |bits, figure| bits | bit(&figure.material));
        self.has_solids = figures().any(|figure| figure.material.kind == Kind::Solid);
        self.has_lights = light::has_lights(world);
        self.ambient = light::ambient(world).to_unit();
        true
    }

    fn room(&mut self, typed: &level::Scenery, room: &world::Room, view: f64) -> RoomScenery {
        let mut figures = Vec::new();
        for (shape, fill) in typed.shapes.iter().zip(&room.fills) {
            let form = match (fill, &shape.outline) {
                (Some(fill), _) => Form::Fill(fill.clone()),
                (None, &Outline::Circle { at, radius }) => Form::Disc { at, radius },
                (None, Outline::Polygon(_)) => continue,
            };
            let material =
                self.paint(if shape.solid { Kind::Solid } else { Kind::Shape }, &shape.paint);
            figures.push((shape.layer, Figure { form, material }));
        }
        for sprite in &typed.sprites {
            let half = sprite.size.of(Some(&sprite.image)) / 2.0;
            let bounds = Bounds { min: -half, max: half };
            let map = DAffine2::from_angle_translation(sprite.angle.to_radians(), sprite.at);
            figures.push((
                sprite.layer,
                self.cutout(Color::WHITE, &sprite.image, WHOLE_IMAGE, bounds, map),
            ));
        }
        for sign in &typed.signs {
            let scale = DVec2::splat(sign.size);
            let map =
                DAffine2::from_scale_angle_translation(scale, sign.angle.to_radians(), sign.at);
            for letter in self.glyphs.lay_out(sign) {
                let page = self.glyphs.page(letter.page);
                figures.push((
                    sign.layer,
                    self.cutout(sign.color, &page, letter.on_page, letter.bounds, map),
                ));
            }
        }
        for segment in &room.segments {
            let (Part::Glass(_) | Part::Curtain(_)) = segment.part else { continue };
            let [red, green, blue, _] = segment.color.to_rgba();
            let alpha = if matches!(segment.part, Part::Glass(_)) { 170 } else { 255 };
            let material = Material::plain(Kind::Shape, [red, green, blue, alpha]);
            figures.push((
                i32::MAX,
                Figure { form: Form::strip(segment.ends, view * SCREEN_WIDTH), material },
            ));
        }
        figures.sort_by_key(|(layer, _)| *layer);
        let figures: Vec<_> = figures.into_iter().map(|(_, figure)| figure).collect();
        let tree = BoundsTree::new(figures.iter().map(|figure| figure.form.bounds()));
        RoomScenery { floor: self.paint(Kind::Floor, &typed.floor), figures, tree }
    }

    fn paint(&mut self, kind: Kind, paint: &Paint) -> Material {
        let plain = Material::plain(kind, paint.color.to_rgba());
        let Some(pattern) = &paint.pattern else { return plain };
        let (texture, image) = match &pattern.kind {
            PatternKind::Tiles => (Texture::Tiles, 0),
            PatternKind::Planks => (Texture::Planks, 0),
            PatternKind::Grid => (Texture::Grid, 0),
            PatternKind::Image(image, _) => (Texture::Repeat, place_of(image, &mut self.images)),
        };
        let to_local = DAffine2::from_mat2_translation(pattern.matrix, pattern.shift).inverse();
        Material { texture, image, to_local, ..plain }
    }

    /// A part of an image over `bounds`, which `map` puts into the room.
    fn cutout(
        &mut self,
        color: Color,
        image: &Arc<Image>,
        part: Bounds,
        bounds: Bounds,
        map: DAffine2,
    ) -> Figure {
        let mut material =
            Material::cutout(color.to_rgba(), place_of(image, &mut self.images), part, bounds);
        material.to_local *= map.inverse();
        Figure {
            form: Form::Quad(bounds.corners().map(|corner| map.transform_point2(corner))),
            material,
        }
    }
}
