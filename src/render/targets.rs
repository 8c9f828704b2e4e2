//! The textures that a frame is drawn through, kept until its size or kind changes.

use glam::UVec2;

use super::bindings::Bindings;
use super::textures::{self, PLAIN_FORMAT, STENCIL_FORMAT};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TargetSpec {
    pub size: UVec2,
    /// Of the caller's texture.
    pub format: wgpu::TextureFormat,
    pub samples: u32,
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
    pub unfinished: Option<Intermediate>,
    /// Made when there is first light or shade to draw.
    pub light: Option<(Intermediate, Backing)>,
}

const DRAWN: wgpu::TextureUsages = wgpu::TextureUsages::RENDER_ATTACHMENT;

impl Intermediate {
    fn new(
        device: &wgpu::Device,
        bindings: &Bindings,
        size: UVec2,
        format: wgpu::TextureFormat,
    ) -> Self {
        let usage = DRAWN | wgpu::TextureUsages::TEXTURE_BINDING;
        let view = textures::view(&device.create_texture(&textures::describe(size, format, usage)));
        Self { group: bindings.earlier(&view), view }
    }
}

impl Backing {
    fn new(device: &wgpu::Device, size: UVec2, format: wgpu::TextureFormat, samples: u32) -> Self {
        let make = |format| {
            let plain = textures::describe(size, format, DRAWN);
            textures::view(
                &device.create_texture(&wgpu::TextureDescriptor { sample_count: samples, ..plain }),
            )
        };
        Self { stencil: make(STENCIL_FORMAT), multisampled: (samples > 1).then(|| make(format)) }
    }
}

impl Targets {
    pub fn new(device: &wgpu::Device, bindings: &Bindings, spec: TargetSpec) -> Self {
        let unfinished =
            spec.finished.then(|| Intermediate::new(device, bindings, spec.size, PLAIN_FORMAT));
        let main = Backing::new(device, spec.size, spec.drawn_format(), spec.samples);
        Self { spec, main, unfinished, light: None }
    }

    /// Bytes are quicker to read than floats, but have no `headroom` above the most light.
    pub fn prepare_light(
        &mut self,
        device: &wgpu::Device,
        bindings: &Bindings,
        size: UVec2,
        headroom: bool,
    ) {
        let format = if headroom { wgpu::TextureFormat::Rgba16Float } else { PLAIN_FORMAT };
        self.light.take_if(|(old, _)| {
            let old = old.view.texture();
            (old.format(), UVec2::new(old.width(), old.height())) != (format, size)
        });
        self.light.get_or_insert_with(|| {
            (
                Intermediate::new(device, bindings, size, format),
                Backing::new(device, size, format, 1),
            )
        });
    }
}
