//! The textures that a frame is drawn through, kept until its size or kind changes.

use glam::UVec2;

use super::bindings::Bindings;
use super::look::{Input, Program};
use super::textures::{self, FLOAT_FORMAT, PLAIN_FORMAT, STENCIL_FORMAT};

pub(super) const KINDS_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::R8Unorm;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TargetSpec {
    pub size: UVec2,
    /// Of the caller's texture.
    pub format: wgpu::TextureFormat,
    pub samples: u32,
    /// Of the rooms' own picture, if passes follow it.
    picture: Option<wgpu::TextureFormat>,
    has_kinds: bool,
}

impl TargetSpec {
    pub fn new(size: UVec2, format: wgpu::TextureFormat, samples: u32, look: &Program) -> Self {
        let picture = if look.interface > 1 { FLOAT_FORMAT } else { PLAIN_FORMAT };
        let picture = (!look.passes.is_empty()).then_some(picture);
        Self { size, format, samples, picture, has_kinds: look.reads(Input::Kinds) }
    }

    /// What the rooms are drawn into.
    pub fn drawn_format(&self) -> wgpu::TextureFormat {
        self.picture.unwrap_or(self.format)
    }
}

pub(super) struct Light {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
    pub backing: Backing,
}

/// What a pass that masks needs beside the picture that it draws.
pub(super) struct Backing {
    pub stencil: wgpu::TextureView,
    pub multisampled: Option<wgpu::TextureView>,
}

pub(super) struct Targets {
    pub spec: TargetSpec,
    pub main: Backing,
    pub picture: Option<wgpu::TextureView>,
    /// With one sample, since an average of two kinds would be a third.
    pub kinds: Option<(wgpu::TextureView, Backing)>,
    /// Made when there is first light or shade to draw.
    pub light: Option<Light>,
}

impl Backing {
    pub fn new(
        device: &wgpu::Device,
        size: UVec2,
        format: wgpu::TextureFormat,
        samples: u32,
    ) -> Self {
        let make = |format| {
            let plain = textures::describe(size, format, wgpu::TextureUsages::RENDER_ATTACHMENT);
            textures::view(
                &device.create_texture(&wgpu::TextureDescriptor { sample_count: samples, ..plain }),
            )
        };
        Self { stencil: make(STENCIL_FORMAT), multisampled: (samples > 1).then(|| make(format)) }
    }
}

impl Targets {
    pub fn new(device: &wgpu::Device, spec: TargetSpec) -> Self {
        let target = |format| textures::target(device, spec.size, format);
        let kinds = || (target(KINDS_FORMAT), Backing::new(device, spec.size, KINDS_FORMAT, 1));
        Self {
            spec,
            main: Backing::new(device, spec.size, spec.drawn_format(), spec.samples),
            picture: spec.picture.map(target),
            kinds: spec.has_kinds.then(kinds),
            light: None,
        }
    }

    /// Bytes are quicker to read than floats, but have no `headroom` above the most light.
    pub fn prepare_light(
        &mut self,
        device: &wgpu::Device,
        bindings: &Bindings,
        size: UVec2,
        headroom: bool,
    ) {
        let format = if headroom { FLOAT_FORMAT } else { PLAIN_FORMAT };
        self.light.take_if(|old| {
            (old.view.texture().format(), textures::size(&old.view)) != (format, size)
        });
        self.light.get_or_insert_with(|| {
            let view = textures::target(device, size, format);
            let backing = Backing::new(device, size, format, 1);
            Light { group: bindings.light(&view), view, backing }
        });
    }
}
