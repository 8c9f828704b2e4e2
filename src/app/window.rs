//! The system's window and its events. It sleeps until there is input or a frame is asked for.

use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{ViewportId, ViewportInfo};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy};
use winit::window::{Window, WindowId};

use super::picture::Pacing;
use super::saves::{Saves, Storage};
use super::shell::{Requests, Shell};
use super::speaker::Speaker;
use super::surface::{Presenter, Turn, WindowSurface};
use super::{Screen, desktop};
use crate::assets::{Error, harmless_line};
use crate::render::Gpu;

const RETRY_AFTER: Duration = Duration::from_millis(100);
/// The shortest frame on a software driver, where nothing waits for the display.
const SOFTWARE_FRAME: Duration = Duration::from_micros(16_667);

/// Asks for a frame at that time, from any thread.
struct FrameWanted(Instant);

#[derive(Clone, Copy)]
pub(crate) struct WindowChoice {
    /// In pixels. `None` is a size that suits the screen.
    pub size: Option<[u32; 2]>,
    /// Whether slow frames may be drawn with fewer pixels.
    pub may_scale: bool,
    pub is_silent: bool,
}

/// Shows the last of the screens, and returns when the window is closed.
pub(crate) fn open_window(
    screens: Vec<Box<dyn Screen>>,
    choice: WindowChoice,
) -> Result<(), Error> {
    let event_loop = desktop::connect()?;
    let proxy = event_loop.create_proxy();
    let mut application = Application { screens, choice, proxy, open: None, outcome: Ok(()) };
    let ran = event_loop.run_app(&mut application);
    application.outcome?;
    ran.map_err(|error| Error::new(format!("the window failed: {error}")))
}

/// A graphics device, and what shows its frames in the window.
fn open_device(
    event_loop: &ActiveEventLoop,
    window: &Arc<Window>,
) -> Result<(Presenter<WindowSurface>, Gpu), Error> {
    let instance = Gpu::instance(Some(Box::new(event_loop.owned_display_handle())));
    WindowSurface::open(instance, window.clone())
}

struct Application {
    /// Until the window opens.
    screens: Vec<Box<dyn Screen>>,
    choice: WindowChoice,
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
}

impl Application {
    fn open(&mut self, event_loop: &ActiveEventLoop) -> Result<OpenWindow, Error> {
        let game = self.screens.iter().find_map(|screen| screen.game_file());
        let title = harmless_line(game.map_or("unflat", |it| &it.game.name));
        let window = Arc::new(desktop::create_window(event_loop, &title, self.choice.size)?);
        let (presenter, gpu) = open_device(event_loop, &window)?;

        let context = egui::Context::default();
        let proxy = self.proxy.clone();
        context.set_request_repaint_callback(move |request| {
            if let Some(when) = Instant::now().checked_add(request.delay) {
                proxy.send_event(FrameWanted(when)).ok();
            }
        });
        let scale = Some(window.scale_factor() as f32);
        let side = Some(gpu.device.limits().max_texture_dimension_2d as usize);
        let input =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, &window, scale, None, side);
        let mut viewport = ViewportInfo::default();
        egui_winit::update_viewport_info(&mut viewport, &context, &window, true);

        let pacing =
            Pacing { may_scale: self.choice.may_scale, refresh: desktop::refresh(&window) };
        let saves = Saves::new(Storage::of_user());
        let mut shell = Shell::new(gpu, context, pacing, saves, std::mem::take(&mut self.screens));
        if !self.choice.is_silent {
            shell.speaker = Speaker::of_device();
        }
        let now = Instant::now();
        Ok(OpenWindow {
            shell,
            presenter,
            input,
            viewport,
            window,
            next_frame: Some(now),
            not_before: now,
        })
    }

    fn fail(&mut self, event_loop: &ActiveEventLoop, error: Error) {
        self.outcome = Err(error);
        event_loop.exit();
    }
}

impl ApplicationHandler<FrameWanted> for Application {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() && !event_loop.exiting() {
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
        let Some(mut open) = self.open.take() else { return };
        match event {
            WindowEvent::RedrawRequested => match open.redraw(event_loop) {
                Ok(redrawn) => open = redrawn,
                Err(error) => return self.fail(event_loop, error),
            },
            WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::CloseRequested => {
                open.shell.close_after(std::mem::take(&mut open.input.egui_input_mut().events));
                open.want_frame(Instant::now());
            }
            _ if open.input.on_window_event(&open.window, &event).repaint => {
                open.want_frame(Instant::now());
            }
            _ => {}
        }
        if self.open.insert(open).shell.is_closed() {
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
        if let Some(mut open) = self.open.take() {
            // The system can end the program unasked. A screen that is asked keeps a copy of its work.
            open.shell.close();
        }
    }
}

impl OpenWindow {
    fn want_frame(&mut self, when: Instant) {
        self.next_frame = Some(self.next_frame.map_or(when, |wanted| wanted.min(when)));
    }

    /// Draws a frame, and opens the device again if that was its last.
    fn redraw(mut self, event_loop: &ActiveEventLoop) -> Result<Self, Error> {
        let drawn = self.draw();
        let Some(loss) = self.shell.host.gpu.loss() else {
            return match drawn {
                Ok(()) => Ok(self),
                Err(error) => Err(Shell::give_up(self.shell.screens, error)),
            };
        };
        // A window can have only one surface.
        drop(self.presenter);
        let reopen = || open_device(event_loop, &self.window);
        let (presenter, shell) = self.shell.recover(loss, Instant::now(), reopen)?;
        Ok(Self { shell, presenter, next_frame: Some(Instant::now()), ..self })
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
