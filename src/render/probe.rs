//! Finds out how finely the rasteriser places corners, which no interface tells.

use glam::UVec2;

use super::textures::{self, PLAIN_FORMAT};

/// One pixel that is white if it is fine. Vertex shaders read it, so nothing waits for the GPU.
pub(super) fn draw(device: &wgpu::Device, queue: &wgpu::Queue) -> wgpu::TextureView {
    let module =
        &device.create_shader_module(wgpu::include_wgsl!("../../shaders/engine/probe.wgsl"));
    let topology = wgpu::PrimitiveTopology::TriangleStrip;
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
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
    });
    let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::TEXTURE_BINDING;
    let view = textures::view(&device.create_texture(&textures::describe(
        UVec2::ONE,
        PLAIN_FORMAT,
        usage,
    )));
    let color = wgpu::RenderPassColorAttachment {
        view: &view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.draw(0..4, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);
    view
}
