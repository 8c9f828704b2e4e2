//! The page's device, and its frames.

use egui::{CursorIcon, OutputCommand, Pos2, RawInput, Rect, SafeAreaInsets, ViewportCommand};
use egui::{ViewportId, epaint::MarginF32, vec2};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;

use super::state::Page;
use crate::app::picture::Pacing;
use crate::app::saves::{Saves, Storage};
use crate::app::shell::{Requests, Shell};
use crate::app::surface::{Turn, Window, WindowSurface};
use crate::app::{browser, editor::Editor, speaker::Speaker, theme};
use crate::assets::{Error, Location};
use crate::pack::archive;
use crate::render::Gpu;

/// In points. On a narrower screen the editor is drawn smaller.
const EDITOR_WIDTH: f32 = 860.0;
const RETRY_AFTER: f64 = 0.1;

#[wasm_bindgen]
impl Page {
    /// It shows nothing until something is opened. `gallery` is a zip, or in an export empty.
    #[wasm_bindgen(constructor)]
    pub fn new(canvas: Window, gallery: &[u8]) -> Result<Self, Error> {
        std::panic::set_hook(Box::new(|panic| browser::stop(&panic.to_string())));
        if !gallery.is_empty() {
            Location::set_gallery(archive::unzip("this page", gallery, archive::MOST_BYTES)?);
        }
        let (presenter, gpu) = WindowSurface::open(Gpu::instance(None), canvas)?;
        let context = egui::Context::default();
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_request_repaint_callback(|it| browser::want_frame(it.delay.as_secs_f64()));
        let pacing = Pacing { may_scale: true, refresh: 0.0 };
        Ok(Self {
            shell: Shell::new(gpu, context, pacing, Saves::new(Storage), Vec::new()),
            presenter,
            events: Vec::new(),
            modifiers: Default::default(),
            is_focused: true,
            zoom: 1.0,
            exported: None,
            own_file: None,
            incoming: Default::default(),
            work_number: 0,
            kept: 0,
        })
    }

    /// Goes on in a new canvas, after the last has lost its context.
    #[wasm_bindgen(js_name = moveTo)]
    pub fn move_to(&mut self, canvas: Window) -> Result<(), Error> {
        let (presenter, gpu) = WindowSurface::open(Gpu::instance(None), canvas)?;
        self.presenter = presenter;
        self.shell.move_to(gpu);
        Ok(())
    }

    /// A browser allows it only after a key or a touch.
    #[wasm_bindgen(js_name = allowSound)]
    pub fn allow_sound(&mut self) {
        self.shell.speaker = Speaker::of_device();
        self.shell.host.context.request_repaint();
    }

    /// `size` is the canvas's width and height in CSS pixels, and then in the screen's own. `pad` is
    /// the CSS pixels that buttons cover at its bottom, if there are any.
    pub fn frame(
        &mut self,
        seconds: f64,
        size: &[f32],
        pad: Option<f32>,
        is_full: bool,
    ) -> Result<(), Error> {
        let begun = Instant::now();
        let &[width, height, across, down] = size else { return Ok(()) };
        let side = self.shell.host.gpu.device.limits().max_texture_dimension_2d;
        let share = (side as f32 / across.max(down)).min(1.0);
        let frame = match self.presenter.next_frame([across, down].map(|it| (it * share) as u32))? {
            Turn::Draw(frame) => frame,
            Turn::Wait => return Ok(()),
            Turn::Retry => {
                browser::want_frame(RETRY_AFTER);
                return Ok(());
            }
        };
        let is_editor = self.is_on_top::<Editor>();
        self.zoom = if is_editor { (width / EDITOR_WIDTH).min(1.0) } else { 1.0 };
        theme::set_pad(&self.shell.host.context, pad.is_some());
        let insets = MarginF32 { bottom: pad.unwrap_or(0.0), ..MarginF32::ZERO };
        let mut input = RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(width, height) / self.zoom)),
            safe_area_insets: Some(SafeAreaInsets(insets)),
            max_texture_side: Some(side as usize),
            time: Some(seconds),
            events: std::mem::take(&mut self.events),
            focused: self.is_focused,
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.native_pixels_per_point = Some(across * share / width * self.zoom);
        viewport.fullscreen = Some(is_full);

        let requests = self.shell.frame(input, &frame.texture);
        self.shell.host.gpu.queue.present(frame);
        self.shell.host.frame_ms = begun.elapsed().as_secs_f64() * 1e3;
        grant(requests);
        // There is no window to close, so it starts over.
        if self.shell.is_closed() {
            self.launch(self.exported.clone().unwrap_or_default())?;
        }
        Ok(())
    }
}

fn grant(Requests { platform, commands }: Requests) {
    let cursor = match platform.cursor_icon {
        CursorIcon::PointingHand => "pointer",
        CursorIcon::Text => "text",
        CursorIcon::Crosshair => "crosshair",
        CursorIcon::Move => "move",
        CursorIcon::Grab => "grab",
        CursorIcon::Grabbing => "grabbing",
        CursorIcon::ResizeHorizontal => "ew-resize",
        _ => "default",
    };
    browser::set_cursor(cursor, platform.ime.is_some());
    for command in platform.commands {
        if let OutputCommand::CopyText(text) = command {
            browser::copy(&text);
        }
    }
    for command in commands {
        match command {
            ViewportCommand::Title(title) => browser::set_title(&title),
            ViewportCommand::Fullscreen(is_full) => browser::set_full_screen(is_full),
            _ => {}
        }
    }
}
