//! What is drawn in a room, and how a view maps it.

use std::sync::Arc;

use glam::{DAffine2, DVec2};

use super::list::{Draw, Job, Paint, Source, Style, Texture};
use crate::assets::{Filter, Image};
use crate::geometry::Bounds;
use crate::scene::{Form, Kind};
use crate::space::sight::View;
use crate::world::Item;

pub(super) const WHOLE_IMAGE: Bounds = Bounds { min: DVec2::ZERO, max: DVec2::ONE };

/// How a surface is coloured.
#[derive(Clone, Debug)]
pub(super) struct Material {
    pub rgba: [u8; 4],
    pub paint: Paint,
    pub image: Option<Arc<Image>>,
    /// Whether nothing shows through it, unless the look wants that.
    pub opaque: bool,
    /// From its owner's coordinates to those of the texture.
    pub to_local: DAffine2,
    pub item: Item,
}

impl Material {
    pub fn plain(kind: Kind, rgba: [u8; 4]) -> Self {
        let (paint, opaque) = (Paint { kind, ..Paint::NONE }, rgba[3] == 255);
        Self {
            rgba,
            paint,
            image: None,
            opaque,
            to_local: DAffine2::IDENTITY,
            item: Item::default(),
        }
    }

    pub fn with_image(self, texture: Texture, image: &Arc<Image>, filter: Filter) -> Self {
        let paint = Paint { texture, pixelated: filter == Filter::Pixel, ..self.paint };
        let opaque = self.opaque && texture == Texture::Repeat;
        Self { paint, image: Some(image.clone()), opaque, ..self }
    }

    /// A part of an image, stretched over `bounds`.
    pub fn cutout(
        rgba: [u8; 4],
        (image, filter): (&Arc<Image>, Filter),
        part: Bounds,
        bounds: Bounds,
    ) -> Self {
        let scale = part.size() / bounds.size() * DVec2::new(1.0, -1.0);
        let shift = part.centre() - bounds.centre() * scale;
        let to_local = DAffine2::from_scale_angle_translation(scale, 0.0, shift);
        let plain = Self { to_local, ..Self::plain(Kind::Picture, rgba) };
        plain.with_image(Texture::Cutout, image, filter)
    }

    /// Whether one draw can hold both.
    pub fn draws_like(&self, other: &Self) -> bool {
        let [own, other] = [self, other].map(|it| (it.paint, it.image.as_ref().map(Arc::as_ptr)));
        own == other
    }

    /// From view space to its own coordinates. Whole repeats are taken off near `around`, so that
    /// `f32` is enough however far from its origin a pattern is seen.
    pub fn local_map(&self, to_owner: DAffine2, around: DVec2) -> DAffine2 {
        let mut map = self.to_local * to_owner;
        if !matches!(self.paint.texture, Texture::None | Texture::Cutout) {
            map.translation -= map.transform_point2(around).round();
        }
        map
    }
}

pub(super) struct Figure {
    pub form: Form,
    pub material: Material,
    /// Counts the changes of material beneath it.
    pub run: u32,
    /// Whether it lies on a solid, and so rises with the solid's top.
    pub on_solid: bool,
}

impl Figure {
    pub fn new(form: Form, material: Material) -> Self {
        Self { form, material, run: 0, on_solid: false }
    }

    /// Numbers the runs of figures that are listed from the bottom up.
    pub fn number_runs(figures: &mut [Self], first: u32) {
        let runs = figures.chunk_by_mut(|a, b| a.material.draws_like(&b.material));
        runs.zip(first..).for_each(|(figures, run)| figures.iter_mut().for_each(|it| it.run = run));
    }
}

/// A view as the draw list knows it.
#[derive(Clone, Copy)]
pub(super) struct ViewMap {
    pub to_view: DAffine2,
    pub to_room: DAffine2,
    pub room: u32,
    pub depth: u32,
    pub stencil: u32,
}

impl ViewMap {
    pub const OVERLAY: Self = Self {
        to_view: DAffine2::IDENTITY,
        to_room: DAffine2::IDENTITY,
        room: 0,
        depth: 0,
        stencil: 0,
    };

    pub fn new(view: &View, stencil: u32) -> Self {
        let to_room =
            DAffine2::from_mat2_translation(view.frame.inverse(), view.to_room(DVec2::ZERO));
        Self { to_view: view.map(), to_room, room: view.room as u32, depth: view.depth, stencil }
    }

    pub fn style(&self, material: &Material, to_local: DAffine2) -> Style {
        let [to_room, to_local] = [self.to_room, to_local].map(|map| map.as_affine2());
        let [room, local] = [to_room.translation, to_local.translation];
        Style {
            to_room: to_room.matrix2.to_cols_array(),
            to_local: to_local.matrix2.to_cols_array(),
            shifts: [room.x, room.y, local.x, local.y],
            color: material.rgba,
            codes: [material.paint.kind as u16, self.depth.min(u16::MAX.into()) as u16],
            owner: [self.room, material.item.number, material.item.tag.to_bits()],
        }
    }

    pub fn draw(&self, job: Job, source: Source, material: &Material, range: [usize; 2]) -> Draw {
        let (paint, image) = (material.paint, material.image.clone());
        let range = range[0] as u32..range[1] as u32;
        Draw { job, source, paint, image, stencil: self.stencil, range }
    }
}
