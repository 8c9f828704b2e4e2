//! Uploads a draw list and records the passes that draw it.

use std::ops::Range;

use glam::UVec2;

use super::compose::list::{Draw, DrawList, Job, Source, Texture};
use super::images::Images;
use super::look::Program;
use super::pipelines::{Output, PipelineKey, Pipelines, Target};
use super::resources::Resources;
use super::targets::{Backing, Light, Targets};
use super::textures;
use super::trial::{Judge, Trial};
use crate::scene::Kind;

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
    pub program: &'a Program,
    pub resources: &'a Resources,
    pub pipelines: &'a mut Pipelines,
    /// The shared group, and those for no light or no image.
    pub groups: [wgpu::BindGroup; 3],
    /// By stage.
    pub inputs: Vec<Option<wgpu::BindGroup>>,
    /// False only to test what the stencil keeps out.
    pub masked: bool,
    /// The colour of shadow, which is also what would show through a crack.
    pub backdrop: wgpu::Color,
    pub draw_calls: usize,
}

/// Where a stage is drawn, and what it puts there.
#[derive(Clone, Copy)]
struct Canvas<'a> {
    view: &'a wgpu::TextureView,
    /// The rooms need one.
    backing: Option<&'a Backing>,
    /// `None` keeps what is there.
    clear: Option<wgpu::Color>,
    output: Output,
}

impl<'a> Canvas<'a> {
    fn blank(view: &'a wgpu::TextureView, backing: Option<&'a Backing>, output: Output) -> Self {
        Self { view, backing, clear: Some(wgpu::Color::TRANSPARENT), output }
    }

    fn of_trial(trial: &'a Trial, stage: usize) -> Self {
        Self::blank(&trial.view, (stage == 0).then_some(&trial.backing), Output::Trial)
    }

    fn target(self) -> Target {
        let drawn = self.backing.and_then(|it| it.multisampled.as_ref()).unwrap_or(self.view);
        let (format, samples) = (drawn.texture().format(), drawn.texture().sample_count());
        Target { format, samples, output: self.output }
    }
}

impl<'a> Recorder<'a> {
    /// A look with a guard needs a judge, and the verdict that it writes.
    pub fn frame(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        output: &'a wgpu::TextureView,
        judge: Option<(&Judge, &wgpu::TextureView)>,
    ) {
        if let Some(light) = self.light() {
            let canvas = Canvas::blank(&light.view, Some(&light.backing), Output::Color);
            self.run(&mut self.begin(encoder, 0, canvas), &self.list.light_draws, canvas);
        }
        if let Some((kinds, backing)) = &self.targets.kinds {
            let void = wgpu::Color { r: f64::from(Kind::Void as u8) / 255.0, ..wgpu::Color::BLACK };
            let blank = Canvas::blank(kinds, Some(backing), Output::Kinds);
            self.stage(encoder, 0, Canvas { clear: Some(void), ..blank }, None);
        }
        for (number, stage) in self.program.stages().enumerate() {
            if let Some((judge, verdict)) = judge.filter(|_| stage.is_guarded) {
                self.stage(encoder, number, Canvas::of_trial(&judge.trial, number), None);
                judge.give(encoder, verdict);
            }
            self.stage(encoder, number, self.canvas(number, output), None);
        }
    }

    /// Tries every pixel of each guarded stage of the frame that was just drawn.
    pub fn whole_trial(&mut self, encoder: &mut wgpu::CommandEncoder, trial: &'a Trial) {
        for (number, _) in self.program.stages().enumerate().filter(|(_, it)| it.is_guarded) {
            let size = textures::size(self.canvas(number, &trial.view).view);
            let canvas = Canvas { clear: None, ..Canvas::of_trial(trial, number) };
            self.stage(encoder, number, canvas, Some(size));
        }
    }

    /// Clears the same targets as a frame, and draws one plain quad.
    pub fn fill(&mut self, encoder: &mut wgpu::CommandEncoder, output: &'a wgpu::TextureView) {
        let canvas = self.canvas(0, output);
        self.run(&mut self.begin(encoder, 0, canvas), &[Draw::screen(Job::Fill)], canvas);
    }

    fn light(&self) -> Option<&'a Light> {
        self.targets.light.as_ref().filter(|_| !self.list.light_draws.is_empty())
    }

    /// Where the colours of a stage go.
    fn canvas(&self, stage: usize, output: &'a wgpu::TextureView) -> Canvas<'a> {
        let Some(pass) = stage.checked_sub(1) else {
            let view = self.targets.picture.as_ref().unwrap_or(output);
            let blank = Canvas::blank(view, Some(&self.targets.main), Output::Color);
            return Canvas { clear: Some(self.backdrop), ..blank };
        };
        match self.resources.target(pass) {
            Some(view) => Canvas::blank(view, None, Output::Color),
            None => Canvas {
                clear: Some(wgpu::Color::BLACK),
                ..Canvas::blank(output, None, Output::Color)
            },
        }
    }

    /// Draws the rooms or a pass, over the whole canvas or a `part` of it.
    fn stage(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        stage: usize,
        canvas: Canvas<'_>,
        part: Option<UVec2>,
    ) {
        let mut pass = self.begin(encoder, stage, canvas);
        if let Some(size) = part {
            pass.set_viewport(0.0, 0.0, size.x as f32, size.y as f32, 0.0, 1.0);
        }
        if let Some(light) = self.light() {
            pass.set_bind_group(1, &light.group, &[]);
        }
        match stage.checked_sub(1) {
            None => self.run(&mut pass, &self.list.draws, canvas),
            Some(number) => self.run(&mut pass, &[Draw::screen(Job::Pass(number as u8))], canvas),
        }
    }

    fn begin<'e>(
        &self,
        encoder: &'e mut wgpu::CommandEncoder,
        stage: usize,
        Canvas { view: picture, backing, clear, .. }: Canvas<'_>,
    ) -> wgpu::RenderPass<'e> {
        let load = clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear);
        let multisampled = backing.and_then(|backing| backing.multisampled.as_ref());
        let color = wgpu::RenderPassColorAttachment {
            view: multisampled.unwrap_or(picture),
            depth_slice: None,
            resolve_target: multisampled.and(Some(picture)),
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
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
        for (number, group) in (0..).zip(self.groups.iter().chain(&self.inputs[stage])) {
            pass.set_bind_group(number, group, &[]);
        }
        pass
    }

    fn run(&mut self, pass: &mut wgpu::RenderPass<'_>, draws: &[Draw], canvas: Canvas<'_>) {
        let (lit, target) = (self.light().is_some(), canvas.target());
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
