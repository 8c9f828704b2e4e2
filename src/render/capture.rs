//! Drawing off screen, and reading the picture back.

use glam::UVec2;

use super::textures::{self, PLAIN_FORMAT};
use super::{Renderer, gpu};
use crate::assets::{Error, Image, limits};
use crate::scene::Scene;

/// The most that is read back at once, which every adapter allows for a buffer.
const BAND_BYTES: u32 = 64 << 20;

impl Renderer {
    /// Draws a scene off screen and gives the picture.
    ///
    /// # Errors
    /// As [`Renderer::draw`], and if a side is zero or beyond 16,384 or the adapter's own limit.
    /// If there is too little memory, the error says what to change.
    pub fn capture(&mut self, scene: &Scene<'_>, width: u32, height: u32) -> Result<Image, Error> {
        let texture = self.canvas(UVec2::new(width, height))?;
        self.wants_whole_trial = true;
        self.draw(scene, &texture)?;
        let image = pollster::block_on(self.read_back(&texture))?;
        // Every picture is opaque, so a driver that gives only zeros has failed in silence.
        match image.rgba().iter().all(|&byte| byte == 0) {
            true => Err(gpu::out_of_memory()),
            false => Ok(image),
        }
    }

    /// A texture to draw into, which is kept for the next picture of the same size.
    pub(crate) fn canvas(&mut self, size: UVec2) -> Result<wgpu::Texture, Error> {
        let most = limits::PICTURE_SIDE.min(self.device.limits().max_texture_dimension_2d);
        if size.min_element() == 0 || size.max_element() > most {
            let UVec2 { x, y } = size;
            return Err(Error::new(format!(
                "a picture of {x}x{y} is outside the limit: choose a size with each side from 1 to {most} pixels"
            )));
        }
        self.canvas.take_if(|old| UVec2::new(old.width(), old.height()) != size);
        if let Some(canvas) = &self.canvas {
            return Ok(canvas.clone());
        }
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let description = textures::describe(size, PLAIN_FORMAT, usage);
        let canvas = gpu::guarded(&self.device, || self.device.create_texture(&description))?;
        Ok(self.canvas.insert(canvas).clone())
    }

    /// The bytes of a texture with four to a pixel.
    pub(crate) async fn read_back(&self, texture: &wgpu::Texture) -> Result<Image, Error> {
        let (width, height) = (texture.width(), texture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band = (BAND_BYTES / stride).min(height);
        let mut rgba = Vec::new();
        rgba.try_reserve_exact(4 * width as usize * height as usize).map_err(|_| {
            Error::new(format!("there is too little memory for this picture. {}", gpu::ASK_LESS))
        })?;
        for top in (0..height).step_by(band as usize) {
            let rows = band.min(height - top);
            let buffer = gpu::guarded(&self.device, || {
                let buffer = textures::buffer(
                    &self.device,
                    (stride * rows).into(),
                    wgpu::BufferUsages::MAP_READ,
                );
                let layout = wgpu::TexelCopyBufferLayout {
                    offset: 0,
                    bytes_per_row: Some(stride),
                    rows_per_image: None,
                };
                let mut encoder = self.device.create_command_encoder(&Default::default());
                encoder.copy_texture_to_buffer(
                    wgpu::TexelCopyTextureInfo {
                        origin: wgpu::Origin3d { x: 0, y: top, z: 0 },
                        ..texture.as_image_copy()
                    },
                    wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                    wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
                );
                self.queue.submit([encoder.finish()]);
                buffer
            })?;
            // With a shared device, another thread's poll may be the one that runs the callback.
            let (sender, mapped) = futures_channel::oneshot::channel();
            let map = || buffer.map_async(wgpu::MapMode::Read, .., |it| drop(sender.send(it)));
            gpu::guarded(&self.device, map).map_err(|_| gpu::gave_up())?;
            gpu::wait(&self.device)?;
            mapped.await.ok().and_then(Result::ok).ok_or_else(gpu::gave_up)?;
            let bytes = buffer.get_mapped_range(..).map_err(|_| gpu::gave_up())?;
            bytes
                .chunks(stride as usize)
                .for_each(|row| rgba.extend_from_slice(&row[..4 * width as usize]));
        }
        Image::from_rgba(width, height, rgba).ok_or_else(gpu::gave_up)
    }
}
