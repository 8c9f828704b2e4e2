//! Finding a graphics adapter, opening it, and turning its failures into errors.

use std::pin::pin;
use std::sync::{Arc, OnceLock};
use std::task::{Context, Poll, Waker};

use wgpu::{DeviceType, PowerPreference};

use crate::assets::{Error, panics};

const NO_ADAPTER: &str = "no graphics adapter was found. Install your graphics card's Vulkan or \
    OpenGL driver. With no card, Mesa's software driver will do: on Debian or Ubuntu, `sudo apt \
    install mesa-vulkan-drivers`. `unflat check` and `unflat walk` work without one";

/// What to change when a picture is too much for the adapter.
pub(super) const ASK_LESS: &str = "Choose a smaller size or, if it has 4 samples a pixel, 1 sample";

#[derive(Clone)]
pub(crate) struct Gpu {
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    /// Why the device was lost, once it is.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    loss: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Obeys `WGPU_BACKEND`. A window needs its display here for OpenGL.
    pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
        // The checks of a debug build need layers that are seldom installed; `WGPU_VALIDATION=1` asks for them.
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let flags = wgpu::InstanceFlags::empty();
        let mut wanted = wgpu::InstanceDescriptor { display, flags, ..plain }.with_env();
        if cfg!(page) {
            // WebGL's fences open only between frames, but it can read a picture back without one.
            wanted.backends = wgpu::Backends::GL;
            wanted.backend_options.gl.fence_behavior = wgpu::GlFenceBehavior::AutoFinish;
        }
        wgpu::Instance::new(wanted)
    }

    /// The best adapter that will open. Obeys `WGPU_POWER_PREF`.
    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        let preference = PowerPreference::from_env().unwrap_or_default();
        let mut adapters = instance.enumerate_adapters(wgpu::Backends::all()).await;
        if cfg!(page) {
            // WebGL lists none, as each belongs to a canvas.
            let asked =
                wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
            adapters.extend(instance.request_adapter(&asked).await);
        }
        adapters.retain(|adapter| surface.is_none_or(|it| adapter.is_surface_supported(it)));
        adapters.sort_by_key(|adapter| rank(adapter.get_info().device_type, preference));
        let mut first_refusal = None;
        for adapter in adapters {
            match Self::on(adapter).await {
                Ok(gpu) => return Ok(gpu),
                Err(refusal) => _ = first_refusal.get_or_insert(refusal),
            }
        }
        Err(first_refusal.unwrap_or_else(|| Error::new(NO_ADAPTER)))
    }

    async fn on(adapter: wgpu::Adapter) -> Result<Self, Error> {
        let most = adapter.limits();
        let required_limits = wgpu::Limits {
            max_buffer_size: most.max_buffer_size,
            ..wgpu::Limits::downlevel_webgl2_defaults().using_resolution(most)
        };
        let request = adapter
            .request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = request.await.map_err(|error| {
            Error::new(format!(
                "cannot open {}: {error}. Try a newer driver",
                adapter.get_info().name
            ))
        })?;
        let loss = Arc::new(OnceLock::new());
        let theirs = loss.clone();
        device.set_device_lost_callback(move |_, why| {
            _ = theirs.set(if why.is_empty() { "the device is gone".into() } else { why });
        });
        Ok(Self { adapter, device, queue, loss })
    }

    /// Blocks, which a browser does not allow.
    pub fn headless() -> Result<Self, Error> {
        pollster::block_on(Self::open(&Self::instance(None), None))
    }
}

#[cfg(feature = "app")]
impl Gpu {
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == DeviceType::Cpu
    }

    /// Why the device is of no more use, if it is not.
    pub fn loss(&self) -> Option<Error> {
        // Some losses are told only to a poll, and that may then panic.
        _ = panics::catch(|| self.device.poll(wgpu::PollType::Poll));
        self.loss.get().map(stopped)
    }

    /// As [`guarded`], for calls that panic on a lost device or pass over it in silence.
    pub fn attempt<T>(&self, work: impl FnOnce() -> T) -> Result<T, Error> {
        let outcome = guarded(&self.device, || panics::catch(work));
        self.loss().map_or(outcome, Err)?.map_err(stopped)
    }
}

/// The lowest is tried first, and equals stay in the system's order. With no preference, wgpu's own
/// choice would be any Vulkan driver before any OpenGL one, even software before a card.
fn rank(kind: DeviceType, preference: PowerPreference) -> u8 {
    match (kind, preference) {
        (DeviceType::DiscreteGpu, PowerPreference::LowPower)
        | (DeviceType::IntegratedGpu, PowerPreference::HighPerformance) => 1,
        (DeviceType::DiscreteGpu | DeviceType::IntegratedGpu, _) => 0,
        // OpenGL does not say what kind a card is.
        (DeviceType::Other, _) => 2,
        (DeviceType::VirtualGpu, _) => 3,
        (DeviceType::Cpu, _) => 4,
    }
}

/// Turns whatever wgpu objects to during `work` into an error, where it would otherwise panic.
/// WebGPU answers only later, so there its errors are missed; every other back end answers at once.
pub(super) fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    // All are popped, innermost first. So a want of memory comes before the errors that it causes.
    let errors = scopes.into_iter().rev().map(|scope| {
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => error,
            Poll::Pending => None,
        }
    });
    match errors.fold(None, Option::or) {
        Some(wgpu::Error::OutOfMemory { .. }) => Err(out_of_memory()),
        Some(error) => Err(Error::new(format!("the graphics driver cannot draw this: {error}"))),
        None => Ok(result),
    }
}

pub(super) fn out_of_memory() -> Error {
    Error::new(format!("the graphics adapter has too little memory for this picture. {ASK_LESS}"))
}

/// Runs the callbacks of all submitted work. WebGPU does that by itself, and returns at once.
pub(super) fn wait(device: &wgpu::Device) -> Result<(), Error> {
    // wgpu panics if the device is lost meanwhile, as it is when a picture takes too long.
    let done = panics::catch(|| device.poll(wgpu::PollType::wait_indefinitely()));
    done.map_err(|_| gave_up())?.map(drop).map_err(stopped)
}

pub(super) fn gave_up() -> Error {
    stopped(format!("the picture may be too much for it. {ASK_LESS}"))
}

fn stopped(why: impl std::fmt::Display) -> Error {
    Error::new(format!("the graphics driver stopped: {why}"))
}

#[cfg(test)]
mod tests {
    use wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, Other, VirtualGpu};
    use wgpu::PowerPreference::{self, HighPerformance, LowPower};

    use super::{ASK_LESS, Gpu, guarded, rank};
    use crate::render::textures;

    #[test]
    fn a_want_of_memory_says_what_to_change_and_the_device_goes_on() {
        let Gpu { device, .. } = Gpu::headless().unwrap();
        let make = |side, layers| {
            let (size, format) = (glam::UVec2::splat(side), wgpu::TextureFormat::Rgba32Uint);
            let mut texture =
                textures::describe(size, format, wgpu::TextureUsages::TEXTURE_BINDING);
            texture.size.depth_or_array_layers = layers;
            guarded(&device, || device.create_texture(&texture).create_view(&Default::default()))
        };
        // 256 GiB.
        let error = make(8192, 256).unwrap_err().to_string();
        assert!(error.contains("memory") && error.contains(ASK_LESS), "{error}");
        assert!(make(8, 2).is_ok());
    }

    #[test]
    fn a_card_comes_before_software_and_the_preference_picks_among_cards() {
        let unasked = PowerPreference::None;
        for (found, preference, best) in [
            (&[Cpu, Other][..], unasked, Other),
            (&[Cpu, VirtualGpu], unasked, VirtualGpu),
            (&[Cpu, Other], LowPower, Other),
            (&[Other, DiscreteGpu], LowPower, DiscreteGpu),
            (&[Cpu, IntegratedGpu, DiscreteGpu], unasked, IntegratedGpu),
            (&[Cpu, DiscreteGpu, IntegratedGpu], unasked, DiscreteGpu),
            (&[IntegratedGpu, DiscreteGpu], HighPerformance, DiscreteGpu),
            (&[DiscreteGpu, IntegratedGpu], LowPower, IntegratedGpu),
        ] {
            let first = found.iter().min_by_key(|&&kind| rank(kind, preference));
            assert_eq!(first, Some(&best), "{found:?}, {preference:?}");
        }
    }
}
