//! Pictures of one pixel, by which the GPU answers a question with no wait for the CPU.

use glam::UVec2;

use super::textures::{self, PLAIN_FORMAT};

/// White if the rasteriser places corners finely, which no interface tells.
pub(super) fn rasteriser(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let pipeline = pipeline(device, wgpu::include_wgsl!("../../shaders/engine/probe.wgsl"));
    let view = textures::target(device, UVec2::ONE, PLAIN_FORMAT);
    let mut encoder = device.create_command_encoder(&Default::default());
    run(&mut encoder, &pipeline, None, &view);
    queue.submit([encoder.finish()]);
    view
}

/// Of a module that draws a strip of four vertices.
pub(super) fn pipeline(
    device: &wgpu::Device,
    source: wgpu::ShaderModuleDescriptor<'_>,
) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(source);
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        primitive: wgpu::PrimitiveState { topology, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(PLAIN_FORMAT.into())],
        }),
        multiview_mask: None,
        cache: None,
    })
}

pub(super) fn run(
    encoder: &mut wgpu::CommandEncoder,
    pipeline: &wgpu::RenderPipeline,
    group: Option<&wgpu::BindGroup>,
    view: &wgpu::TextureView,
) {
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, group, &[]);
    pass.draw(0..4, 0..1);
}
