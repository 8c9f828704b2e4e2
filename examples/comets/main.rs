//! A tiny game with moving objects, a window and a wgpu device of its own.
//!
//! `cargo run --release --example comets`: the arrow keys walk, and the space bar fires.

mod play;

use std::{collections::HashSet, error::Error, sync::Arc, time::Instant};

use play::Play;
use unflat::{Renderer, glam::DVec2, wgpu};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    keyboard::{KeyCode, PhysicalKey},
    window::{Window, WindowId},
};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Screen {
    window: Arc<Window>,
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
}

impl Screen {
    fn open(events: &ActiveEventLoop) -> Outcome<Self> {
        let window = Arc::new(events.create_window(Window::default_attributes())?);
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
            display: Some(Box::new(events.owned_display_handle())),
            ..wgpu::InstanceDescriptor::new_without_display_handle().with_env()
        });
        let surface = instance.create_surface(window.clone())?;
        let wanted = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&wanted))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
        let mut config =
            surface.get_default_config(&adapter, 1, 1).ok_or("cannot draw to the window")?;
        let formats = surface.get_capabilities(&adapter).formats;
        // The renderer wants eight bits a channel, and every sRGB format has that.
        config.format =
            formats.into_iter().find(|format| format.is_srgb()).unwrap_or(config.format);
        config.present_mode = wgpu::PresentMode::AutoVsync;
        surface.configure(&device, &config);
        let renderer = Renderer::new(&device, &queue);
        Ok(Self { window, surface, config, device, queue, renderer })
    }

    fn show(&mut self, play: &Play) -> Outcome {
        let size = self.window.inner_size();
        let size = [size.width.max(1), size.height.max(1)];
        if size != [self.config.width, self.config.height] {
            [self.config.width, self.config.height] = size;
            self.surface.configure(&self.device, &self.config);
        }
        match self.surface.get_current_texture() {
            wgpu::CurrentSurfaceTexture::Success(frame)
            | wgpu::CurrentSurfaceTexture::Suboptimal(frame) => {
                self.renderer.draw(&play.scene(), &frame.texture)?;
                self.queue.present(frame);
            }
            _ => self.surface.configure(&self.device, &self.config),
        }
        self.window.set_title(&format!("Comets: {} left", play.comets_left()));
        self.window.request_redraw();
        Ok(())
    }
}

struct App {
    play: Play,
    screen: Option<Screen>,
    held: HashSet<PhysicalKey>,
    last_frame: Instant,
    outcome: Outcome,
}

impl App {
    fn frame(&mut self) -> Outcome {
        let seconds =
            std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f64();
        let held = |key: KeyCode| self.held.contains(&key.into());
        let axis = |less, more| f64::from(i8::from(held(more)) - i8::from(held(less)));
        let walk = DVec2::new(
            axis(KeyCode::ArrowLeft, KeyCode::ArrowRight),
            axis(KeyCode::ArrowDown, KeyCode::ArrowUp),
        );
        self.play.advance(seconds.min(0.1), walk, held(KeyCode::Space))?;
        if self.play.comets_left() == 0 {
            self.play = Play::new()?;
        }
        self.screen.as_mut().map_or(Ok(()), |screen| screen.show(&self.play))
    }

    fn exit_on_error(&mut self, outcome: Outcome, events: &ActiveEventLoop) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = Screen::open(events).map(|screen| self.screen = Some(screen));
        self.exit_on_error(opened, events);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested => events.exit(),
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                self.held.insert(event.physical_key);
            }
            WindowEvent::KeyboardInput { event, .. } => {
                self.held.remove(&event.physical_key);
            }
            WindowEvent::RedrawRequested => {
                let drawn = self.frame();
                self.exit_on_error(drawn, events);
            }
            _ => {}
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // A surface must not outlive the connection to its display.
        self.screen = None;
    }
}

fn main() -> Outcome {
    let (held, last_frame) = (HashSet::new(), Instant::now());
    let mut app = App { play: Play::new()?, screen: None, held, last_frame, outcome: Ok(()) };
    EventLoop::new()?.run_app(&mut app)?;
    app.outcome
}
