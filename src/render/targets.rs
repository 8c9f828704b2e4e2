//! The textures that a frame is drawn through, kept until its size or kind changes.

use glam::UVec2;

use super::{
    bindings::Bindings,
    pipelines::{PLAIN_FORMAT, STENCIL_FORMAT},
    textures,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    pub size: UVec2,
    /// Of the caller's texture.
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    /// The size of the light's picture, if there is one.
    pub light: Option<UVec2>,
    pub finished: bool,
}

impl Shape {
    /// What the rooms are drawn into.
    pub fn drawn_format(&self) -> wgpu::TextureFormat {
        if self.finished { PLAIN_FORMAT } else { self.format }
    }
}

/// A picture that one pass draws and a later one reads.
pub(super) struct Relay {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

pub(super) struct Targets {
    pub shape: Shape,
    pub stencil: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
    /// With a stencil buffer of its own size.
    pub light: Option<(Relay, wgpu::TextureView)>,
    pub unfinished: Option<Relay>,
}

impl Targets {
    pub fn new(device: &wgpu::Device, bindings: &Bindings, shape: Shape) -> Self {
        let drawn = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let make = |size, format, sample_count, usage| {
            let description =
                wgpu::TextureDescriptor { sample_count, ..textures::describe(size, format, usage) };
            textures::view(&device.create_texture(&description))
        };
        let relay = |size| {
            let view = make(size, PLAIN_FORMAT, 1, drawn | wgpu::TextureUsages::TEXTURE_BINDING);
            Relay { group: bindings.earlier(&view), view }
        };
        let Shape { size, samples, .. } = shape;
        Self {
            shape,
            stencil: make(size, STENCIL_FORMAT, samples, drawn),
            multisampled: (samples > 1).then(|| make(size, shape.drawn_format(), samples, drawn)),
            light: shape.light.map(|size| (relay(size), make(size, STENCIL_FORMAT, 1, drawn))),
            unfinished: shape.finished.then(|| relay(size)),
        }
    }
}
