//! What fills the window, and what it has to work with.

use std::any::Any;

use egui::{ColorImage, TextureHandle, TextureOptions, Ui, ViewportCommand};
use glam::UVec2;
use web_time::Instant;

use super::{notices::Notices, saves::Saves, volume::Volume};
use crate::assets::{Error, Image};
use crate::game::Game;
use crate::level::{GameFile, Recording};
use crate::render::{Gpu, Look, Renderer};
use crate::scene::Scene;

/// A look is refused if one frame would leave the window unanswered for this many seconds.
const SLOWEST_FRAME: f64 = 5.0;
/// A picture that takes this many seconds says something of a larger one. A quicker one may not.
const TELLING_TIME: f64 = 0.3;

/// The shell keeps a stack of screens, and shows the top one.
pub(crate) trait Screen: Any {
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

    /// What is heard while it is on top.
    fn audible(&mut self) -> Audible<'_> {
        Audible::default()
    }

    /// While the whole picture moves, quick frames matter more than sharp ones.
    fn is_moving(&self) -> bool {
        false
    }

    /// While a screen with one is open, the window has that game's name, icon, colour and save.
    fn game_file(&self) -> Option<&GameFile> {
        None
    }

    /// The level or game that a page's own buttons act on.
    #[cfg(page)]
    fn subject(&self) -> Option<super::subject::Subject> {
        None
    }

    /// Asked of every screen before the window closes or a dropped file opens. One that says no
    /// is brought to the top, where it can ask the user. It must also keep a copy of its work, as
    /// there may be no further frame.
    fn may_close(&mut self) -> bool {
        true
    }
}

#[derive(Default)]
pub(crate) struct Audible<'a> {
    pub music: Option<Recording>,
    pub game: Option<&'a mut Game>,
    pub is_paused: bool,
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
    /// The shell has it saved.
    pub volume: Volume,
    pub(super) saves: Saves,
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
            volume: Volume::default(),
            saves: Saves::default(),
            size: [1, 1],
            scale: 1.0,
            frame_ms: 0.0,
            spare: None,
        }
    }

    /// One that leaves the scene's look, and what that remembers, alone.
    fn spare_renderer(&mut self, look: &Look, samples: u32) -> Result<&mut Renderer, Error> {
        let Gpu { device, queue, .. } = &self.gpu;
        let renderer = self.spare.get_or_insert_with(|| Renderer::new(device, queue));
        renderer.set_samples(samples)?;
        renderer.set_look(look)?;
        Ok(renderer)
    }

    /// Loops that do end can still take minutes a frame, so a look that has any is timed on small
    /// pictures before one of this size is drawn.
    pub fn refuse_slow(
        &mut self,
        scene: &Scene<'_>,
        look: &Look,
        size: [u32; 2],
    ) -> Result<(), Error> {
        if !look.program.has_loops {
            return Ok(());
        }
        let (renderer, pixels) =
            (self.spare_renderer(look, 1)?, UVec2::from(size).element_product());
        let mut small = UVec2::new(32, 18);
        // Each size has a second chance, as its first frame may compile.
        for is_second in [false, true].into_iter().cycle() {
            let seconds = renderer.time(scene, small, Instant::now())?.frame.as_secs_f64();
            let whole = seconds * f64::from(pixels) / f64::from(small.element_product());
            if whole < SLOWEST_FRAME {
                break;
            } else if is_second && seconds > TELLING_TIME {
                return Err(Error::new(format!(
                    "a frame of {} would take about {whole:.0} s, and the window's limit is \
                    {SLOWEST_FRAME} s: shorten its loops, or use `unflat render`",
                    look.folder
                )));
            }
            small *= 1 + u32::from(is_second);
        }
        Ok(())
    }

    /// Draws a scene once, apart from the window's own.
    pub fn capture(
        &mut self,
        scene: &Scene<'_>,
        look: &Look,
        [width, height]: [u32; 2],
    ) -> Result<Image, Error> {
        self.refuse_slow(scene, look, [width, height])?;
        self.spare_renderer(look, 4)?.capture(scene, width, height)
    }

    /// The same, as a picture for widgets to show.
    pub fn still(
        &mut self,
        scene: &Scene<'_>,
        look: &Look,
        size: [u32; 2],
    ) -> Result<TextureHandle, Error> {
        let (image, size) = (self.capture(scene, look, size)?, size.map(|side| side as usize));
        let image = ColorImage::from_rgba_premultiplied(size, image.rgba());
        Ok(self.context.load_texture("still", image, TextureOptions::LINEAR))
    }
}

pub(super) fn is_full_screen(context: &egui::Context) -> bool {
    context.input(|input| input.viewport().fullscreen == Some(true))
}

pub(super) fn toggle_full_screen(context: &egui::Context) {
    context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full_screen(context)));
}

/// The factor by which this frame's scrolling and pinching zoom in.
pub(crate) fn wheel_zoom(ui: &Ui) -> f64 {
    // The points of scrolling that zoom by a factor of e.
    const SCROLL_PER_ZOOM: f64 = 300.0;
    let (scroll, pinch) = ui.input(|input| (input.smooth_scroll_delta().y, input.zoom_delta()));
    (f64::from(scroll) / SCROLL_PER_ZOOM).exp() * f64::from(pinch)
}
