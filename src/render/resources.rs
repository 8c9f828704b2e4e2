//! What a look keeps on the GPU: its textures, and the pictures of its passes from frame to frame.

use std::sync::Arc;

use glam::{DVec2, UVec2};
use wgpu::BindingResource::{Sampler, TextureView};

use super::compose::walls;
use super::look::{Input, MOST_PASSES, Program, Stage};
use super::targets::Targets;
use super::textures::{self, FLOAT_FORMAT};
use super::timeline::Step;
use super::{bindings, images};
use crate::assets::{Filter, Image};

pub(super) struct Resources {
    device: wgpu::Device,
    program: Arc<Program>,
    /// By stage: the layout of its inputs, if it has any.
    pub layouts: Vec<Option<wgpu::BindGroupLayout>>,
    textures: Vec<(wgpu::TextureView, wgpu::Sampler)>,
    pub walls: Option<wgpu::Texture>,
    /// By named pass: this frame's picture, and the last one's.
    pictures: Vec<[PassPicture; 2]>,
}

struct PassPicture {
    view: wgpu::TextureView,
    /// Its middle, measured like a scene's travel, and its size in view units.
    middle: DVec2,
    extent: DVec2,
}

impl PassPicture {
    /// All zeros.
    fn new(device: &wgpu::Device, size: UVec2) -> Self {
        let view = textures::target(device, size, FLOAT_FORMAT);
        Self { view, middle: DVec2::ZERO, extent: DVec2::ONE }
    }
}

impl Resources {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, program: &Arc<Program>) -> Self {
        let upload = |((image, filter), repeat): &((Arc<Image>, Filter), bool)| {
            use wgpu::AddressMode::{ClampToEdge, Repeat};
            use wgpu::FilterMode::{Linear, Nearest};
            let address = if *repeat { Repeat } else { ClampToEdge };
            let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u: address,
                address_mode_v: address,
                mag_filter: if *filter == Filter::Pixel { Nearest } else { Linear },
                min_filter: Linear,
                mipmap_filter: wgpu::MipmapFilterMode::Linear,
                ..Default::default()
            });
            let pixels = image.rgba().as_chunks().0.to_vec();
            (textures::view(&images::with_levels(device, queue, pixels, image.size())), sampler)
        };
        let table =
            textures::describe(walls::TABLE, wgpu::TextureFormat::Rgba32Float, textures::SAMPLED);
        Self {
            device: device.clone(),
            program: program.clone(),
            layouts: program.stages().map(|stage| layout(device, stage)).collect(),
            textures: program.textures.iter().map(upload).collect(),
            walls: program.habits.reads_walls.then(|| device.create_texture(&table)),
            pictures: Vec::new(),
        }
    }

    /// Readies the passes for a picture of `size` pixels and `extent` view units.
    pub fn begin_frame(&mut self, step: Step, travel: DVec2, size: UVec2, extent: DVec2) {
        let Self { device, program, pictures, .. } = self;
        if step == Step::First {
            pictures.clear();
        }
        let blank = || [(); 2].map(|()| PassPicture::new(device, UVec2::ONE));
        pictures.resize_with(program.passes.len().saturating_sub(1), blank);
        for (number, [now, last]) in pictures.iter_mut().enumerate() {
            let is_remembered = program.reads(Input::LastFrame(number));
            if is_remembered && step == Step::Next {
                std::mem::swap(now, last);
            }
            let scaled = size.as_dvec2() * program.passes[number].scale;
            let size = scaled.round().as_uvec2().max(UVec2::ONE);
            if textures::size(&now.view) != size {
                *now = PassPicture::new(device, size);
            }
            // It moves by whole pixels of its own, so what it carries over is never resampled.
            let pixel = extent / size.as_dvec2();
            now.middle = if is_remembered { (travel / pixel).round() * pixel } else { travel };
            now.extent = extent;
        }
    }

    /// `unflat_pass_maps` in the prelude.
    pub fn maps(&self, travel: DVec2, extent: DVec2) -> [[f32; 4]; 2 * MOST_PASSES] {
        let mut maps = [[0.0; 4]; 2 * MOST_PASSES];
        for (map, picture) in maps.iter_mut().zip(self.pictures.as_flattened()) {
            let scale = extent / picture.extent;
            let off = (travel - picture.middle) / picture.extent * DVec2::new(1.0, -1.0);
            let shift = off + 0.5 - 0.5 * scale;
            *map = [scale.x, scale.y, shift.x, shift.y].map(|number| number as f32);
        }
        maps
    }

    /// `None` for the finish.
    pub fn target(&self, pass: usize) -> Option<&wgpu::TextureView> {
        self.pictures.get(pass).map(|[now, _]| &now.view)
    }

    /// By stage: its inputs in this frame.
    pub fn groups(&self, targets: &Targets) -> Vec<Option<wgpu::BindGroup>> {
        let walls = self.walls.as_ref().map(textures::view);
        let entries = |&input: &Input| {
            let (view, sampler) = match input {
                Input::Picture => (targets.picture.as_ref(), None),
                Input::Kinds => (targets.kinds.as_ref().map(|(view, _)| view), None),
                Input::Walls => (walls.as_ref(), None),
                Input::Pass(pass) => (Some(&self.pictures[pass][0].view), None),
                Input::LastFrame(pass) => (Some(&self.pictures[pass][1].view), None),
                Input::Texture(it) => (Some(&self.textures[it].0), Some(&self.textures[it].1)),
            };
            view.map(TextureView).into_iter().chain(sampler.map(Sampler)).zip(input.binding()..)
        };
        let stages = self.program.stages().zip(&self.layouts);
        let group = |(stage, layout): (&Stage, &Option<_>)| {
            Some(bindings::group(
                &self.device,
                layout.as_ref()?,
                stage.inputs.iter().flat_map(entries),
            ))
        };
        stages.map(group).collect()
    }
}

fn layout(device: &wgpu::Device, stage: &Stage) -> Option<wgpu::BindGroupLayout> {
    let entries = stage.inputs.iter().flat_map(|&input| {
        let sampler = matches!(input, Input::Texture(_)).then_some(bindings::SAMPLER);
        let texture = bindings::texture_type(input != Input::Walls);
        [texture].into_iter().chain(sampler).zip(input.binding()..)
    });
    (!stage.inputs.is_empty()).then(|| bindings::layout(device, entries))
}
