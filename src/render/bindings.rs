//! The uniforms, samplers and textures that every shader can read, as the prelude declares them.

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};
use wgpu::MipmapFilterMode::{Linear, Nearest};

use super::compose::shade::{DIRECTIONS, DISTANCES};
use super::look::MOST_PARAMS;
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
}

pub(super) struct Bindings {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub layout: wgpu::PipelineLayout,
    /// Of the shared group, the one with an earlier pass's picture, and the one with an image.
    group_layouts: [wgpu::BindGroupLayout; 3],
    pub frame: wgpu::Buffer,
    pub params: wgpu::Buffer,
    pub shade: wgpu::Texture,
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
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let shared = [uniform, uniform, sampler, sampler, sampler, texture, texture, texture];
        let group_layouts = [&shared[..], &[texture], &[texture, sampler]].map(|types| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            };
            let entries = &types.iter().zip(0..).map(entry).collect::<Vec<_>>();
            device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
        });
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
            layout: device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                bind_group_layouts: &group_layouts.each_ref().map(Some),
                ..Default::default()
            }),
            group_layouts,
            frame: buffer(size_of::<Frame>()),
            params: buffer(16 * MOST_PARAMS),
            shade: device.create_texture(&table),
            samplers,
            probe: probe::draw(device, queue),
            look_texture: textures::single(device, queue, None),
            groups: None,
        }
    }

    pub fn set_look_texture(&mut self, image: Option<&Image>) {
        (self.look_texture, self.groups) =
            (textures::single(&self.device, &self.queue, image), None);
    }

    /// The shared group, and those that stand in where there is no earlier pass or no image.
    pub fn groups(&mut self) -> [wgpu::BindGroup; 3] {
        if let Some(groups) = &self.groups {
            return groups.clone();
        }
        let shade = textures::view(&self.shade);
        let buffers = [&self.frame, &self.params].map(wgpu::Buffer::as_entire_binding);
        let textures = [&self.look_texture, &shade, &self.probe].map(TextureView);
        let shared = self.group(
            0,
            buffers.into_iter().chain(self.samplers[..3].iter().map(Sampler)).chain(textures),
        );
        self.groups
            .insert([shared, self.earlier(&self.probe), self.image(&self.probe, false)])
            .clone()
    }

    /// The group through which a pass reads what an earlier one drew.
    pub fn earlier(&self, picture: &wgpu::TextureView) -> wgpu::BindGroup {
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
        let entry = |(resource, binding)| wgpu::BindGroupEntry { binding, resource };
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.group_layouts[number],
            entries: &resources.zip(0..).map(entry).collect::<Vec<_>>(),
        })
    }
}
