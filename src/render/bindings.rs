//! The uniforms, samplers and textures that every shader can read, as the prelude declares them.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::UVec2;
use wgpu::AddressMode::{ClampToEdge, Repeat};
use wgpu::BindingResource::{Sampler, TextureView};

use super::compose::penumbra::{DIRECTIONS, DISTANCES};
use super::look::MOST_PARAMS;
use super::textures;
use crate::assets::{Error, Image};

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
    pub padding: [f32; 2],
}

pub(super) struct Bindings {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub layout: wgpu::PipelineLayout,
    /// Of the shared group, and of the one that holds an earlier pass's picture.
    group_layouts: [wgpu::BindGroupLayout; 2],
    pub frame: wgpu::Buffer,
    pub params: wgpu::Buffer,
    pub penumbra: wgpu::Texture,
    samplers: [wgpu::Sampler; 3],
    look_texture: wgpu::TextureView,
    /// Stands in for an earlier pass where there was none.
    blank: wgpu::TextureView,
    images: Vec<Arc<Image>>,
    /// The layers that hold `images`, and the two groups.
    layers: Option<wgpu::TextureView>,
    groups: Option<[wgpu::BindGroup; 2]>,
}

impl Bindings {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let [flat, layered] = [wgpu::TextureViewDimension::D2, wgpu::TextureViewDimension::D2Array]
            .map(|view_dimension| wgpu::BindingType::Texture {
                sample_type: wgpu::TextureSampleType::Float { filterable: true },
                view_dimension,
                multisampled: false,
            });
        let shared = [uniform, uniform, sampler, sampler, sampler, flat, layered, flat];
        let group_layouts = [&shared[..], &[flat]].map(|types| {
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
        let samplers = [(Repeat, Repeat), (ClampToEdge, ClampToEdge), (ClampToEdge, Repeat)].map(
            |(across, down)| {
                device.create_sampler(&wgpu::SamplerDescriptor {
                    address_mode_u: across,
                    address_mode_v: down,
                    mag_filter: wgpu::FilterMode::Linear,
                    min_filter: wgpu::FilterMode::Linear,
                    mipmap_filter: if across == Repeat {
                        wgpu::MipmapFilterMode::Linear
                    } else {
                        wgpu::MipmapFilterMode::Nearest
                    },
                    ..Default::default()
                })
            },
        );
        let table = UVec2::new(DISTANCES as u32, DIRECTIONS as u32);
        let blank = textures::single(device, queue, None);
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
            penumbra: device.create_texture(&textures::describe(
                table,
                wgpu::TextureFormat::R8Unorm,
                textures::SAMPLED,
            )),
            samplers,
            look_texture: blank.clone(),
            blank,
            images: Vec::new(),
            layers: None,
            groups: None,
        }
    }

    pub fn set_look_texture(&mut self, image: Option<&Image>) {
        (self.look_texture, self.groups) =
            (textures::single(&self.device, &self.queue, image), None);
    }

    /// The shared group with these images, and the group for no earlier pass.
    pub fn groups(&mut self, images: &[Arc<Image>]) -> Result<[wgpu::BindGroup; 2], Error> {
        if self.images != images {
            (self.layers, self.groups) = (None, None);
        }
        // Equal pixels were enough to keep the layers; next time equal pointers will be.
        images.clone_into(&mut self.images);
        if let Some(groups) = &self.groups {
            return Ok(groups.clone());
        }
        let layers = match &self.layers {
            Some(layers) => layers.clone(),
            None => {
                self.layers.insert(textures::layers(&self.device, &self.queue, images)?).clone()
            }
        };
        let penumbra = textures::view(&self.penumbra);
        let buffers = [&self.frame, &self.params].map(wgpu::Buffer::as_entire_binding);
        let textures = [&self.look_texture, &layers, &penumbra].map(TextureView);
        let shared = self
            .group(0, buffers.into_iter().chain(self.samplers.iter().map(Sampler)).chain(textures));
        Ok(self.groups.insert([shared, self.earlier(&self.blank)]).clone())
    }

    /// The group through which a pass reads what an earlier one drew.
    pub fn earlier(&self, picture: &wgpu::TextureView) -> wgpu::BindGroup {
        self.group(1, [TextureView(picture)].into_iter())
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
