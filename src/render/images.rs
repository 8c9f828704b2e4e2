//! Images on the GPU. Each is a texture of its own size, made when it is first drawn.

use std::{collections::HashMap, sync::Arc};

use glam::{U8Vec4, U16Vec4, UVec2, Vec4};

use super::bindings::Bindings;
use super::compose::list::Draw;
use super::textures::{self, PLAIN_FORMAT};
use crate::assets::Image;

/// By the address of the image, which is kept so that no other can take that address.
#[derive(Default)]
pub(super) struct Images(HashMap<usize, Uploaded>);

struct Uploaded {
    image: Arc<Image>,
    texture: wgpu::Texture,
    /// With its edges clamped, and repeating.
    groups: [wgpu::BindGroup; 2],
    /// The frames since it was last drawn.
    idle: u32,
}

/// An image is forgotten when it has not been drawn for this many frames, or nothing else holds it.
const MOST_IDLE: u32 = 10_000;

fn address(image: &Arc<Image>) -> usize {
    Arc::as_ptr(image).addr()
}

impl Images {
    pub fn upload(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        bindings: &Bindings,
        draws: &[Draw],
    ) {
        let is_dropped = |old: &Uploaded| Arc::strong_count(&old.image) == 1;
        // A level that is read again has equal images at new addresses. Only large ones are worth finding.
        let is_large = |image: &Image| image.rgba().len() > 1 << 14;
        for image in draws.iter().filter_map(|draw| draw.image.as_ref()) {
            if let Some(known) = self.0.get_mut(&address(image)) {
                known.idle = 0;
                continue;
            }
            let is_same = |old: &&Uploaded| is_dropped(old) && old.image == *image;
            let twin = if is_large(image) { self.0.values().find(is_same) } else { None };
            let texture = match twin {
                Some(old) => old.texture.clone(),
                None => with_levels(device, queue, premultiplied(image), image.size()),
            };
            let groups =
                [false, true].map(|repeats| bindings.image(&textures::view(&texture), repeats));
            self.0.insert(
                address(image),
                Uploaded { image: image.clone(), texture, groups, idle: 0 },
            );
        }
        self.0.retain(|_, old| {
            old.idle += 1;
            old.idle < MOST_IDLE && !is_dropped(old)
        });
    }

    #[cfg(test)]
    pub fn sizes(&self) -> Vec<[u32; 2]> {
        let mut sizes =
            Vec::from_iter(self.0.values().map(|it| [it.texture.width(), it.texture.height()]));
        sizes.sort_unstable();
        sizes
    }

    /// Of an image that the last upload had.
    pub fn group(&self, image: &Arc<Image>, repeats: bool) -> Option<&wgpu::BindGroup> {
        self.0.get(&address(image)).map(|uploaded| &uploaded.groups[usize::from(repeats)])
    }
}

/// With its alpha multiplied in, so that the colour of a clear pixel never shows in a blend.
fn premultiplied(image: &Image) -> Vec<[u8; 4]> {
    let multiplied = |&pixel: &[u8; 4]| {
        let alpha = U16Vec4::splat(pixel[3].into()).with_w(255);
        ((U8Vec4::from(pixel).as_u16vec4() * alpha + 127) / 255).as_u8vec4().to_array()
    };
    image.rgba().as_chunks().0.iter().map(multiplied).collect()
}

/// A program's image that is too large for the adapter begins at a smaller level.
pub(super) fn with_levels(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    mut pixels: Vec<[u8; 4]>,
    mut size: UVec2,
) -> wgpu::Texture {
    while size.max_element() > device.limits().max_texture_dimension_2d {
        (pixels, size) = halved(&pixels, size);
    }
    let mip_level_count = size.max_element().ilog2() + 1;
    let plain = textures::describe(size, PLAIN_FORMAT, textures::SAMPLED);
    let texture = device.create_texture(&wgpu::TextureDescriptor { mip_level_count, ..plain });
    for level in 0..mip_level_count {
        textures::write(queue, &texture, level, pixels.as_flattened());
        (pixels, size) = halved(&pixels, size);
    }
    texture
}

/// Each new pixel is the average of the old ones over its area.
fn halved(pixels: &[[u8; 4]], size: UVec2) -> (Vec<[u8; 4]>, UVec2) {
    let half = (size / 2).max(UVec2::ONE);
    // For each new pixel along an axis: the old ones under it, with their shares.
    let [columns, rows] = [0, 1].map(|axis| {
        let (old, new) = (u64::from(size[axis]), u64::from(half[axis]));
        let under = |at: u64| {
            let (from, to) = (at * old, (at + 1) * old);
            let share = |i: u64| (to.min((i + 1) * new) - from.max(i * new)) as f32 / old as f32;
            Vec::from_iter((from / new..to.div_ceil(new)).map(|i| (i as usize, share(i))))
        };
        Vec::from_iter((0..new).map(under))
    });
    let average = |row: &[(usize, f32)], column: &[(usize, f32)]| {
        let mut sum = Vec4::splat(0.5);
        for (y, down) in row {
            for (x, across) in column {
                sum += U8Vec4::from(pixels[y * size.x as usize + x]).as_vec4() * (down * across);
            }
        }
        sum.as_u8vec4().into()
    };
    (rows.iter().flat_map(|row| columns.iter().map(|column| average(row, column))).collect(), half)
}
