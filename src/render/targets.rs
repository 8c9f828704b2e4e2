//! The textures that a frame is drawn through, kept until its size or kind changes.

use glam::UVec2;

use super::bindings::Bindings;
use super::pipelines::{PLAIN_FORMAT, STENCIL_FORMAT};
use super::textures;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TargetSpec {
    pub size: UVec2,
    /// Of the caller's texture.
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    /// The size of the light's picture, if there is one.
    pub light: Option<UVec2>,
    pub finished: bool,
}

impl TargetSpec {
    /// What the rooms are drawn into.
    pub fn drawn_format(&self) -> wgpu::TextureFormat {
        if self.finished { PLAIN_FORMAT } else { self.format }
    }
}

/// A picture that one pass draws and a later one reads.
pub(super) struct Intermediate {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

/// What a pass that masks needs beside the picture that it draws.
pub(super) struct Backing {
    pub stencil: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
}

pub(super) struct Targets {
    pub spec: TargetSpec,
    pub main: Backing,
    pub light: Option<(Intermediate, Backing)>,
    pub unfinished: Option<Intermediate>,
}

impl Targets {
    pub fn new(device: &wgpu::Device, bindings: &Bindings, spec: TargetSpec) -> Self {
        let drawn = wgpu::TextureUsages::RENDER_ATTACHMENT;
        let make = |size, format, sample_count, usage| {
            let description =
                wgpu::TextureDescriptor { sample_count, ..textures::describe(size, format, usage) };
            textures::view(&device.create_texture(&description))
        };
        let intermediate = |size| {
            let view = make(size, PLAIN_FORMAT, 1, drawn | wgpu::TextureUsages::TEXTURE_BINDING);
            Intermediate { group: bindings.earlier(&view), view }
        };
        let TargetSpec { size, samples, .. } = spec;
        let backing = |size, format| Backing {
            stencil: make(size, STENCIL_FORMAT, samples, drawn),
            multisampled: (samples > 1).then(|| make(size, format, samples, drawn)),
        };
        Self {
            spec,
            main: backing(size, spec.drawn_format()),
            light: spec.light.map(|size| (intermediate(size), backing(size, PLAIN_FORMAT))),
            unfinished: spec.finished.then(|| intermediate(size)),
        }
    }
}
