//! The draw list: plain data that says all there is to draw.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec3};

use crate::assets::Image;
use crate::scene::Kind;

/// The stencil value of shadow. No view has it, so nothing of any room is drawn there.
pub(crate) const SHADOW: u32 = 255;

/// What a draw does. Those of one picture come in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Job {
    /// The light's picture: the soft edges of shadows, which tile each pixel is, the light that
    /// falls on whole tiles, and the cones that add light and take it away.
    Shade,
    Tiles,
    WholeLight,
    AddLight,
    TakeLight,

    /// One floor for the whole picture, if that of every view looks the same.
    Ground,
    /// Portal wedges write their stencil value, with their floor or without.
    Floors,
    Mask,
    /// Wall wedges write the shadow's stencil value and its colour.
    Shadows,
    /// What lies in the rooms, confined by the stencil. Opaque things go from the top down, so that
    /// the depth test spares the shading of what they hide.
    Opaque,
    FloorsBeneath,
    Blended,
    /// With no mask: what lies wholly inside its view, the sides of solids and the horizon, what lies on solids, and lines over all.
    Unmasked,
    Cover,
    Raised,
    Overlay,

    /// One of the look's passes, of which the last is its finish.
    Pass(u8),
    Fill,
}

/// What a draw's range counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Source {
    Wedges,
    /// Indices of corners.
    Corners,
    /// Indices of lit corners.
    LitCorners,
    /// The four vertices of a quad over the whole picture.
    Screen,
}

/// What is laid over a surface's colour. The shaders know these numbers too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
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

/// What a pipeline is made for. A software driver runs every branch, so each has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Paint {
    pub kind: Kind,
    pub texture: Texture,
    /// Whether an image is magnified into squares.
    pub pixelated: bool,
}

impl Paint {
    pub const NONE: Self = Self { kind: Kind::Floor, texture: Texture::None, pixelated: false };
}

#[derive(Clone, Debug)]
pub(crate) struct Draw {
    pub job: Job,
    pub source: Source,
    pub paint: Paint,
    pub image: Option<Arc<Image>>,
    pub stencil: u32,
    pub range: Range<u32>,
}

impl Draw {
    pub fn plain(job: Job, source: Source, range: Range<u32>) -> Self {
        Self { job, source, paint: Paint::NONE, image: None, stencil: 0, range }
    }

    pub fn screen(job: Job) -> Self {
        Self::plain(job, Source::Screen, 0..4)
    }
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Style {
    /// From view space, by columns: to the room, and to the texture or else the figure. For a shadow,
    /// `to_local` holds instead the wall's unit normal and its distance from the eye.
    pub to_room: [f32; 4],
    pub to_local: [f32; 4],
    /// Where those two maps put the eye.
    pub shifts: [f32; 4],
    pub color: [u8; 4],
    /// The kind, and the view's portal depth.
    pub codes: [u16; 2],
    /// The room, the item's number, and the bits of its tag.
    pub owner: [u32; 3],
}

/// A wedge of floor or of shadow, from which the vertex shader makes a polygon.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct WedgeInstance {
    /// The unit directions from the eye through the two ends of its segment.
    pub rays: [f32; 4],
    /// Along each ray: the distances to the segment, then to where the wedge ends.
    pub reach: [f32; 4],
    pub style: Style,
}

/// A corner of a figure, or of wedges that are joined.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Corner {
    pub view: [f32; 2],
    /// Of joined wedges: the step that grows them by 1.
    pub outward: [f32; 2],
    /// For the depth buffer. Higher figures lie on top, and floors are at 0.
    pub height: f32,
    pub style: Style,
}

/// A corner of a polygon of the light's picture.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LitCorner {
    pub view: [f32; 2],
    /// For the depth buffer, which says which tile a pixel is.
    pub tile: f32,
    pub color: [f32; 3],
    pub cone: Cone,
}

/// Light that spreads from an apex. `UnflatCone` in the shader.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Cone {
    /// The apex in view space, and where the lamp is the origin and its range is 1.
    pub apex: [f32; 4],
    /// From the one to the other, by columns.
    pub to_lamp: [f32; 4],
    /// Each gives `x·a + y·b + c` for a point measured from the apex: how far it is inside the two
    /// flanks and the far side.
    pub sides: [[f32; 3]; 3],
    /// The same for a unit direction in the lamp's frame: the share of the lamp that shines there.
    pub share: [f32; 3],
    /// One over the width of the flanks' soft edges.
    pub sharpness: f32,
}

#[derive(Default)]
pub(crate) struct DrawList {
    pub wedges: Vec<WedgeInstance>,
    pub corners: Vec<Corner>,
    pub indices: Vec<u32>,
    pub lit_corners: Vec<LitCorner>,
    pub lit_indices: Vec<u32>,
    /// Of the light's picture, if there is any need of one, and of the picture itself.
    pub light_draws: Vec<Draw>,
    pub draws: Vec<Draw>,
    pub ambient: Vec3,
    /// How many pixels wide a pixel of the light's picture is.
    pub light_pixel: u32,
    /// Whether light is taken away after more than the most has been added.
    pub needs_headroom: bool,
    /// How far in shadow each direction and distance is; empty if nothing is.
    pub shade: Vec<u8>,
    /// The lists of [`super::walls`]; empty if the look does not read them.
    pub walls: Vec<[f32; 4]>,
    pub views: usize,
    pub horizon: Option<f64>,
}

impl DrawList {
    /// Of the light's picture, for a picture of this size.
    pub fn light_size(&self, size: UVec2) -> UVec2 {
        size.map(|side| side.div_ceil(self.light_pixel))
    }
}
