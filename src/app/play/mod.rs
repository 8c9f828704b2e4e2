//! The screen on which a level is walked through.

mod attempt;
mod auto_walk;
mod beam_card;
mod buttons;
mod captures;
mod clock;
mod commands;
mod controls;
mod double_click;
#[cfg(page)]
mod for_page;
mod help;
mod hud;
mod in_game;
mod keymap;
mod live;
mod look;
mod loudness;
mod map_view;
mod origin;
mod pace;
mod panel;
#[cfg(test)]
mod tests;
mod ticking;
mod tools;
mod walking;

use std::{rc::Rc, sync::Arc};

use attempt::Attempt;
use clock::Clock;
use controls::{Controls, Intent};
use egui::{Pos2, Response, Sense, Ui};
use glam::DVec2;
use keymap::Keymap;
use live::Renewed;
use origin::Origin;
use pace::Pace;
use tools::Tools;
pub(super) use {live::LiveLevel, loudness::take_volume_keys, origin::Role};

use super::game_watch::GameWatch;
use super::{Host, LookChoice, Next, Rules, Screen, Start, catalog::Catalog, terminal, wheel_zoom};
use crate::app::screen::Audible;
use crate::assets::{Error, Location, one_of, quoted};
use crate::game::BodyId;
use crate::level::{GameFile, Tool};
use crate::scene::{Drawable, Scene};
use crate::world::{Pose, World};

/// The picture's height may be this many times the level's, or that much less.
const MOST_ZOOM: f64 = 16.0;
/// The seconds from reaching a goal until the next level opens.
const GOAL_PAUSE: f64 = 1.25;
/// The seconds for which a player who has stopped is taken to be still at play, and not to watch.
const AT_PLAY: f64 = 2.0;

pub(super) struct Play {
    origin: Origin,
    level: LiveLevel,
    rules: Option<Box<dyn Rules>>,
    start: Start,
    /// The look that was asked for, and the built-in one that the look key has put in its place.
    own_look: LookChoice,
    other_look: Option<&'static str>,
    keymap: Keymap,
    /// Of the game file that gives an author's level its buttons.
    game_watch: Option<GameWatch>,
    /// What a game's screen is yet to act on.
    onward: Option<Onward>,
    controls: Controls,
    /// Whether a field had the keys as the last frame ended. Esc takes that away before it is read.
    is_typing: bool,
    attempt: Attempt,
    clock: Clock,
    tools: Tools,
    /// The picture's height over the level's own.
    zoom: f64,
    /// What that is multiplied by on an upright phone, so that the level's view fits across it.
    tallness: f64,
    /// In view units from the middle.
    pointer: DVec2,
    shown: Shown,
    drawn_by_rules: Vec<Drawable>,
    drawables: Vec<Drawable>,
}

/// How a level of a game is left for another.
pub(super) enum Onward {
    /// By its goal, which may name the next.
    Won(Option<Location>),
    /// By a script's `leave`, for a level or else for the title screen.
    Left(Option<Location>),
    /// By so many places in the order.
    Skip(isize),
}

#[derive(Default)]
struct Shown {
    help: bool,
    panel: bool,
    portals: bool,
    statistics: bool,
}

impl Play {
    pub fn open(
        catalog: Rc<Catalog>,
        file: Location,
        start: &Start,
        look: LookChoice,
    ) -> Result<Self, Error> {
        catalog.make_current(&file);
        let level = LiveLevel::open(file, start, look.clone())?;
        Ok(Self::new(Origin::Menu(catalog), level, start.clone(), look).begun())
    }

    /// A world that is being edited, played from a pose. Leaving it leads back to the editor.
    pub fn playtest(world: Arc<World>, pose: Pose, file: Location) -> Result<Self, Error> {
        let start = Start::at(&world, pose);
        let level = LiveLevel::of(pose, world, file, LookChoice::default())?;
        Ok(Self::new(Origin::Editor, level, start, LookChoice::default()).begun())
    }

    pub fn with_rules(
        level: LiveLevel,
        is_from_file: bool,
        rules: Box<dyn Rules>,
    ) -> Result<Self, Error> {
        let origin = Origin::Program { is_from_file };
        let plain = Self::new(origin, level, Start::default(), LookChoice::default());
        let names = || plain.keymap.buttons.iter().map(|button| &*button.name);
        if let Some(unknown) = rules.buttons().iter().find(|it| !names().any(|name| name == **it)) {
            let (unknown, names) = (quoted(unknown), one_of(names()));
            let error = Error::new(format!("there is no button named {unknown}; try {names}"));
            // A faulty game file gives no buttons.
            return Err(plain.game_watch.and_then(|watch| watch.fault).unwrap_or(error));
        }
        Ok(Self { rules: Some(rules), ..plain }.begun())
    }

    fn new(origin: Origin, level: LiveLevel, start: Start, look: LookChoice) -> Self {
        let mut play = Self {
            origin,
            rules: None,
            attempt: Attempt::default(),
            tools: Tools::new(&level.game),
            level,
            start,
            own_look: look,
            other_look: None,
            keymap: Keymap::of_author(None),
            game_watch: None,
            onward: None,
            controls: Controls::default(),
            is_typing: false,
            clock: Clock::default(),
            zoom: 1.0,
            tallness: 1.0,
            pointer: DVec2::ZERO,
            shown: Shown::default(),
            drawn_by_rules: Vec::new(),
            drawables: Vec::new(),
        };
        play.find_game_file();
        play
    }

    fn begun(mut self) -> Self {
        self.begin_attempt();
        self.attempt.is_first = true;
        self
    }

    /// A level that is played by itself has the buttons of the game that it belongs to.
    fn find_game_file(&mut self) {
        if self.origin.looks_for_game_file() {
            self.game_watch = GameFile::place_over(&self.level.file).map(GameWatch::new);
            let read = self.game_watch.as_mut().map(GameWatch::read).transpose();
            let game = read.inspect_err(|error| terminal::tell(&error.report()));
            self.keymap = Keymap::of_author(game.unwrap_or_default().as_ref());
        }
    }

    fn change_keymap(&mut self, keymap: Keymap) {
        self.release_buttons();
        self.keymap = keymap;
    }

    fn release_buttons(&mut self) {
        self.controls.down.clear();
        self.attempt.buttons.release_all(&self.keymap.buttons, &self.level.game);
    }

    fn begin_frame(&mut self, now: f64, host: &mut Host) {
        self.level.look.follow_renderer(host);
        if cfg!(page) {
            self.tallness = (f64::from(host.size[1]) / f64::from(host.size[0])).max(1.0);
        }
        self.attempt.time = now - *self.attempt.begun.get_or_insert(now);
        self.clock.advance(now);
        self.wake();
        self.take_up_edits(host);
    }

    /// Asks for the next frame, unless it would be the same.
    fn end_frame(&mut self, host: &mut Host) {
        let (view, time, pointer) = (self.view(), self.clock.time, self.pointer);
        self.level.look.foresee(&Scene { view, time, pointer, ..self.level.game.scene() }, host);
        let shows_clock = self.level.look.is_animated() || self.shown.panel;
        if !self.may_sleep() || (shows_clock && !self.clock.is_paused) {
            host.context.request_repaint();
        }
    }

    /// For a new game, with nothing kept of the last.
    fn begin_attempt(&mut self) {
        let game = &self.level.game;
        // A script may already have moved the player.
        self.attempt = Attempt::new(game, game.bodies[BodyId::PLAYER].start);
        self.clock.time = 0.0;
        self.begin_run();
        self.tools.start_over(&self.level.game);
    }

    fn take_up_edits(&mut self, host: &mut Host) {
        if let Some(game) = self.game_watch.as_mut().and_then(|watch| watch.refresh(host)) {
            self.change_keymap(Keymap::of_author(Some(&game)));
        }
        match self.level.refresh(host) {
            None => {}
            Some(Renewed::Scripts) => {
                (self.attempt.logs_mid_game, self.attempt.script_fault) = (true, None);
            }
            Some(Renewed::World) => {
                let (old, game) = (&self.attempt, &self.level.game);
                let has_progress =
                    game.keeps_time() || (game.has_progress() && !old.log.is_empty());
                self.attempt = Attempt {
                    begun: old.begun,
                    time: old.time,
                    logs_mid_game: old.logs_mid_game || has_progress,
                    ..Attempt::new(game, game.pose())
                };
                self.begin_run();
                self.tools.forget_world();
            }
        }
    }

    /// Reads the keys and the mouse, and has the game's buttons wait for a tick.
    fn read_input(&mut self, ui: &Ui, picture: &Response) -> Intent {
        let (mut controls, is_pointing) =
            (std::mem::take(&mut self.controls), picture.contains_pointer());
        let takes = |button: &_, switch, command| self.takes(button, switch, command, is_pointing);
        let mut intent = ui.input(|input| controls.read(input, &self.keymap, takes));
        self.controls = controls;
        if self.is_typing && picture.is_pointer_button_down_on() {
            ui.memory_mut(|memory| memory.stop_text_input());
        } else if self.is_typing {
            (self.controls, intent) = Default::default();
        }
        if self.is_paused() {
            self.release_buttons();
        } else {
            let changes = intent
                .buttons
                .iter()
                .cloned()
                .chain(self.controls.down.iter().map(|it| (it.clone(), true)));
            changes.for_each(|it| self.attempt.buttons.add(it, &self.level.game));
        }
        intent
    }

    fn view(&self) -> f64 {
        (self.level.game.world().style.view * self.zoom * self.tallness).clamp(1e-6, 1e6)
    }

    fn zoom_by(&mut self, factor: f64) {
        self.zoom = (self.zoom / factor).clamp(1.0 / MOST_ZOOM, MOST_ZOOM);
    }

    fn follow_pointer(&mut self, ui: &Ui, picture: &Response) {
        if picture.contains_pointer() && self.keymap.has(Tool::Zoom) {
            self.zoom_by(wheel_zoom(ui));
        }
        if let Some(position) = ui.input(|input| input.pointer.latest_pos()) {
            self.pointer = self.in_view(position, picture);
        }
    }

    fn in_view(&self, position: Pos2, picture: &Response) -> DVec2 {
        let offset = (position - picture.rect.center()) / picture.rect.height().max(1.0);
        DVec2::new(offset.x.into(), (-offset.y).into()) * self.view()
    }

    /// Opens the level that a goal leads to, once the player has had time to see it reached.
    fn lead_on(&mut self, host: &mut Host) {
        let (run, is_game) = (&mut self.attempt.run, self.origin.is_game());
        let Some(win) = run.won.as_ref().filter(|_| !run.led_on) else { return };
        if self.origin.is_editor() || (win.next.is_none() && !is_game) {
            return;
        }
        let left = win.time + GOAL_PAUSE - self.attempt.time;
        if left > 0.0 {
            return host.context.request_repaint_after_secs(left as f32);
        }
        run.led_on = true;
        match win.next.clone() {
            Some(next) if !is_game => self.go_to(next, host),
            next => self.onward = Some(Onward::Won(next)),
        }
    }

    /// Goes where a script's `leave` leads, in the next frame, so that what it played is heard.
    fn leave(&mut self, host: &mut Host) -> Next {
        let (leaving, now) = (&mut self.attempt.run.leaving, self.attempt.time);
        if leaving.is_some() {
            host.context.request_repaint();
        }
        match leaving.take_if(|(time, _)| *time < now).map(|(_, next)| next) {
            None => {}
            Some(next) if self.origin.is_game() => self.onward = Some(Onward::Left(next)),
            Some(_) if self.origin.is_editor() => {
                host.notices.say("A script leaves the level here")
            }
            Some(Some(next)) => self.go_to(next, host),
            Some(None) => return Next::Back,
        }
        Next::Stay
    }

    fn warn_of_horizon(&mut self, host: &mut Host) {
        let horizon = host.renderer.last_stats().horizon;
        if let Some(distance) =
            horizon.filter(|_| !self.attempt.warned_of_horizon && self.attempt.time > 0.0)
        {
            self.attempt.warned_of_horizon = true;
            terminal::warn_of_horizon(distance);
            let help = if self.keymap.has(Tool::Zoom) { " Zoom in to see it whole." } else { "" };
            host.notices
                .say(format!("There is too much to draw, so the picture ends early.{help}"));
        }
    }
}

impl Screen for Play {
    fn title(&self) -> String {
        format!("{} - unflat", self.level.title())
    }

    fn enter(&mut self, host: &mut Host) {
        // Keys that were let go on another screen were never reported to this one.
        self.controls = Controls::default();
        self.release_buttons();
        // No time has passed in the game meanwhile.
        (self.attempt.pace, self.attempt.slept_until) = (Pace::default(), None);
        self.level.enter(host);
    }

    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        self.begin_frame(ui.input(|input| input.time), host);
        let picture = ui.interact(
            ui.ctx().viewport_rect(),
            egui::Id::unique("picture"),
            Sense::CLICK | Sense::DRAG,
        );
        let mut intent = self.read_input(ui, &picture);
        self.follow_pointer(ui, &picture);
        self.walk(ui, &intent, &picture, host);
        for &position in intent.corners.iter().filter(|_| picture.contains_pointer()) {
            let at = self.in_view(position, &picture);
            self.tools.put_corner(&self.level.game, at, host);
        }
        if self.shown.help {
            let chosen = self.show_help(ui.ctx());
            // On a phone it would hide what the command does.
            self.shown.help = !(chosen.is_some() && super::theme::has_pad(ui.ctx()));
            intent.commands.extend(chosen);
        }
        for command in intent.commands {
            if let next @ (Next::Back | Next::Open(_)) = self.dispatch(command, host) {
                return next;
            }
        }
        self.note_end();
        self.lead_on(host);
        if let Next::Back = self.leave(host) {
            return Next::Back;
        }
        self.warn_of_horizon(host);
        self.let_rules_draw();
        let (view, time, pointer) = (self.view(), self.clock.time, self.pointer);
        let between_steps = self.level.game.scene_at(self.attempt.pace.share());
        self.tools.update(&Scene { view, pointer, ..between_steps }, &picture);
        let scene = Scene { view, time, pointer, ..self.level.game.scene() };
        // Each panel keeps clear of those before it, and the whole map takes what is left.
        self.tools.show(&self.level.game, &scene, host);
        if self.shown.panel {
            self.show_panel(host);
        }
        self.show_hud(host);
        let scene = Scene { view, time, pointer, ..self.level.game.scene() };
        if self.tools.map.is_whole() {
            self.tools.show_map(&scene, host);
        }
        self.is_typing = ui.ctx().text_edit_focused();
        self.end_frame(host);
        Next::Stay
    }

    fn audible(&mut self) -> Audible<'_> {
        Audible {
            music: self.level.game.music.clone(),
            game: Some(&mut self.level.game),
            is_paused: false,
        }
    }

    #[cfg(page)]
    fn subject(&self) -> Option<super::subject::Subject> {
        Some(self.as_subject())
    }

    fn is_moving(&self) -> bool {
        let Attempt { pace, time, last_active, .. } = &self.attempt;
        !pace.is_resting() && last_active.is_some_and(|last| time - last < AT_PLAY)
    }

    fn scene(&mut self) -> Option<Scene<'_>> {
        let view = self.view();
        let scene = Scene {
            view,
            time: self.clock.time,
            pointer: self.pointer,
            highlight_portals: self.shown.portals,
            show_player: self.origin.shows_player(),
            ..self.level.game.scene_at(self.attempt.pace.share())
        };
        self.drawables.clone_from(&self.drawn_by_rules);
        self.tools.lesson.add_marks(&scene, &mut self.drawables);
        self.drawables.extend_from_slice(scene.drawables);
        Some(Scene { drawables: &self.drawables, ..scene })
    }
}
