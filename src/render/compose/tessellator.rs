//! Turns figures and lit patches into triangles of the draw list.

use std::f64::consts::PI;

use glam::{DAffine2, DVec2};

use super::clip::Clip;
use super::list::{Corner, DrawList, LitCorner, Style, Texture};
use super::scenery::{Figure, Material};
use crate::geometry::{Bounds, HalfPlane, area, circle, cut, edges, scales};
use crate::scene::{Form, Kind};
use crate::space::{light::Patch, sight::View};

/// How far the polygon of a circle may stray from it, in pixels.
const ROUNDNESS: f64 = 0.1;
const MOST_SIDES: usize = 1024;

/// A view as the draw list knows it.
#[derive(Clone, Copy)]
pub(super) struct ViewMap {
    pub to_view: DAffine2,
    pub to_room: DAffine2,
    pub depth: u32,
    pub slot: f32,
}

impl ViewMap {
    pub const OVERLAY: Self =
        Self { to_view: DAffine2::IDENTITY, to_room: DAffine2::IDENTITY, depth: 0, slot: 0.0 };

    pub fn new(view: &View, slot: f32) -> Self {
        let to_room =
            DAffine2::from_mat2_translation(view.frame.inverse(), view.to_room(DVec2::ZERO));
        Self { to_view: view.map(), to_room, depth: view.depth, slot }
    }

    pub fn style(&self, material: &Material) -> Style {
        let depth = self.depth.min(u16::MAX.into()) as u16;
        let codes = [material.kind as u16, material.texture as u16, material.image, depth];
        Style { color: material.rgba, codes, slot: self.slot }
    }
}

/// From view space to a material's own coordinates. Whole repeats are taken off near `around`, so
/// that `f32` is enough however far from its origin a pattern is seen.
pub(super) fn to_local(material: &Material, to_owner: DAffine2, around: DVec2) -> DAffine2 {
    let mut map = material.to_local * to_owner;
    if !matches!(material.texture, Texture::None | Texture::Cutout) {
        map.translation -= map.transform_point2(around).round();
    }
    map
}

#[derive(Default)]
pub(super) struct Tessellator {
    pub clip: Clip,
    /// The size of a pixel in view units.
    pub pixel: f64,
    /// The corners handled so far, drawn or not.
    pub work: usize,
    part: Vec<DVec2>,
    polygon: Vec<DVec2>,
    /// A unit circle with as many sides as the last one drawn.
    ring: Vec<DVec2>,
}

impl Tessellator {
    /// Draws a figure whose own coordinates `to_view` maps, cut to `tile` unless that is empty.
    pub fn figure(
        &mut self,
        list: &mut DrawList,
        view_map: &ViewMap,
        figure: &Figure,
        to_view: DAffine2,
        tile: &[DVec2],
    ) {
        let Figure { form, material } = figure;
        self.work += 1;
        if !self
            .clip
            .admit(form.bounds().mapped(&to_view).grown(ROUNDNESS * self.pixel), self.pixel)
        {
            return;
        }
        let to_local = to_local(material, to_view.inverse(), self.clip.bounds.centre());
        let style = view_map.style(material);
        let opaque = matches!(material.kind, Kind::Shape | Kind::Solid) && material.rgba[3] == 255;
        let mut draw = |part: &[DVec2]| {
            self.work += part.len();
            self.polygon.clear();
            if tile.is_empty() {
                self.polygon.extend(part);
            } else {
                // Cutting the tile, not the part, keeps the corners that it shares with the next.
                self.polygon.extend(tile);
                let clockwise = area(part) < 0.0;
                for [a, b] in edges(part) {
                    cut(
                        &mut self.polygon,
                        HalfPlane::left_of(if clockwise { [b, a] } else { [a, b] }),
                    );
                }
            }
            self.polygon.iter_mut().for_each(|corner| *corner = to_view.transform_point2(*corner));
            self.clip.fit(&mut self.polygon, opaque);
            if self.polygon.len() < 3 {
                return;
            }
            let first = list.corners.len() as u32;
            list.corners.extend(self.polygon.iter().map(|&corner| Corner {
                view: corner.as_vec2().into(),
                room: view_map.to_room.transform_point2(corner).as_vec2().into(),
                local: to_local.transform_point2(corner).as_vec2().into(),
                style,
            }));
            triangulate(first, self.polygon.len() as u32, &mut list.indices);
        };
        match *form {
            Form::Quad(ref corners) => draw(corners),
            Form::Fill(ref fill) => fill.parts().for_each(draw),
            Form::Disc { at, radius } => {
                let pixels = radius * scales(to_view.matrix2)[1] / self.pixel;
                let sides = (PI * (pixels / (4.0 * ROUNDNESS)).sqrt()) as usize;
                let sides = sides.clamp(8, MOST_SIDES).next_multiple_of(4);
                if self.ring.len() != sides {
                    self.ring.clear();
                    self.ring.extend(circle(DVec2::ZERO, 1.0, sides));
                }
                // A solid must reach its shadow; any other circle strays as far in as out.
                let inner = (PI / sides as f64).cos();
                let radius =
                    radius / if material.kind == Kind::Solid { inner } else { (1.0 + inner) / 2.0 };
                self.part.clear();
                self.part.extend(self.ring.iter().map(|&corner| at + corner * radius));
                draw(&self.part);
            }
        }
    }

    /// Draws a lit patch into a picture whose pixels are `pixel` wide.
    pub fn light(
        &mut self,
        list: &mut DrawList,
        view_map: &ViewMap,
        patch: &Patch,
        corners: &[DVec2],
        pixel: f64,
    ) {
        self.work += corners.len();
        self.polygon.clear();
        self.polygon
            .extend(corners.iter().map(|&corner| view_map.to_view.transform_point2(corner)));
        if !self.clip.admit(Bounds::of(self.polygon.iter().copied()), pixel) {
            return;
        }
        self.clip.fit(&mut self.polygon, false);
        let count = self.polygon.len() as u32;
        if count < 3 {
            return;
        }
        // Light adds up, so nothing may be covered twice. A fan from a corner would have slivers
        // along straight sides, which rounding can turn over.
        let middle = self.polygon.iter().sum::<DVec2>() / f64::from(count);
        let (first, to_light) = (list.lit_corners.len() as u32, patch.to_light * view_map.to_room);
        list.lit_corners.extend(self.polygon.iter().chain([&middle]).map(|&corner| LitCorner {
            view: corner.as_vec2().into(),
            offset: to_light.transform_point2(corner).as_vec2().into(),
            color: patch.color.into(),
            slot: view_map.slot,
        }));
        list.lit_indices
            .extend((0..count).flat_map(|i| [count, i, (i + 1) % count].map(|k| first + k)));
    }
}

/// Cuts off every other corner, lap after lap. Most triangles come out small, where a fan's would
/// all be long.
fn triangulate(first: u32, count: u32, indices: &mut Vec<u32>) {
    let mut stride = 1;
    while 2 * stride < count {
        for i in (0..count - stride).step_by(2 * stride as usize) {
            let third = if i + 2 * stride < count { i + 2 * stride } else { 0 };
            indices.extend([first + i, first + i + stride, first + third]);
        }
        stride *= 2;
    }
}
