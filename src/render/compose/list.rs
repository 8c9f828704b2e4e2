//! The draw list: plain data that says all there is to draw.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::Vec3;

use crate::assets::Image;

/// What is laid over a surface's colour. The shaders know these numbers too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Texture {
    None = 0,
    Tiles = 1,
    Planks = 2,
    Grid = 3,
    /// An image that repeats.
    Repeat = 4,
    /// An image that is the surface, alpha and all.
    Cutout = 5,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    pub color: [u8; 4],
    /// The kind, the texture, its place among the images, and the view's portal depth.
    pub codes: [u16; 4],
    /// Tells apart the views that share a stencil value.
    pub slot: f32,
}

/// A wedge of floor or of shadow, from which the vertex shader makes a polygon.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WedgeInstance {
    /// The unit directions from the eye through the two ends of its segment.
    pub rays: [f32; 4],
    /// Along each ray: the distances to the segment, then to where the wedge ends.
    pub reach: [f32; 4],
    /// From view space, by columns. For a shadow, `to_pattern` holds instead the wall's unit normal
    /// and its distance from the eye.
    pub to_room: [f32; 4],
    pub to_pattern: [f32; 4],
    /// Where those two maps put the eye.
    pub shifts: [f32; 4],
    pub style: Style,
}

/// A corner of a shape.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub view: [f32; 2],
    pub room: [f32; 2],
    /// In the coordinates of its texture if it has one, else in its own.
    pub local: [f32; 2],
    pub style: Style,
}

/// A corner of a lit patch.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LitCorner {
    pub view: [f32; 2],
    /// From the light, in its own frame, with its range as the unit.
    pub offset: [f32; 2],
    pub color: [f32; 3],
    pub slot: f32,
}

/// All that is drawn under one stencil value.
#[derive(Clone, Debug, Default)]
pub(crate) struct Group {
    /// In `wedges`.
    pub floors: Range<u32>,
    /// In `indices`.
    pub shapes: Range<u32>,
    /// In `lit_indices`.
    pub lights: Range<u32>,
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub wedges: Vec<WedgeInstance>,
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
    pub lit_corners: Vec<LitCorner>,
    pub lit_indices: Vec<u32>,
    /// Group `i` has stencil value `i + 1`.
    pub groups: Vec<Group>,
    /// In `wedges`.
    pub shadows: Range<u32>,
    /// In `wedges`: drawn over the shapes, with no mask.
    pub cover: Range<u32>,
    /// In `indices`: drawn last, with no mask.
    pub overlay: Range<u32>,
    /// Whether views that share a stencil value may meet, so that their slots must be compared too.
    pub needs_depth: bool,
    /// The textures that floors and shapes may have: one bit for each.
    pub floor_textures: u32,
    pub shape_textures: u32,
    pub images: Vec<Arc<Image>>,
    /// Whether there are lights to draw.
    pub lit: bool,
    pub ambient: Vec3,
    /// How far in shadow each direction and distance is; empty if nothing is.
    pub penumbra: Vec<u8>,
    pub views: usize,
    pub horizon: Option<f64>,
}

impl DrawList {
    pub fn clear_geometry(&mut self) {
        self.wedges.clear();
        self.corners.clear();
        self.indices.clear();
        self.lit_corners.clear();
        self.lit_indices.clear();
        self.groups.clear();
    }
}
