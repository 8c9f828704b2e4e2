//! Finding a graphics adapter and opening it.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

use crate::assets::Error;

const NO_ADAPTER: &str = "no graphics adapter was found. Install your graphics card's Vulkan or \
    OpenGL driver. With no card, Mesa's software driver will do: on Debian or Ubuntu, `sudo apt \
    install mesa-vulkan-drivers`. `unflat check` and `unflat walk` work without one";

pub(crate) struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// Obeys `WGPU_BACKEND`. A window needs its display here for OpenGL.
    pub fn instance(display: Option<Box<dyn wgpu::wgt::WgpuHasDisplayHandle>>) -> wgpu::Instance {
        // The checks of a debug build need layers that are seldom installed; `WGPU_VALIDATION=1` asks for them.
        let plain = wgpu::InstanceDescriptor::new_without_display_handle();
        let flags = wgpu::InstanceFlags::empty();
        wgpu::Instance::new(wgpu::InstanceDescriptor { display, flags, ..plain }.with_env())
    }

    pub async fn open(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, Error> {
        let options = wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface,
            ..Default::default()
        };
        let adapter =
            instance.request_adapter(&options).await.map_err(|_| Error::new(NO_ADAPTER))?;
        let most = adapter.limits();
        let required_limits = wgpu::Limits {
            max_texture_array_layers: most.max_texture_array_layers,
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
        Ok(Self { adapter, device, queue })
    }

    /// Blocks, which a browser does not allow.
    pub fn headless() -> Result<Self, Error> {
        pollster::block_on(Self::open(&Self::instance(None), None))
    }

    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }
}

/// Turns whatever wgpu objects to during `work` into an error, where it would otherwise panic.
/// WebGPU answers only later, so there its errors are missed; every other back end answers at once.
pub(super) fn guarded<T>(device: &wgpu::Device, work: impl FnOnce() -> T) -> Result<T, Error> {
    use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
    let scopes = [Validation, Internal, OutOfMemory].map(|filter| device.push_error_scope(filter));
    let result = work();
    // All are popped, innermost first.
    let errors = scopes.into_iter().rev().map(|scope| {
        match pin!(scope.pop()).poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(error) => error,
            Poll::Pending => None,
        }
    });
    match errors.fold(None, Option::or) {
        Some(error) => Err(Error::new(format!("the graphics driver cannot draw this: {error}"))),
        None => Ok(result),
    }
}

/// Runs the callbacks of all submitted work. WebGPU does that by itself, and returns at once.
pub(super) fn wait(device: &wgpu::Device) -> Result<(), Error> {
    let done = device.poll(wgpu::PollType::wait_indefinitely());
    done.map(drop).map_err(|error| Error::new(format!("the graphics driver stopped: {error}")))
}
