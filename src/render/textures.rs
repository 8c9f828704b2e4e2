//! Making textures and buffers, and filling them.

use glam::UVec2;

use crate::assets::Image;

pub(super) const STENCIL_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth24PlusStencil8;
pub(super) const PLAIN_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub(super) const FLOAT_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;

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

/// A picture that one pass draws, and that can then be read.
pub(super) fn target(
    device: &wgpu::Device,
    size: UVec2,
    format: wgpu::TextureFormat,
) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usage;
    let usage = Usage::RENDER_ATTACHMENT | Usage::COPY_SRC | SAMPLED;
    view(&device.create_texture(&describe(size, format, usage)))
}

pub(super) fn size(view: &wgpu::TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// Fills one level, or its first rows.
pub(super) fn write(queue: &wgpu::Queue, texture: &wgpu::Texture, mip_level: u32, bytes: &[u8]) {
    let size = texture.size().mip_level_size(mip_level, texture.dimension());
    let row = size.width * texture.format().block_copy_size(None).unwrap_or(1);
    let (bytes_per_row, size) =
        (Some(row), wgpu::Extent3d { height: bytes.len() as u32 / row, ..size });
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None },
        size,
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
    write(queue, &texture, 0, image.map_or(&[255; 4], Image::rgba));
    view(&texture)
}
