//! Runs the screens, and draws their frames into any texture.

use std::path::Path;
use std::sync::Arc;

use egui::{Context, Event, IconData, Key, KeyboardShortcut, Modifiers};
use egui::{PlatformOutput, RawInput, Ui, ViewportCommand};
use web_time::{Duration, Instant};

use super::backlog::Backlog;
use super::painter::{Painter, Widgets};
use super::picture::{Moment, Pacing, Picture};
use super::saves::Saves;
use super::screen::{is_full_screen, toggle_full_screen};
use super::speaker::Speaker;
use super::{Host, LookChoice, Next, Screen, Start, theme};
use crate::assets::{Error, Image, harmless};
use crate::render::Gpu;

/// A device that is lost again this soon would go on being lost.
const LEAST_DEVICE_LIFE: Duration = Duration::from_secs(30);
const QUIT: KeyboardShortcut = KeyboardShortcut::new(Modifiers::COMMAND, Key::Q);

pub(super) struct Shell {
    pub host: Host,
    /// Empty once the window should close.
    pub screens: Vec<Box<dyn Screen>>,
    pub speaker: Speaker,
    backlog: Backlog,
    picture: Picture,
    painter: Painter,
    title: String,
    icon: Option<Arc<Image>>,
    was_full_screen: bool,
    /// A window that was opened for a game is that game's alone.
    takes_drops: bool,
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
    pub fn new(
        gpu: Gpu,
        context: Context,
        pacing: Pacing,
        saves: Saves,
        screens: Vec<Box<dyn Screen>>,
    ) -> Self {
        theme::apply(&context);
        let mut shell = Self {
            host: Host::new(gpu, context),
            takes_drops: screens.first().is_none_or(|screen| screen.game_file().is_none()),
            screens,
            speaker: Speaker::default(),
            backlog: Backlog::default(),
            picture: Picture::new(pacing),
            painter: Painter::default(),
            title: String::new(),
            icon: None,
            was_full_screen: false,
            failure: None,
            recovered: None,
        };
        shell.host.saves = saves;
        shell.host.volume = shell.host.saves.now().volume;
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
        let Self {
            mut host, screens, speaker, picture, mut painter, recovered, takes_drops, ..
        } = self;
        let (context, pacing) = (host.context.clone(), picture.pacing);
        let saves = std::mem::take(&mut host.saves);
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
                let mut shell = Self::new(gpu, context, pacing, saves, screens);
                shell.host.notices.record("The graphics driver stopped, and was restarted.".into());
                Ok((rest, Self { speaker, painter, takes_drops, recovered: Some(now), ..shell }))
            }
            Err(why) => {
                let error = Error::new(format!("{loss}\nThe window must close: {why}"));
                Err(Self::give_up(screens, error))
            }
        }
    }

    /// The same in a browser, which takes a device away whenever it likes, and gives no more to a
    /// page that is at fault.
    #[cfg(page)]
    pub fn move_to(&mut self, gpu: Gpu) {
        let fresh = Host::new(gpu, self.host.context.clone());
        let old = std::mem::replace(&mut self.host, fresh);
        (self.host.saves, self.host.volume) = (old.saves, old.volume);
        self.picture = Picture::new(self.picture.pacing);
        self.painter.forget_device();
        self.enter_top();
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
        self.host.saves.now().volume = self.host.volume;
        self.host.saves.keep_all(&mut self.host.notices);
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
        let game = self.screens.iter().find_map(|screen| screen.game_file()).map(|it| &it.game);
        let icon = game.and_then(|game| game.icon.as_ref());
        if icon.map(Arc::as_ptr) != self.icon.as_ref().map(Arc::as_ptr) {
            commands.push(ViewportCommand::Icon(icon.map(|it| {
                Arc::new(IconData {
                    rgba: it.rgba().into(),
                    width: it.width(),
                    height: it.height(),
                })
            })));
            self.icon = icon.cloned();
        }
        let of_screen = || self.screens.last().map(|screen| screen.title());
        let title = game.map(|game| game.name.clone()).or_else(of_screen).unwrap_or_default();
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
        if cfg!(desktop) && ui.input_mut(|input| input.consume_shortcut(&QUIT)) {
            self.close();
        }
        let dropped = ui.input_mut(|input| input.raw.dropped_files.drain(..).next());
        if let Some(file) = dropped.filter(|_| self.takes_drops) {
            self.open_dropped(file.path());
        }
        let Some((screen, covered)) = self.screens.split_last_mut() else { return };
        covered.iter_mut().for_each(|screen| screen.update_covered(ui.ctx()));
        let next = screen.update(ui, &mut self.host);
        self.save_changes(ui);
        match next {
            Next::Stay => self.follow_game(),
            Next::Open(screen) => {
                self.screens.push(screen);
                self.enter_top();
            }
            Next::Back => {
                self.screens.pop();
                if self.screens.is_empty() {
                    self.close();
                }
                self.enter_top();
            }
        }
        if self.takes_drops && ui.input(|input| !input.raw.hovered_files.is_empty()) {
            theme::card(ui.ctx(), "drop", egui::Align2::CENTER_CENTER, |ui| {
                ui.heading("Drop a level or a game's folder to play it");
            });
        }
        let audible = self.screens.last_mut().map(|screen| screen.audible());
        self.speaker.follow(audible.unwrap_or_default(), &mut self.host);
        self.host.notices.show(ui.ctx());
    }

    /// In place of those that are there, which are not asked.
    pub fn show(&mut self, screens: Vec<Box<dyn Screen>>) {
        self.screens = screens;
        self.enter_top();
    }

    fn open_dropped(&mut self, path: &Path) {
        match super::playing(path, &Start::default(), LookChoice::default()) {
            Ok(screens) if self.all_may_close() => self.show(screens),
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

    fn save_changes(&mut self, ui: &Ui) {
        let (save, is_full) = (self.host.saves.now(), is_full_screen(ui.ctx()));
        // A slider is saved once it is let go.
        if !ui.input(|input| input.pointer.any_down()) {
            save.volume = self.host.volume;
        }
        let has_game = self.screens.iter().any(|screen| screen.game_file().is_some());
        if std::mem::replace(&mut self.was_full_screen, is_full) != is_full && has_game {
            save.is_full_screen = is_full;
        }
        self.host.saves.keep(&mut self.host.notices);
    }

    /// Takes on the colour and the save of the game that is open, or else the program's own.
    fn follow_game(&mut self) {
        let game = self.screens.iter().find_map(|screen| screen.game_file()).map(|it| &it.game);
        let Host { context, saves, notices, volume, .. } = &mut self.host;
        theme::set_accent(context, game.map(|game| game.color));
        if !self.screens.is_empty() && saves.open(game.map(|game| &*game.id), notices) {
            *volume = saves.now().volume;
            if saves.now().is_full_screen {
                context.send_viewport_cmd(ViewportCommand::Fullscreen(true));
            }
        }
    }

    fn enter_top(&mut self) {
        self.follow_game();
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
