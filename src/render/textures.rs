//! Making textures and buffers, and filling textures from images.

use std::sync::Arc;

use glam::UVec2;

use super::pipelines::PLAIN_FORMAT;
use crate::assets::{Error, Image, limits};

/// The most that all of a picture's images may take. Beyond it they are kept at a smaller size.
const IMAGE_BYTES: u64 = 256 << 20;
/// Smaller images are blown up to this, so that their pixels stay square.
const LEAST_SIDE: u32 = 256;

pub(super) fn describe(
    size: UVec2,
    format: wgpu::TextureFormat,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage,
        view_formats: &[],
    }
}

pub(super) fn buffer(device: &wgpu::Device, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    let (label, usage) = (None, usage | wgpu::BufferUsages::COPY_DST);
    device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false })
}

pub(super) const SAMPLED: wgpu::TextureUsages =
    wgpu::TextureUsages::TEXTURE_BINDING.union(wgpu::TextureUsages::COPY_DST);

pub(super) fn view(texture: &wgpu::Texture) -> wgpu::TextureView {
    texture.create_view(&wgpu::TextureViewDescriptor::default())
}

/// Fills one level of one layer.
pub(super) fn write(
    queue: &wgpu::Queue,
    texture: &wgpu::Texture,
    layer: u32,
    mip_level: u32,
    bytes: &[u8],
) {
    let (width, height) = (texture.width() >> mip_level, texture.height() >> mip_level);
    queue.write_texture(
        wgpu::TexelCopyTextureInfo {
            mip_level,
            origin: wgpu::Origin3d { x: 0, y: 0, z: layer },
            ..texture.as_image_copy()
        },
        bytes,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(bytes.len() as u32 / height),
            rows_per_image: None,
        },
        wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
    );
}

/// The image as it is, or one white pixel.
pub(super) fn single(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    image: Option<&Image>,
) -> wgpu::TextureView {
    let size = image.map_or(UVec2::ONE, |image| UVec2::new(image.width(), image.height()));
    let texture = device.create_texture(&describe(size, PLAIN_FORMAT, SAMPLED));
    write(queue, &texture, 0, 0, image.map_or(&[255; 4], Image::rgba));
    view(&texture)
}

/// All the images as layers of one size, so that any can repeat and none bleeds into another.
pub(super) fn layers(
    device: &wgpu::Device,
    queue: &wgpu::Queue,
    images: &[Arc<Image>],
) -> Result<wgpu::TextureView, Error> {
    // OpenGL would take one layer for a plain texture, and a multiple of six for cubes.
    let count = images.len().max(2) as u32 + u32::from(images.len().max(2).is_multiple_of(6));
    let most = device.limits().max_texture_array_layers;
    if count > most {
        return Err(Error::new(format!(
            "{} images are over this graphics adapter's limit of {most}",
            images.len()
        )));
    }
    let largest =
        images.iter().map(|image| image.width().max(image.height()).max(LEAST_SIDE)).max();
    let mut side = largest.unwrap_or(1).next_power_of_two().min(limits::TEXTURE_SIDE);
    while u64::from(side).pow(2) * 4 * u64::from(count) > IMAGE_BYTES {
        side /= 2;
    }
    let mut description = describe(UVec2::splat(side), PLAIN_FORMAT, SAMPLED);
    (description.size.depth_or_array_layers, description.mip_level_count) =
        (count, side.ilog2() + 1);
    let texture = device.create_texture(&description);
    for (image, layer) in images.iter().zip(0..) {
        let mut size = UVec2::new(image.width(), image.height());
        let mut pixels: Vec<_> = image.rgba().as_chunks().0.iter().map(premultiplied).collect();
        for level in 0..description.mip_level_count {
            pixels = resized(&pixels, size, side >> level);
            size = UVec2::splat(side >> level);
            write(queue, &texture, layer, level, pixels.as_flattened());
        }
    }
    let dimension = Some(wgpu::TextureViewDimension::D2Array);
    Ok(texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }))
}

/// So that the colour of a clear pixel never shows in a blend.
fn premultiplied(&[red, green, blue, alpha]: &[u8; 4]) -> [u8; 4] {
    let scaled = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
    [scaled(red), scaled(green), scaled(blue), alpha]
}

/// Each new pixel is the average of the old ones over its area.
fn resized(pixels: &[[u8; 4]], size: UVec2, side: u32) -> Vec<[u8; 4]> {
    if size == UVec2::splat(side) {
        return pixels.to_vec();
    }
    // For each new pixel along an axis: the old ones under it, each with its share.
    let shares = |length: u32| -> Vec<Vec<(usize, f32)>> {
        let (length, side) = (u64::from(length), u64::from(side));
        let under = |new: u64| {
            let (from, to) = (new * length, (new + 1) * length);
            let share =
                |old: u64| (to.min((old + 1) * side) - from.max(old * side)) as f32 / length as f32;
            (from / side..to.div_ceil(side)).map(|old| (old as usize, share(old))).collect()
        };
        (0..side).map(under).collect()
    };
    let (columns, rows) = (shares(size.x), shares(size.y));
    let average = |row: &[(usize, f32)], column: &[(usize, f32)]| {
        let mut sum = glam::Vec4::splat(0.5);
        for (y, down) in row {
            for (x, across) in column {
                sum +=
                    glam::U8Vec4::from(pixels[y * size.x as usize + x]).as_vec4() * (down * across);
            }
        }
        sum.as_u8vec4().into()
    };
    rows.iter().flat_map(|row| columns.iter().map(|column| average(row, column))).collect()
}
