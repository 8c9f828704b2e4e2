//! Gets the next frame of a window, whatever has become of its surface.

use std::sync::{Arc, Once};

use wgpu::CurrentSurfaceTexture;

use super::terminal;
use crate::assets::Error;
use crate::render::Gpu;

#[cfg(desktop)]
type Window = Arc<winit::window::Window>;
#[cfg(page)]
pub(super) type Window = wgpu::web_sys::HtmlCanvasElement;

/// A surface can be refused a size that the window has just left, but not so many times in a row.
const MOST_REFUSALS: u32 = 30;

/// The system's side of presenting, apart so that tests can make it fail.
pub(super) trait Swapchain {
    type Frame;

    /// Neither side is zero. No frame may be acquired after a failure.
    fn configure(&mut self, size: [u32; 2]) -> Result<(), Error>;
    /// Makes a new surface, which is not yet configured.
    fn recreate(&mut self) -> Result<(), Error>;
    fn acquire(&mut self) -> Acquired<Self::Frame>;
}

pub(super) enum Acquired<F> {
    Frame(F),
    /// Good for now, but the surface wants configuring.
    Suboptimal(F),
    Outdated,
    Lost,
    /// Timed out, or hidden.
    Busy,
}

#[derive(Debug, PartialEq)]
pub(super) enum Turn<F> {
    Draw(F),
    /// Nothing will say when, so try again soon.
    Retry,
    /// The window has no area. A resize will come first.
    Wait,
}

pub(super) struct Presenter<S> {
    pub swapchain: S,
    largest_side: u32,
    configured: Option<[u32; 2]>,
    refusals: u32,
}

impl<S: Swapchain> Presenter<S> {
    pub fn new(swapchain: S, largest_side: u32) -> Self {
        Self { swapchain, largest_side, configured: None, refusals: 0 }
    }

    pub fn next_frame(&mut self, window_size: [u32; 2]) -> Result<Turn<S::Frame>, Error> {
        if window_size.contains(&0) {
            return Ok(Turn::Wait);
        }
        let size = window_size.map(|side| side.min(self.largest_side));
        // Enough for a surface that is outdated and then found to be lost.
        for _ in 0..3 {
            if self.configured.take() != Some(size)
                && let Err(refusal) = self.swapchain.configure(size)
            {
                self.refusals += 1;
                return if self.refusals < MOST_REFUSALS { Ok(Turn::Retry) } else { Err(refusal) };
            }
            (self.configured, self.refusals) = (Some(size), 0);
            match self.swapchain.acquire() {
                Acquired::Frame(frame) => return Ok(Turn::Draw(frame)),
                Acquired::Busy => break,
                Acquired::Suboptimal(frame) => {
                    self.configured = None;
                    return Ok(Turn::Draw(frame));
                }
                Acquired::Outdated => self.configured = None,
                Acquired::Lost => {
                    self.configured = None;
                    self.swapchain.recreate()?;
                }
            }
        }
        Ok(Turn::Retry)
    }
}

pub(super) struct WindowSurface {
    instance: wgpu::Instance,
    gpu: Gpu,
    window: Window,
    /// A window can have only one, so the old one goes before the new one is made.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
}

impl WindowSurface {
    /// What shows frames in a window, and a GPU that can draw them.
    pub fn open(instance: wgpu::Instance, window: Window) -> Result<(Presenter<Self>, Gpu), Error> {
        let surface = create(&instance, &window);
        // With no driver there is no surface either, and the missing driver is what to report.
        let gpu = pollster::block_on(Gpu::open(&instance, surface.as_ref().ok()))?;
        let surface = surface?;
        let mut config = surface
            .get_default_config(&gpu.adapter, 1, 1)
            .ok_or_else(|| Error::new("the graphics adapter cannot draw to this window"))?;
        let offered = surface.get_capabilities(&gpu.adapter);
        use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
        let mut wanted = [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb].into_iter();
        config.format = wanted.find(|f| offered.formats.contains(f)).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        // Left to itself, wgpu panics at any error.
        let told = Once::new();
        gpu.device.on_uncaptured_error(Arc::new(move |error| {
            told.call_once(|| {
                terminal::warn(&format!("the graphics driver refused a frame: {error}"))
            });
        }));
        let surface = Self { instance, gpu: gpu.clone(), window, surface: Some(surface), config };
        Ok((Presenter::new(surface, gpu.device.limits().max_texture_dimension_2d), gpu))
    }
}

fn create(instance: &wgpu::Instance, window: &Window) -> Result<wgpu::Surface<'static>, Error> {
    #[cfg(desktop)]
    let surface = instance.create_surface(window.clone());
    #[cfg(page)]
    let surface = instance.create_surface(wgpu::SurfaceTarget::Canvas(window.clone()));
    surface.map_err(|error| Error::new(format!("cannot draw to the window: {error}")))
}

impl Swapchain for WindowSurface {
    type Frame = wgpu::SurfaceTexture;

    fn configure(&mut self, size: [u32; 2]) -> Result<(), Error> {
        [self.config.width, self.config.height] = size;
        let Some(surface) = &self.surface else { return Ok(()) };
        self.gpu.attempt(|| surface.configure(&self.gpu.device, &self.config))
    }

    fn recreate(&mut self) -> Result<(), Error> {
        self.surface = None;
        self.surface = Some(create(&self.instance, &self.window)?);
        Ok(())
    }

    fn acquire(&mut self) -> Acquired<Self::Frame> {
        let Some(surface) = &self.surface else { return Acquired::Lost };
        let Ok(current) = self.gpu.attempt(|| surface.get_current_texture()) else {
            return Acquired::Lost;
        };
        match current {
            CurrentSurfaceTexture::Success(frame) => Acquired::Frame(frame),
            CurrentSurfaceTexture::Suboptimal(frame) => Acquired::Suboptimal(frame),
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Acquired::Busy,
            CurrentSurfaceTexture::Outdated => Acquired::Outdated,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => Acquired::Lost,
        }
    }
}
