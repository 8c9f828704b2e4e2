//! Runs the screens, and draws their frames into any texture.

use std::path::Path;

use egui::{
    Context, Key, Modifiers, PlatformOutput, RawInput, Ui, ViewportCommand,
    epaint::ClippedPrimitive,
};
use egui_wgpu::{RendererOptions, ScreenDescriptor};

use super::{Host, LookChoice, Next, Screen, StartChoice, theme};
use crate::assets::{Error, harmless};
use crate::render::Gpu;

pub(super) struct Shell {
    pub host: Host,
    /// Empty once the window should close.
    pub screens: Vec<Box<dyn Screen>>,
    painter: egui_wgpu::Renderer,
    title: String,
    /// Why the scene could not be drawn in the last frame.
    failure: Option<Error>,
}

/// What a frame asks of the window.
pub(super) struct Requests {
    pub platform: PlatformOutput,
    pub commands: Vec<ViewportCommand>,
}

impl Shell {
    pub fn new(
        gpu: Gpu,
        context: Context,
        format: wgpu::TextureFormat,
        screens: Vec<Box<dyn Screen>>,
    ) -> Result<Self, Error> {
        theme::apply(&context);
        let options = RendererOptions { dithering: false, ..RendererOptions::default() };
        let painter = egui_wgpu::Renderer::new(&gpu.device, format, options);
        let host = Host::new(gpu, context)?;
        let mut shell = Self { host, screens, painter, title: String::new(), failure: None };
        shell.enter_top();
        Ok(shell)
    }

    pub fn is_closed(&self) -> bool {
        self.screens.is_empty()
    }

    /// Closes, unless a screen has something to ask first.
    pub fn close(&mut self) {
        if self.all_may_close() {
            self.screens.clear();
        }
    }

    pub fn frame(&mut self, input: RawInput, target: &wgpu::Texture) -> Requests {
        self.host.size = [target.width(), target.height()];
        let context = self.host.context.clone();
        let mut output = context.run_ui(input, |ui| self.update(ui));

        let Gpu { device, queue, .. } = &self.host.gpu;
        for (id, changes) in output.textures_delta.set.drain() {
            changes
                .iter()
                .for_each(|change| self.painter.update_texture(device, queue, id, change));
        }
        let has_scene = self.draw_scene(target);
        let shapes = context.tessellate(output.shapes, output.pixels_per_point);
        if !(has_scene && shapes.is_empty()) {
            self.paint(&shapes, output.pixels_per_point, target, has_scene);
        }
        output.textures_delta.free.drain().for_each(|id| self.painter.free_texture(&id));

        let viewports = output.viewport_output.into_values();
        let mut commands: Vec<_> = viewports.flat_map(|viewport| viewport.commands).collect();
        let title = self.screens.last().map(|screen| screen.title()).unwrap_or_default();
        if title != self.title {
            commands.push(ViewportCommand::Title(harmless(&title).replace('\n', " ")));
            self.title = title;
        }
        Requests { platform: output.platform_output, commands }
    }

    fn update(&mut self, ui: &mut Ui) {
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F11)) {
            toggle_full_screen(ui.ctx());
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::COMMAND, Key::Q)) {
            self.close();
        }
        if let Some(file) = ui.input_mut(|input| input.raw.dropped_files.drain(..).next()) {
            self.open_dropped(file.path());
        }
        let Some(screen) = self.screens.last_mut() else { return };
        match screen.update(ui, &mut self.host) {
            Next::Stay => {}
            Next::Open(screen) => {
                self.screens.push(screen);
                self.enter_top();
            }
            Next::Back => {
                self.screens.pop();
                self.enter_top();
            }
        }
        if ui.input(|input| !input.raw.hovered_files.is_empty()) {
            theme::card(ui.ctx(), "drop", egui::Align2::CENTER_CENTER, |ui| {
                ui.heading("Drop a level or a game's folder to play it");
            });
        }
        self.host.notices.show(ui.ctx());
    }

    fn open_dropped(&mut self, path: &Path) {
        match super::playing(path, &StartChoice::default(), LookChoice::default()) {
            Ok(screens) if self.all_may_close() => {
                self.screens = screens;
                self.enter_top();
            }
            Ok(_) => {}
            Err(error) => self.host.notices.error(&error),
        }
    }

    fn all_may_close(&mut self) -> bool {
        let Some(unwilling) = self.screens.iter_mut().rposition(|screen| !screen.may_close())
        else {
            return true;
        };
        if unwilling + 1 < self.screens.len() {
            self.screens.truncate(unwilling + 1);
            self.enter_top();
        }
        false
    }

    fn enter_top(&mut self) {
        if let Some(screen) = self.screens.last_mut() {
            screen.enter(&mut self.host);
        }
        self.host.context.request_repaint();
    }

    /// Whether the target now has a picture.
    fn draw_scene(&mut self, target: &wgpu::Texture) -> bool {
        let Some(scene) = self.screens.last_mut().and_then(|screen| screen.scene()) else {
            return false;
        };
        let failure = self.host.renderer.draw(&scene, target).err();
        if let Some(error) = failure.as_ref().filter(|_| failure != self.failure) {
            self.host.notices.error(error);
            self.host.context.request_repaint();
        }
        self.failure = failure;
        self.failure.is_none()
    }

    fn paint(
        &mut self,
        shapes: &[ClippedPrimitive],
        pixels_per_point: f32,
        target: &wgpu::Texture,
        over_scene: bool,
    ) {
        let Gpu { device, queue, .. } = &self.host.gpu;
        let screen = ScreenDescriptor { size_in_pixels: self.host.size, pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = self.painter.update_buffers(device, queue, &mut encoder, shapes, &screen);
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
        self.painter.render(&mut pass.forget_lifetime(), shapes, &screen);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }
}

pub(super) fn toggle_full_screen(context: &Context) {
    let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
    context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
}
