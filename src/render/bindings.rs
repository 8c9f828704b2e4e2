//! The uniforms, samplers and textures that every shader can read, as the prelude declares them.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::MipmapFilterMode::{Linear, Nearest};

use super::compose::shade::{DIRECTIONS, DISTANCES};
use super::look::{MOST_PARAMS, MOST_PASSES};
use super::{probe, textures};
use crate::assets::Image;

/// `Frame` in the prelude.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub size: [f32; 2],
    pub pointer: [f32; 2],
    pub ambient: [f32; 3],
    pub time: f32,
    pub shadow_color: [f32; 3],
    pub view_height: f32,
    pub pixel: f32,
    pub wall_height: f32,
    pub light_pixel: f32,
    pub per_reach: f32,
    pub to_clip: [f32; 2],
    pub light_scale: [f32; 2],
    pub trial_scale: [f32; 2],
    pub velocity: [f32; 2],
    pub travel: [f32; 2],
    pub player_at: [f32; 2],
    pub player_frame: [f32; 4],
    pub delta: f32,
    pub count: u32,
    pub player_room: u32,
    pub padding: u32,
    pub pass_maps: [[f32; 4]; 2 * MOST_PASSES],
}

pub(super) struct Bindings {
    device: wgpu::Device,
    queue: wgpu::Queue,
    /// Of the shared group, the one with the light, and the one with an image.
    group_layouts: [wgpu::BindGroupLayout; 3],
    pub frame: wgpu::Buffer,
    pub params: wgpu::Buffer,
    pub shade: wgpu::Texture,
    pub verdict: wgpu::TextureView,
    /// The prelude's three, and one for images that do not repeat.
    samplers: [wgpu::Sampler; 4],
    probe: wgpu::TextureView,
    look_texture: wgpu::TextureView,
    groups: Option<[wgpu::BindGroup; 3]>,
}

impl Bindings {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let texture = texture_type(true);
        let shared =
            [uniform, uniform, SAMPLER, SAMPLER, SAMPLER, texture, texture, texture, texture];
        let group_layouts = [&shared[..], &[texture], &[texture, SAMPLER]]
            .map(|types| layout(device, types.iter().copied().zip(0..)));
        let buffer = |size| textures::buffer(device, size as u64, wgpu::BufferUsages::UNIFORM);
        let samplers = [
            (Repeat, Repeat, Linear),
            (ClampToEdge, ClampToEdge, Nearest),
            (ClampToEdge, Repeat, Nearest),
            (ClampToEdge, ClampToEdge, Linear),
        ];
        let samplers = samplers.map(|(address_mode_u, address_mode_v, mipmap_filter)| {
            device.create_sampler(&wgpu::SamplerDescriptor {
                address_mode_u,
                address_mode_v,
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                mipmap_filter,
                ..Default::default()
            })
        });
        let table = UVec2::new(DISTANCES as u32, DIRECTIONS as u32);
        let table = textures::describe(table, wgpu::TextureFormat::R8Unorm, textures::SAMPLED);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            group_layouts,
            frame: buffer(size_of::<Frame>()),
            params: buffer(16 * MOST_PARAMS),
            shade: device.create_texture(&table),
            samplers,
            verdict: textures::target(device, UVec2::ONE, textures::PLAIN_FORMAT),
            probe: probe::rasteriser(device, queue),
            look_texture: textures::single(device, queue, None),
            groups: None,
        }
    }

    /// Of a stage that has these inputs.
    pub fn pipeline_layout(&self, inputs: Option<&wgpu::BindGroupLayout>) -> wgpu::PipelineLayout {
        let [shared, light, image] = self.group_layouts.each_ref().map(Some);
        self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[shared, light, image, inputs],
            ..Default::default()
        })
    }

    pub fn set_look_texture(&mut self, image: Option<&Image>) {
        (self.look_texture, self.groups) =
            (textures::single(&self.device, &self.queue, image), None);
    }

    /// The shared group, and those that stand in where there is no light or no image.
    pub fn groups(&mut self) -> [wgpu::BindGroup; 3] {
        if let Some(groups) = &self.groups {
            return groups.clone();
        }
        let shade = textures::view(&self.shade);
        let buffers = [&self.frame, &self.params].map(wgpu::Buffer::as_entire_binding);
        let textures = [&self.look_texture, &shade, &self.probe, &self.verdict].map(TextureView);
        let shared = self.group(
            0,
            buffers.into_iter().chain(self.samplers[..3].iter().map(Sampler)).chain(textures),
        );
        self.groups
            .insert([shared, self.light(&self.probe), self.image(&self.probe, false)])
            .clone()
    }

    pub fn light(&self, picture: &wgpu::TextureView) -> wgpu::BindGroup {
        self.group(1, [TextureView(picture)].into_iter())
    }

    pub fn image(&self, image: &wgpu::TextureView, repeats: bool) -> wgpu::BindGroup {
        let sampler = &self.samplers[if repeats { 0 } else { 3 }];
        self.group(2, [TextureView(image), Sampler(sampler)].into_iter())
    }

    fn group<'a>(
        &self,
        number: usize,
        resources: impl Iterator<Item = wgpu::BindingResource<'a>>,
    ) -> wgpu::BindGroup {
        group(&self.device, &self.group_layouts[number], resources.zip(0..))
    }
}

pub(super) const SAMPLER: wgpu::BindingType =
    wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(super) fn texture_type(filterable: bool) -> wgpu::BindingType {
    wgpu::BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    }
}

/// Each type comes with its binding.
pub(super) fn layout(
    device: &wgpu::Device,
    types: impl Iterator<Item = (wgpu::BindingType, u32)>,
) -> wgpu::BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &Vec::from_iter(types.map(entry));
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

pub(super) fn group<'a>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: impl IntoIterator<Item = (wgpu::BindingResource<'a>, u32)>,
) -> wgpu::BindGroup {
    let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
    let entries = &Vec::from_iter(resources.into_iter().map(entry));
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
}
