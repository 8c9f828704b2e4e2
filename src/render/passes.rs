//! Uploads a draw list and records the passes that draw it.

use std::ops::Range;

use super::compose::list::{DrawList, Group};
use super::pipelines::{Job, Masking, PLAIN_FORMAT, PipelineKey, Pipelines};
use super::targets::{Backing, Targets};
use super::textures;

/// The stencil value of shadow. No view has it, so nothing of any room is drawn there.
const SHADOW: u32 = 255;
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
    pub pipelines: &'a mut Pipelines,
    /// The shared group, and the one for no earlier pass.
    pub groups: [wgpu::BindGroup; 2],
    pub masking: Masking,
    /// What would show through a crack.
    pub backdrop: wgpu::Color,
    pub draw_calls: usize,
}

impl Recorder<'_> {
    pub fn frame(&mut self, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let (list, targets) = (self.list, self.targets);
        let groups =
            |range: fn(&Group) -> &Range<u32>| (1..).zip(list.groups.iter().map(range).cloned());
        if let Some((light, backing)) = &targets.light {
            let mut pass =
                self.begin(encoder, &light.view, Some(backing), wgpu::Color::TRANSPARENT);
            // Floors reach a hair past their walls. The shadows keep the light behind out of that.
            let shadows = [(SHADOW, list.shadows.clone())];
            self.run(&mut pass, Job::Visible, groups(|group| &group.floors).chain(shadows));
            self.run(&mut pass, Job::Lit, groups(|group| &group.lights));
        }

        let mut pass = self.begin_main(
            encoder,
            targets.unfinished.as_ref().map_or(output, |intermediate| &intermediate.view),
        );
        if let Some((light, _)) = &targets.light {
            pass.set_bind_group(1, &light.group, &[]);
        }
        self.run(&mut pass, Job::Floors, groups(|group| &group.floors));
        self.run(&mut pass, Job::Shadows, [(SHADOW, list.shadows.clone())]);
        self.run(&mut pass, Job::Shapes, groups(|group| &group.shapes));
        self.run(&mut pass, Job::Cover, [(0, list.cover.clone())]);
        self.run(&mut pass, Job::Overlay, [(0, list.overlay.clone())]);
        drop(pass);

        if let Some(unfinished) = &targets.unfinished {
            let mut pass = self.begin(encoder, output, None, wgpu::Color::BLACK);
            pass.set_bind_group(1, &unfinished.group, &[]);
            self.run(&mut pass, Job::Finish, [(0, 0..4)]);
        }
    }

    /// Clears the same targets as a frame, and draws one plain quad.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub fn fill(&mut self, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) {
        let mut pass = self.begin_main(
            encoder,
            self.targets.unfinished.as_ref().map_or(output, |intermediate| &intermediate.view),
        );
        self.run(&mut pass, Job::Fill, [(0, 0..4)]);
    }

    fn begin_main<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        picture: &wgpu::TextureView,
    ) -> wgpu::RenderPass<'e> {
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
        pass.set_bind_group(0, &self.groups[0], &[]);
        pass.set_bind_group(1, &self.groups[1], &[]);
        pass
    }

    /// One draw for each stencil value and its range of instances, indices or vertices.
    fn run(
        &mut self,
        pass: &mut wgpu::RenderPass<'_>,
        job: Job,
        draws: impl IntoIterator<Item = (u32, Range<u32>)>,
    ) {
        let mut draws = draws.into_iter().filter(|(_, range)| !range.is_empty()).peekable();
        if draws.peek().is_none() {
            return;
        }
        pass.set_pipeline(self.pipelines.get(self.key(job)));
        let (vertices, indices) = match job {
            Job::Floors | Job::Shadows | Job::Cover | Job::Visible => (Some(Array::Wedges), None),
            Job::Shapes | Job::Overlay => (Some(Array::Corners), Some(Array::Indices)),
            Job::Lit => (Some(Array::LitCorners), Some(Array::LitIndices)),
            Job::Finish | Job::Fill => (None, None),
        };
        if let Some(slice) = vertices.and_then(|array| self.buffers.slice(array)) {
            pass.set_vertex_buffer(0, slice);
        }
        if let Some(slice) = indices.and_then(|array| self.buffers.slice(array)) {
            pass.set_index_buffer(slice, wgpu::IndexFormat::Uint32);
        }
        for (value, range) in draws {
            pass.set_stencil_reference(value);
            match (vertices, indices) {
                (_, Some(_)) => pass.draw_indexed(range, 0, 0..1),
                (Some(_), None) => pass.draw(WEDGE_POINTS, range),
                (None, None) => pass.draw(range, 0..1),
            }
            self.draw_calls += 1;
        }
    }

    /// Only what a job depends on, so that few pipelines are made.
    fn key(&self, job: Job) -> PipelineKey {
        let (list, spec) = (self.list, self.targets.spec);
        let (format, samples) = match job {
            Job::Visible | Job::Lit => (PLAIN_FORMAT, spec.samples),
            Job::Finish => (spec.format, 1),
            _ => (spec.drawn_format(), spec.samples),
        };
        let masked = matches!(job, Job::Floors | Job::Shapes | Job::Visible | Job::Lit);
        let colored = matches!(job, Job::Floors | Job::Shapes | Job::Shadows | Job::Cover);
        PipelineKey {
            job,
            format,
            samples,
            masking: Masking {
                stencil: self.masking.stencil,
                depth: self.masking.depth && masked && list.needs_depth,
            },
            lit: colored && list.lit,
            shaded: colored && !list.penumbra.is_empty(),
            textures: match job {
                Job::Floors => list.floor_textures,
                Job::Shapes => list.shape_textures,
                _ => 0,
            },
        }
    }
}
