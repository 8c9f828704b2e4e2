//! Uploads a draw list and records the passes that draw it.

use std::ops::Range;

use super::compose::list::{Draw, DrawList, Job, Source, Texture};
use super::images::Images;
use super::pipelines::{PipelineKey, Pipelines};
use super::targets::{Backing, Targets};
use super::textures;

/// The points of a wedge's polygon.
const WEDGE_POINTS: Range<u32> = 0..8;

/// The draw list's arrays on the GPU. Each grows as needed and is never shrunk.
#[derive(Default)]
pub(super) struct Buffers([Option<wgpu::Buffer>; 5]);

#[derive(Clone, Copy)]
enum Array {
    Wedges,
    Corners,
    Indices,
    LitCorners,
    LitIndices,
}

impl Buffers {
    pub fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, list: &DrawList) {
        use bytemuck::cast_slice;
        let (vertex, index) = (wgpu::BufferUsages::VERTEX, wgpu::BufferUsages::INDEX);
        let arrays: [(_, &[u8], _); 5] = [
            (Array::Wedges, cast_slice(&list.wedges), vertex),
            (Array::Corners, cast_slice(&list.corners), vertex),
            (Array::Indices, cast_slice(&list.indices), index),
            (Array::LitCorners, cast_slice(&list.lit_corners), vertex),
            (Array::LitIndices, cast_slice(&list.lit_indices), index),
        ];
        for (array, bytes, usage) in arrays.into_iter().filter(|(_, bytes, _)| !bytes.is_empty()) {
            let (slot, size) = (&mut self.0[array as usize], bytes.len() as u64);
            slot.take_if(|buffer| buffer.size() < size);
            let buffer = slot.get_or_insert_with(|| {
                let size = size.next_power_of_two().min(device.limits().max_buffer_size).max(size);
                textures::buffer(device, size, usage)
            });
            queue.write_buffer(buffer, 0, bytes);
        }
    }

    fn slice(&self, array: Array) -> Option<wgpu::BufferSlice<'_>> {
        self.0[array as usize].as_ref().map(|buffer| buffer.slice(..))
    }
}

/// All that recording one frame needs.
pub(super) struct Recorder<'a> {
    pub list: &'a DrawList,
    pub buffers: &'a Buffers,
    pub targets: &'a Targets,
    pub images: &'a Images,
    pub pipelines: &'a mut Pipelines,
    /// The shared group, and those for no earlier pass or no image.
    pub groups: [wgpu::BindGroup; 3],
    /// False only to test what the stencil keeps out.
    pub masked: bool,
    /// The colour of shadow, which is also what would show through a crack.
    pub backdrop: wgpu::Color,
    pub draw_calls: usize,
}

impl Recorder<'_> {
    pub fn frame(&mut self, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let (list, targets) = (self.list, self.targets);
        let light = targets.light.as_ref().filter(|_| !list.light_draws.is_empty());
        if let Some((light, backing)) = light {
            let mut pass =
                self.begin(encoder, &light.view, Some(backing), wgpu::Color::TRANSPARENT);
            self.run(&mut pass, &list.light_draws, (light.view.texture().format(), 1));
        }

        let mut pass = self.begin_main(encoder, output);
        if let Some((light, _)) = light {
            pass.set_bind_group(1, &light.group, &[]);
        }
        self.run(&mut pass, &list.draws, (targets.spec.drawn_format(), targets.spec.samples));
        drop(pass);

        if let Some(unfinished) = &targets.unfinished {
            let mut pass = self.begin(encoder, output, None, wgpu::Color::BLACK);
            pass.set_bind_group(1, &unfinished.group, &[]);
            self.run(&mut pass, &[Draw::screen(Job::Finish)], (targets.spec.format, 1));
        }
    }

    /// Clears the same targets as a frame, and draws one plain quad.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub fn fill(&mut self, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let (mut pass, spec) = (self.begin_main(encoder, output), self.targets.spec);
        self.run(&mut pass, &[Draw::screen(Job::Fill)], (spec.drawn_format(), spec.samples));
    }

    fn begin_main<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        output: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'e> {
        let picture = self.targets.unfinished.as_ref().map_or(output, |it| &it.view);
        self.begin(encoder, picture, Some(&self.targets.main), self.backdrop)
    }

    fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
        backing: Option<&Backing>,
        clear: wgpu::Color,
    ) -> wgpu::RenderPass<'e> {
        let multisampled = backing.and_then(|backing| backing.multisampled.as_ref());
        let color = wgpu::RenderPassColorAttachment {
            view: multisampled.unwrap_or(picture),
            depth_slice: None,
            resolve_target: multisampled.and(Some(picture)),
            ops: wgpu::Operations { load: wgpu::LoadOp::Clear(clear), store: wgpu::StoreOp::Store },
        };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: backing.map(|backing| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: &backing.stencil,
                    depth_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(0.0),
                        store: wgpu::StoreOp::Discard,
                    }),
                    stencil_ops: Some(wgpu::Operations {
                        load: wgpu::LoadOp::Clear(0),
                        store: wgpu::StoreOp::Discard,
                    }),
                }
            }),
            ..Default::default()
        });
        for (number, group) in (0..).zip(&self.groups) {
            pass.set_bind_group(number, group, &[]);
        }
        pass
    }

    /// Into a target of this format and with this many samples.
    fn run(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        draws: &[Draw],
        target: (wgpu::TextureFormat, u32),
    ) {
        let lit = !self.list.light_draws.is_empty();
        for draws in draws.chunk_by(|a, b| (a.job, a.source, a.paint) == (b.job, b.source, b.paint))
        {
            let key = PipelineKey::new(&draws[0], target, lit, self.masked);
            pass.set_pipeline(self.pipelines.get(key));
            let (vertices, indices) = match draws[0].source {
                Source::Wedges => (Some(Array::Wedges), None),
                Source::Corners => (Some(Array::Corners), Some(Array::Indices)),
                Source::LitCorners => (Some(Array::LitCorners), Some(Array::LitIndices)),
                Source::Screen => (None, None),
            };
            if let Some(slice) = vertices.and_then(|array| self.buffers.slice(array)) {
                pass.set_vertex_buffer(0, slice);
            }
            if let Some(slice) = indices.and_then(|array| self.buffers.slice(array)) {
                pass.set_index_buffer(slice, wgpu::IndexFormat::Uint32);
            }
            for Draw { image, paint, stencil, range, .. } in draws {
                if let Some(image) = image {
                    pass.set_bind_group(
                        2,
                        self.images.group(image, paint.texture == Texture::Repeat),
                        &[],
                    );
                }
                pass.set_stencil_reference(*stencil);
                match (vertices, indices) {
                    (_, Some(_)) => pass.draw_indexed(range.clone(), 0, 0..1),
                    (Some(_), None) => pass.draw(WEDGE_POINTS, range.clone()),
                    (None, None) => pass.draw(range.clone(), 0..1),
                }
            }
            self.draw_calls += draws.len();
        }
    }
}
