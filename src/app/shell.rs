//! Runs the screens, and draws their frames into any texture.

use std::path::Path;
use std::time::{Duration, Instant};

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};
use egui::{PlatformOutput, RawInput, Ui, ViewportCommand};

use super::backlog::Backlog;
use super::painter::{Painter, Widgets};
use super::picture::{Moment, Pacing, Picture};
use super::{Host, LookChoice, Next, Screen, Start, theme};
use crate::assets::{Error, harmless};
use crate::render::Gpu;

/// A device that is lost again this soon would go on being lost.
const LEAST_DEVICE_LIFE: Duration = Duration::from_secs(30);
const QUIT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Q);

pub(super) struct Shell {
    pub host: Host,
    /// Empty once the window should close.
    pub screens: Vec<Box<dyn Screen>>,
    backlog: Backlog,
    picture: Picture,
    painter: Painter,
    title: String,
    /// Why the last frame could not be drawn.
    failure: Option<Error>,
    /// When the device was last opened again.
    recovered: Option<Instant>,
}

/// What a frame asks of the window.
pub(super) struct Requests {
    pub platform: PlatformOutput,
    pub commands: Vec<ViewportCommand>,
}

impl Shell {
    pub fn new(gpu: Gpu, context: Context, pacing: Pacing, screens: Vec<Box<dyn Screen>>) -> Self {
        theme::apply(&context);
        let mut shell = Self {
            host: Host::new(gpu, context),
            screens,
            backlog: Backlog::default(),
            picture: Picture::new(pacing),
            painter: Painter::default(),
            title: String::new(),
            failure: None,
            recovered: None,
        };
        shell.enter_top();
        shell
    }

    /// Moves the screens from a device that is lost to the one that `reopen` gives.
    pub fn recover<T>(
        self,
        loss: Error,
        now: Instant,
        reopen: impl FnOnce() -> Result<(T, Gpu), Error>,
    ) -> Result<(T, Self), Error> {
        let Self { host, screens, picture, mut painter, recovered, .. } = self;
        let (context, pacing) = (host.context.clone(), picture.pacing);
        // Direct3D hands the lost device out again while anything still holds it.
        drop((host, picture));
        painter.forget_device();
        let reopened = match recovered {
            Some(then) if now - then < LEAST_DEVICE_LIFE => {
                Err(Error::new("this is the second time in a row"))
            }
            _ => reopen(),
        };
        match reopened {
            Ok((rest, gpu)) => {
                let mut shell = Self::new(gpu, context, pacing, screens);
                shell.host.notices.record("The graphics driver stopped, and was restarted.".into());
                Ok((rest, Self { painter, recovered: Some(now), ..shell }))
            }
            Err(why) => {
                let error = Error::new(format!("{loss}\nThe window must close: {why}"));
                Err(Self::give_up(screens, error))
            }
        }
    }

    /// Has the screens keep a copy of their work, and gives the program's last words.
    pub fn give_up(mut screens: Vec<Box<dyn Screen>>, error: Error) -> Error {
        match screens.iter_mut().all(|screen| screen.may_close()) {
            true => error,
            false => Error::new(format!("{error}\nEdit the level again to restore unsaved work.")),
        }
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

    /// The same, but after the clicks and keys that came first, of which `unread` are the last.
    pub fn close_after(&mut self, unread: Vec<Event>) {
        self.backlog.add(unread);
        if !self.backlog.has_work() {
            return self.close();
        }
        let KeyboardShortcut { modifiers, logical_key: key } = QUIT;
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.backlog.add([true, false].map(event));
    }

    pub fn frame(&mut self, mut input: RawInput, target: &wgpu::Texture) -> Requests {
        self.host.size = [target.width(), target.height()];
        let context = self.host.context.clone();
        self.backlog.add(input.events);
        input.events = self.backlog.next_frame();
        let has_input = !input.events.is_empty();
        let output = context.run_ui(input, |ui| self.update(ui));

        let now = Moment {
            time: context.input(|input| input.time),
            has_input,
            is_moving: self.screens.last().is_some_and(|screen| screen.is_moving()),
            is_followed: output.viewport_output.values().any(|it| it.repaint_delay.is_zero()),
        };
        let scene = self.screens.last_mut().and_then(|screen| screen.scene());
        let drawn = scene.map(|scene| self.picture.draw(&mut self.host, &scene, now, target));
        let widgets = Widgets {
            shapes: context.tessellate(output.shapes, output.pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point: output.pixels_per_point,
        };
        let painted = self.painter.paint(&self.host.gpu, widgets, target, drawn == Some(Ok(())));
        self.report(drawn.and_then(Result::err).or(painted.err()));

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
        if !self.backlog.is_empty() {
            ui.ctx().request_repaint();
        }
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::F11)) {
            toggle_full_screen(ui.ctx());
        }
        if ui.input_mut(|input| input.consume_shortcut(&QUIT)) {
            self.close();
        }
        if let Some(file) = ui.input_mut(|input| input.raw.dropped_files.drain(..).next()) {
            self.open_dropped(file.path());
        }
        let Some((screen, covered)) = self.screens.split_last_mut() else { return };
        covered.iter_mut().for_each(|screen| screen.update_covered(ui.ctx()));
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
        match super::playing(path, &Start::default(), LookChoice::default()) {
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
        self.picture.forget_times();
        self.host.context.request_repaint();
    }

    /// Tells of a failure once. What follows from a lost device is not worth telling.
    fn report(&mut self, failure: Option<Error>) {
        if self.host.renderer.stopped_loop.is_some() {
            // The screen tells of it, and goes back to a look that works.
            self.host.context.request_repaint();
        } else if let Some(error) = &failure
            && failure != self.failure
            && self.host.gpu.loss().is_none()
        {
            self.host.notices.error(error);
            self.host.context.request_repaint();
        }
        self.failure = failure;
    }
}

pub(super) fn toggle_full_screen(context: &Context) {
    let is_full = context.input(|input| input.viewport().fullscreen == Some(true));
    context.send_viewport_cmd(ViewportCommand::Fullscreen(!is_full));
}
