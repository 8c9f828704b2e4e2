//! Paints egui's widgets, on whichever device there is.

use std::collections::HashMap;

use egui::epaint::{ClippedPrimitive, ImageDelta};
use egui::{TextureId, TexturesDelta};
use egui_wgpu::{Renderer, RendererOptions, ScreenDescriptor};

use super::theme;
use crate::assets::Error;
use crate::render::Gpu;

#[derive(Default)]
pub(super) struct Painter {
    /// Made when it is needed.
    renderer: Option<Renderer>,
    /// egui hands each picture over only once, and a new device needs them all again.
    pictures: HashMap<TextureId, Vec<ImageDelta>>,
}

/// One frame's widgets.
pub(super) struct Widgets {
    pub shapes: Vec<ClippedPrimitive>,
    pub textures: TexturesDelta,
    pub pixels_per_point: f32,
}

impl Painter {
    pub fn forget_device(&mut self) {
        self.renderer = None;
    }

    pub fn paint(
        &mut self,
        gpu: &Gpu,
        mut widgets: Widgets,
        target: &wgpu::Texture,
        over_scene: bool,
    ) -> Result<(), Error> {
        let mut changed: HashMap<_, _> =
            widgets.textures.set.drain().map(|(id, changes)| (id, changes.to_vec())).collect();
        for (id, changes) in &changed {
            let kept = self.pictures.entry(*id).or_default();
            if changes.iter().any(ImageDelta::is_whole) {
                kept.clear();
            }
            kept.extend_from_slice(changes);
        }
        let painted = gpu.attempt(|| {
            let renderer = self.renderer.get_or_insert_with(|| {
                changed.clone_from(&self.pictures);
                let options = RendererOptions { dithering: false, ..RendererOptions::default() };
                Renderer::new(&gpu.device, target.format(), options)
            });
            for (id, changes) in &changed {
                for change in changes {
                    renderer.update_texture(&gpu.device, &gpu.queue, *id, change);
                }
            }
            if !(over_scene && widgets.shapes.is_empty()) {
                draw(renderer, gpu, &widgets, target, over_scene);
            }
        });
        for id in widgets.textures.free.drain() {
            self.pictures.remove(&id);
            self.renderer.iter_mut().for_each(|renderer| renderer.free_texture(&id));
        }
        painted.inspect_err(|_| self.forget_device())
    }
}

fn draw(
    renderer: &mut Renderer,
    Gpu { device, queue, .. }: &Gpu,
    Widgets { shapes, pixels_per_point, .. }: &Widgets,
    target: &wgpu::Texture,
    over_scene: bool,
) {
    let size_in_pixels = [target.width(), target.height()];
    let screen = ScreenDescriptor { size_in_pixels, pixels_per_point: *pixels_per_point };
    let mut encoder = device.create_command_encoder(&Default::default());
    let uploads = renderer.update_buffers(device, queue, &mut encoder, shapes, &screen);
    let [r, g, b, a] = theme::BACKGROUND.to_normalized_gamma_f32().map(f64::from);
    let clear = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a });
    let load = if over_scene { wgpu::LoadOp::Load } else { clear };
    let pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("widgets"),
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: &target.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
        })],
        ..Default::default()
    });
    renderer.render(&mut pass.forget_lifetime(), shapes, &screen);
    queue.submit(uploads.into_iter().chain([encoder.finish()]));
}
