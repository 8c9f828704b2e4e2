//! What fills the window, and what it has to work with.

use egui::{ColorImage, TextureHandle, TextureOptions, Ui};

use super::notices::Notices;
use crate::assets::Error;
use crate::render::{Gpu, Look, Renderer};
use crate::scene::Scene;

/// The shell keeps a stack of screens, and shows the top one.
pub(crate) trait Screen {
    /// For the title bar.
    fn title(&self) -> String;

    /// Called each time that it comes to the top. Another screen may have changed the look.
    fn enter(&mut self, host: &mut Host);

    /// Takes one frame's input and lays out the widgets. Frames are drawn only after input, or
    /// when the egui context is asked for one.
    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next;

    /// Called in place of [`Screen::update`] while another screen lies over it.
    fn update_covered(&mut self, _: &egui::Context) {}

    /// The picture behind the widgets, over the whole window.
    fn scene(&mut self) -> Option<Scene<'_>> {
        None
    }

    /// While the whole picture moves, quick frames matter more than sharp ones.
    fn is_moving(&self) -> bool {
        false
    }

    /// Asked of every screen before the window closes or a dropped file opens. One that says no
    /// is brought to the top, where it can ask the user. It must also keep a copy of its work, as
    /// there may be no further frame.
    fn may_close(&mut self) -> bool {
        true
    }
}

pub(crate) enum Next {
    Stay,
    Open(Box<dyn Screen>),
    /// To the screen below. From the last one, the window closes.
    Back,
}

/// What all screens share.
pub(crate) struct Host {
    pub context: egui::Context,
    pub gpu: Gpu,
    /// Draws the screen's scene.
    pub renderer: Renderer,
    pub notices: Notices,
    /// The size of the window's picture in pixels.
    pub size: [u32; 2],
    /// The share of each side that the last scene was drawn with.
    pub scale: f64,
    /// Milliseconds from the start of the last frame until it was handed to the window.
    pub frame_ms: f64,
    spare: Option<Renderer>,
}

impl Host {
    pub fn new(gpu: Gpu, context: egui::Context) -> Self {
        Self {
            context,
            renderer: Renderer::new(&gpu.device, &gpu.queue),
            gpu,
            notices: Notices::default(),
            size: [1, 1],
            scale: 1.0,
            frame_ms: 0.0,
            spare: None,
        }
    }

    /// One that leaves the scene's look, and what that remembers, alone.
    pub fn spare_renderer(&mut self, look: &Look, samples: u32) -> Result<&mut Renderer, Error> {
        let Gpu { device, queue, .. } = &self.gpu;
        let renderer = self.spare.get_or_insert_with(|| Renderer::new(device, queue));
        renderer.set_samples(samples)?;
        renderer.set_look(look)?;
        Ok(renderer)
    }

    /// Draws a scene once, as a picture for widgets to show.
    pub fn still(
        &mut self,
        scene: &Scene<'_>,
        look: &Look,
        [width, height]: [u32; 2],
    ) -> Result<TextureHandle, Error> {
        let image = self.spare_renderer(look, 4)?.capture(scene, width, height)?;
        let size = [width as usize, height as usize];
        let image = ColorImage::from_rgba_premultiplied(size, image.rgba());
        Ok(self.context.load_texture("still", image, TextureOptions::LINEAR))
    }
}

/// The factor by which this frame's scrolling and pinching zoom in.
pub(crate) fn wheel_zoom(ui: &Ui) -> f64 {
    // The points of scrolling that zoom by a factor of e.
    const SCROLL_PER_ZOOM: f64 = 300.0;
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
    (f64::from(scroll) / SCROLL_PER_ZOOM).exp() * f64::from(pinch)
}
