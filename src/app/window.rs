//! The system's window and its events. It sleeps until there is input or a frame is asked for.

use std::sync::{Arc, Once, OnceLock};
use std::time::{Duration, Instant};

use egui::{ViewportId, ViewportInfo};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::Screen;
use super::shell::{Requests, Shell};
use super::surface::{Presenter, Turn, WindowSurface};
use super::terminal;
use crate::assets::{Error, panics};
use crate::render::Gpu;

const RETRY_AFTER: Duration = Duration::from_millis(100);
/// The shortest frame on a software driver, where nothing waits for the display.
const SOFTWARE_FRAME: Duration = Duration::from_micros(16_667);

/// Asks for a frame at that time, from any thread.
struct FrameWanted(Instant);

/// Shows the last of the screens, and returns when the window is closed. `size` is in pixels.
pub(crate) fn open_window(
    screens: Vec<Box<dyn Screen>>,
    size: Option<[u32; 2]>,
) -> Result<(), Error> {
    let event_loop = connect()?;
    let size = match size {
        Some(pixels) => PhysicalSize::<u32>::from(pixels).into(),
        None => LogicalSize::new(1280, 720).into(),
    };
    let proxy = event_loop.create_proxy();
    let mut application = Application { screens, size, proxy, open: None, outcome: Ok(()) };
    let ran = event_loop.run_app(&mut application);
    application.outcome?;
    ran.map_err(|error| Error::new(format!("the window failed: {error}")))
}

fn connect() -> Result<EventLoop<FrameWanted>, Error> {
    const WITHOUT: &str = "`unflat render`, `record`, `map`, `walk` and `check` need no display";
    // winit panics when a library that it loads is missing.
    let built = panics::catch(|| EventLoop::with_user_event().build());
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    let why = match built {
        Ok(Ok(event_loop)) => return Ok(event_loop),
        _ if cfg!(target_os = "linux") && !has_display => {
            return Err(Error::new(format!("there is no display to open a window on; {WITHOUT}")));
        }
        Ok(Err(error)) => error.to_string(),
        Err(panic) => panic,
    };
    // winit starts its messages with a place in its own source.
    let why =
        why.split_once(".rs:").and_then(|(_, rest)| rest.split_once(": ")).map_or(&*why, |p| p.1);
    Err(Error::new(format!(
        "cannot open a window on the display: {why}\n\
         X11 needs these packages, on Debian or Ubuntu: \
         libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1\n{WITHOUT}"
    )))
}

/// Gives the place where the loss of the device is noted. Left to itself, wgpu panics at any error.
fn watch_for_breakdown(device: &wgpu::Device) -> Arc<OnceLock<String>> {
    let breakdown = Arc::new(OnceLock::new());
    let theirs = breakdown.clone();
    device.set_device_lost_callback(move |_, why| drop(theirs.set(why)));
    // A surface can be refused a size that the window has just left. The next frame mends that.
    let told = Once::new();
    device.on_uncaptured_error(Arc::new(move |error| {
        told.call_once(|| terminal::warn(&format!("the graphics driver refused a frame: {error}")));
    }));
    breakdown
}

struct Application {
    /// Until the window opens.
    screens: Vec<Box<dyn Screen>>,
    size: Size,
    proxy: EventLoopProxy<FrameWanted>,
    open: Option<OpenWindow>,
    outcome: Result<(), Error>,
}

struct OpenWindow {
    shell: Shell,
    presenter: Presenter<WindowSurface>,
    input: egui_winit::State,
    viewport: ViewportInfo,
    window: Arc<Window>,
    next_frame: Option<Instant>,
    not_before: Instant,
    breakdown: Arc<OnceLock<String>>,
}

impl Application {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow, Error> {
        let attributes =
            Window::default_attributes().with_title("unflat").with_inner_size(self.size);
        let window = event_loop.create_window(attributes);
        let window =
            Arc::new(window.map_err(|e| Error::new(format!("cannot open a window: {e}")))?);
        let instance = Gpu::instance(Some(Box::new(event_loop.owned_display_handle())));
        let (surface, gpu) = pollster::block_on(WindowSurface::open(instance, window.clone()))?;
        let largest_side = gpu.device.limits().max_texture_dimension_2d;

        let breakdown = watch_for_breakdown(&gpu.device);

        let context = egui::Context::default();
        let proxy = self.proxy.clone();
        context.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                proxy.send_event(FrameWanted(when)).ok();
            }
        });
        let scale = Some(window.scale_factor() as f32);
        let side = Some(largest_side as usize);
        let input =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, &window, scale, None, side);
        let mut viewport = ViewportInfo::default();
        egui_winit::update_viewport_info(&mut viewport, &context, &window, true);

        let shell = Shell::new(gpu, context, surface.format(), std::mem::take(&mut self.screens))?;
        let presenter = Presenter::new(surface, largest_side);
        let now = Instant::now();
        Ok(OpenWindow {
            shell,
            presenter,
            input,
            viewport,
            window,
            next_frame: Some(now),
            not_before: now,
            breakdown,
        })
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<FrameWanted> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            match self.open(event_loop) {
                Ok(open) => self.open = Some(open),
                Err(error) => self.fail(event_loop, error),
            }
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, FrameWanted(when): FrameWanted) {
        if let Some(open) = &mut self.open {
            open.want_frame(when);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = &mut self.open else { return };
        match event {
            WindowEvent::RedrawRequested => {
                if let Err(error) = open.draw().and_then(|()| open.check_driver()) {
                    return self.fail(event_loop, error);
                }
            }
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => {
                open.shell.close();
                open.want_frame(Instant::now());
            }
            _ if open.input.on_window_event(&open.window, &event).repaint => {
                open.want_frame(Instant::now());
            }
            _ => {}
        }
        if open.shell.is_closed() {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        event_loop.set_control_flow(match open.next_frame.map(|when| when.max(open.not_before)) {
            Some(when) if when > Instant::now() => ControlFlow::WaitUntil(when),
            Some(_) => {
                open.next_frame = None;
                open.window.request_redraw();
                ControlFlow::Wait
            }
            None => ControlFlow::Wait,
        });
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface and the clipboard must go while the display is still connected.
        self.open = None;
    }
}

impl OpenWindow {
    fn want_frame(&mut self, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |wanted| wanted.min(when)));
    }

    fn check_driver(&self) -> Result<(), Error> {
        let fail = |why| Err(Error::new(format!("the graphics driver stopped: {why}")));
        self.breakdown.get().map_or(Ok(()), fail)
    }

    fn draw(&mut self) -> Result<(), Error> {
        let begun = Instant::now();
        let frame = match self.presenter.next_frame(self.window.inner_size().into())? {
            Turn::Draw(frame) => frame,
            Turn::Wait => return Ok(()),
            Turn::Retry => {
                self.want_frame(begun + RETRY_AFTER);
                return Ok(());
            }
        };
        let (window, context) = (&self.window, self.shell.host.context.clone());
        egui_winit::update_viewport_info(&mut self.viewport, &context, window, false);
        let mut input = self.input.take_egui_input(window);
        input.viewports.insert(ViewportId::ROOT, self.viewport.clone());

        let Requests { platform, commands } = self.shell.frame(input, &frame.texture);
        let host = &mut self.shell.host;
        window.pre_present_notify();
        host.gpu.queue.present(frame);
        host.frame_ms = begun.elapsed().as_secs_f64() * 1e3;
        if host.gpu.is_software() {
            self.not_before = begun + SOFTWARE_FRAME;
        }

        self.input.handle_platform_output(window, platform);
        egui_winit::process_viewport_commands(
            &context,
            &mut self.viewport,
            commands,
            window,
            &mut Vec::new(),
        );
        if self.viewport.events.drain(..).any(|event| event == egui::ViewportEvent::Close) {
            self.shell.close();
        }
        Ok(())
    }
}
