//! A texture for the scene, and the pass that takes it to the window.

use wgpu::{BindingResource, TextureUsages};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Scales it up.
    Stretch,
    /// Smooths the edges of a scene of the window's own size.
    Soften,
}

pub(super) struct Filter {
    pub scene: wgpu::Texture,
    pub kind: Kind,
    pipeline: wgpu::RenderPipeline,
    group: wgpu::BindGroup,
}

impl Filter {
    /// `format` is the window's.
    pub fn new(
        device: &wgpu::Device,
        kind: Kind,
        [width, height]: [u32; 2],
        format: wgpu::TextureFormat,
    ) -> Self {
        let scene = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("scene"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        });
        let pipeline = pipeline(device, kind, format);
        let bilinear = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        let entry = |binding, resource| wgpu::BindGroupEntry { binding, resource };
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[
                entry(0, BindingResource::TextureView(&scene.create_view(&Default::default()))),
                entry(1, BindingResource::Sampler(&bilinear)),
            ],
        });
        Self { scene, kind, pipeline, group }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.scene.width(), self.scene.height()]
    }

    pub fn apply(&self, device: &wgpu::Device, queue: &wgpu::Queue, target: &wgpu::Texture) {
        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("filter"),
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &target.create_view(&Default::default()),
                depth_slice: None,
                resolve_target: None,
                ops: Default::default(),
            })],
            ..Default::default()
        });
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.group, &[]);
        pass.draw(0..3, 0..1);
        drop(pass);
        queue.submit([encoder.finish()]);
    }
}

fn pipeline(
    device: &wgpu::Device,
    kind: Kind,
    format: wgpu::TextureFormat,
) -> wgpu::RenderPipeline {
    let module =
        &device.create_shader_module(wgpu::include_wgsl!("../../../shaders/engine/window.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("filter"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: Some(match kind {
                Kind::Stretch => "stretch",
                Kind::Soften => "soften",
            }),
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
