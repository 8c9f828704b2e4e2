//! The screen on which a level is walked through.

mod attempt;
mod auto_walk;
mod beam_card;
mod buttons;
mod clock;
mod commands;
mod controls;
mod double_click;
mod help;
mod hud;
mod live;
mod look;
mod map_view;
mod origin;
mod pace;
mod panel;
mod saves;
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
use live::Renewed;
use origin::Origin;
use pace::Pace;
use tools::Tools;
pub(super) use {buttons::names as button_names, live::LiveLevel};

use super::{Host, LookChoice, Next, Rules, Screen, Start, catalog::Catalog, terminal, wheel_zoom};
use crate::assets::{Error, Location};
use crate::game::BodyId;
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
    controls: Controls,
    /// Whether a field had the keys as the last frame ended. Esc takes that away before it is read.
    is_typing: bool,
    attempt: Attempt,
    clock: Clock,
    tools: Tools,
    /// The picture's height over the level's own.
    zoom: f64,
    /// In view units from the middle.
    pointer: DVec2,
    shown: Shown,
    drawn_by_rules: Vec<Drawable>,
    drawables: Vec<Drawable>,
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
        let room = Some(world.room_name(pose.room()).to_owned());
        let start = Start { room, at: Some(pose.at()), frame: Some(pose.frame()) };
        let level = LiveLevel::of(pose, world, file, LookChoice::default())?;
        Ok(Self::new(Origin::Editor, level, start, LookChoice::default()).begun())
    }

    pub fn with_rules(level: LiveLevel, rules: Box<dyn Rules>) -> Self {
        let plain = Self::new(Origin::Program, level, Start::default(), LookChoice::default());
        Self { rules: Some(rules), ..plain }.begun()
    }

    fn new(origin: Origin, level: LiveLevel, start: Start, look: LookChoice) -> Self {
        Self {
            origin,
            rules: None,
            attempt: Attempt::default(),
            tools: Tools::new(&level.game),
            level,
            start,
            own_look: look,
            other_look: None,
            controls: Controls::default(),
            is_typing: false,
            clock: Clock::default(),
            zoom: 1.0,
            pointer: DVec2::ZERO,
            shown: Shown::default(),
            drawn_by_rules: Vec::new(),
            drawables: Vec::new(),
        }
    }

    fn begun(mut self) -> Self {
        self.begin_attempt();
        self.attempt.is_first = true;
        self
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

    fn take_up_saves(&mut self, host: &mut Host) {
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
        let takes = |button: &str, command| self.takes(button, command, is_pointing);
        let mut intent = ui.input(|input| controls.read(input, takes));
        self.controls = controls;
        if self.is_typing && picture.is_pointer_button_down_on() {
            ui.memory_mut(|memory| memory.stop_text_input());
        } else if self.is_typing {
            (self.controls, intent) = Default::default();
        }
        if self.is_paused() {
            self.controls.down.clear();
            self.attempt.buttons.release_all(&self.level.game);
        } else {
            let changes = intent
                .buttons
                .iter()
                .copied()
                .chain(self.controls.down.iter().map(|&it| (it, true)));
            changes.for_each(|it| self.attempt.buttons.add(it, &self.level.game));
        }
        intent
    }

    fn view(&self) -> f64 {
        (self.level.game.world().style.view * self.zoom).clamp(1e-6, 1e6)
    }

    fn zoom_by(&mut self, factor: f64) {
        self.zoom = (self.zoom / factor).clamp(1.0 / MOST_ZOOM, MOST_ZOOM);
    }

    fn follow_pointer(&mut self, ui: &Ui, picture: &Response) {
        if picture.contains_pointer() {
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
        let game = &self.level.game;
        if !game.goal_reached() || self.attempt.run.led_on {
            return;
        }
        let won = *self.attempt.run.won.get_or_insert(self.attempt.time);
        let Some(next) = game.next_level().filter(|_| !self.origin.is_editor()) else { return };
        match won + GOAL_PAUSE - self.attempt.time {
            left if left > 0.0 => host.context.request_repaint_after_secs(left as f32),
            _ => {
                self.attempt.run.led_on = true;
                self.go_to(self.level.file.parent().join(next), host);
            }
        }
    }

    fn warn_of_horizon(&mut self, host: &mut Host) {
        let horizon = host.renderer.last_stats().horizon;
        if let Some(distance) =
            horizon.filter(|_| !self.attempt.warned_of_horizon && self.attempt.time > 0.0)
        {
            self.attempt.warned_of_horizon = true;
            terminal::warn_of_horizon(distance);
            host.notices.say(
                "There is too much to draw, so the picture ends early. Zoom in to see it whole.",
            );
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
        self.attempt.buttons.release_all(&self.level.game);
        // No time has passed in the game meanwhile.
        (self.attempt.pace, self.attempt.slept_until) = (Pace::default(), None);
        self.level.enter(host);
    }

    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        self.level.look.follow_renderer(host);
        let now = ui.input(|input| input.time);
        self.attempt.time = now - *self.attempt.begun.get_or_insert(now);
        self.clock.advance(now);
        self.wake();
        self.take_up_saves(host);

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
            let leaving = self.origin.bindings();
            intent.commands.extend(self.with_buttons(|all| help::show(ui.ctx(), leaving, all)));
        }
        for command in intent.commands {
            if let next @ (Next::Back | Next::Open(_)) = self.dispatch(command, host) {
                return next;
            }
        }
        self.lead_on(host);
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
        self.level.look.foresee(&scene, host);
        let shows_clock = self.level.look.is_animated() || self.shown.panel;
        if !self.may_sleep() || (shows_clock && !self.clock.is_paused) {
            ui.ctx().request_repaint();
        }
        Next::Stay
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
            ..self.level.game.scene_at(self.attempt.pace.share())
        };
        self.drawables.clone_from(&self.drawn_by_rules);
        self.tools.lesson.add_marks(&scene, &mut self.drawables);
        self.drawables.extend_from_slice(scene.drawables);
        Some(Scene { drawables: &self.drawables, ..scene })
    }
}
