//! The level editor.
//!
//! `text` changes TOML in place, and `document` builds edits, history and saving on that. A `State`
//! adds the user's place in the document. The `plan` and the `panels` show it and change it.

mod commands;
mod dispatch;
mod document;
mod eye;
mod panels;
mod plan;
mod saving;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod tools;

use std::path::{Path, PathBuf};

use super::{Host, Next, Screen};
use crate::assets::{Error, Location};
use crate::render::Look;
use crate::scene::Scene;
use crate::world::Pose;
use commands::{Command, Focus};
use document::{Document, Fresh, Snapshot};
use egui::{CentralPanel, Event, Panel, Ui};
use panels::{Typing, bars, live_view::LiveView, source::SourceView};
use plan::Plan;
use saving::Saver;
use state::State;

const BLANK: &str = include_str!("blank.toml");

pub(crate) struct Editor {
    state: State,
    plan: Plan,
    saver: Saver,
    live_view: LiveView,
    /// Set while the text is shown in place of the live view and the properties.
    source: Option<SourceView>,
    typing: Option<Typing>,
    shows_help: bool,
    /// Whether a widget or a menu had the keyboard when the last frame ended. Esc takes it away
    /// before a frame begins, and must then do no more.
    was_busy: bool,
    /// The level that the plan last showed.
    shown: std::rc::Rc<Snapshot>,
    /// The plan is drawn with the default look, whichever the level has.
    look: Look,
}

impl Editor {
    /// Opens a level's file, a new one if its name ends in `.toml`, or a copy of a built-in level.
    pub fn open(name_or_path: &Path) -> Result<Self, Error> {
        let (path, fresh) = find(name_or_path)?;
        Self::new(Document::open(&path, fresh, document::spare_folder())?)
    }

    fn new(document: Document) -> Result<Self, Error> {
        let mut state = State::new(document);
        if state.now().findings.is_empty() && state.now().world().gates.is_empty() {
            state.say("Start with a Portal along a wall. F1 shows the four steps to a first link.");
        }
        Ok(Self {
            saver: Saver::new(&state),
            shown: state.now(),
            state,
            plan: Plan::default(),
            live_view: LiveView::default(),
            source: None,
            typing: None,
            shows_help: false,
            was_busy: false,
            look: Look::load("default")?,
        })
    }

    fn take_keys(&mut self, ui: &Ui) -> Vec<Command> {
        let focus = match (&self.typing, self.was_busy) {
            (Some(_), _) => Focus::Field,
            (None, true) => Focus::Widget,
            (None, false) => Focus::Plan,
        };
        ui.input_mut(|input| commands::take(input, focus))
    }

    fn show_panels(&mut self, ui: &mut Ui, host: &mut Host) -> Vec<Command> {
        let mut asked = Vec::new();
        // A list that goes on out of sight should say so.
        ui.spacing_mut().scroll = egui::style::ScrollStyle::thin();
        let fixed = |panel: Panel| panel.resizable(false).frame(panels::frame());
        let Self { state, plan, typing, .. } = self;
        fixed(Panel::top("commands"))
            .show(ui, |ui| bars::top(ui, state, self.source.is_some(), &mut asked));
        fixed(Panel::bottom("advice")).exact_size(34.0).show(ui, |ui| {
            bars::bottom(ui, plan.hint(state), plan.aim(state));
        });
        fixed(Panel::left("sidebar"))
            .exact_size(210.0)
            .show(ui, |ui| panels::sidebar::show(ui, state, &mut asked));

        let width = if self.source.is_some() { 500.0 } else { 300.0 };
        let side = Panel::right("side").resizable(false).exact_size(width);
        side.frame(panels::frame().inner_margin(0)).show(ui, |ui| {
            let height = (ui.available_height() / 6.0).max(60.0);
            let problems = fixed(Panel::bottom("problems"));
            if problems.show(ui, |ui| panels::problems::show(ui, state, height)).inner {
                self.source.get_or_insert_default();
            }
            CentralPanel::default().frame(panels::frame()).show(ui, |ui| match &mut self.source {
                Some(source) => source.show(ui, state),
                None => {
                    let shown = plan.shown(state);
                    self.live_view.show(ui, host, &shown, eye::pose(&shown, state, plan.pointer()));
                    ui.add_space(6.0);
                    panels::properties::show(ui, state, typing, &mut asked);
                }
            });
        });
        asked
    }

    /// Stops at the first command that leaves the editor.
    fn dispatch_all(&mut self, commands: Vec<Command>, ui: &Ui) -> Option<Next> {
        let mut outcomes = commands.into_iter().map(|command| self.dispatch(command, ui.ctx()));
        outcomes.find(|next| !matches!(next, Next::Stay))
    }
}

impl Screen for Editor {
    fn title(&self) -> String {
        let mark = if self.state.document.is_unsaved() { "*" } else { "" };
        format!("{mark}{} - unflat editor", Location::disk(self.state.document.path()).name())
    }

    fn enter(&mut self, host: &mut Host) {
        host.notices.clear();
        if let Err(error) = host.renderer.set_look(&self.look) {
            host.notices.error(&error);
        }
        self.saver.watch(&host.context, &self.state);
    }

    fn update(&mut self, ui: &mut Ui, host: &mut Host) -> Next {
        let context = ui.ctx().clone();
        let is_press = |event: &Event| {
            matches!(
                event,
                Event::PointerButton { pressed: true, .. } | Event::Key { pressed: true, .. }
            )
        };
        if ui.input(|input| input.events.iter().any(is_press)) {
            self.state.news = None;
        }
        if ui.input(|input| {
            input.pointer.any_pressed() || !(input.pointer.any_down() || self.was_busy)
        }) {
            self.state.document.end_gesture();
        }
        Typing::settle(&mut self.typing, &context, &mut self.state);
        if self.typing.is_none() {
            self.saver.check_disk(&mut self.state);
        }

        let (showed_help, is_free) = (self.shows_help, !self.saver.is_asking() && !self.shows_help);
        let takes_input = is_free && !context.any_popup_open();
        let keys = if is_free { self.take_keys(ui) } else { Vec::new() };
        let by_key = self.dispatch_all(keys, ui);
        let clicked = self.show_panels(ui, host);
        let next = by_key.or_else(|| self.dispatch_all(clicked, ui));
        CentralPanel::no_frame().show(ui, |ui| self.plan.show(ui, &mut self.state, takes_input));
        if showed_help {
            self.shows_help = !self.saver.is_asking() && panels::help::show(&context);
        }
        self.saver.ask(&context, &mut self.state);
        if self.saver.is_done() {
            return Next::Back;
        }

        self.saver.keep_safe(&mut self.state);
        self.shown = self.plan.shown(&self.state);
        self.was_busy = context.memory(|it| it.focused().is_some()) || context.any_popup_open();
        // The panels were laid out before the plan took its input.
        if ui.input(|input| !input.events.is_empty()) {
            context.request_repaint();
        }
        next.unwrap_or(Next::Stay)
    }

    fn scene(&mut self) -> Option<Scene<'_>> {
        let (room, camera) = (self.state.room, self.plan.camera);
        (room < self.shown.world().rooms.len()).then(|| Scene {
            eye: Pose { at: camera.centre, ..self.shown.world().origin(room) },
            view: camera.view(),
            show_player: false,
            plan: true,
            ..self.shown.game.scene()
        })
    }

    fn may_close(&mut self) -> bool {
        Typing::commit(&mut self.typing, &mut self.state);
        self.saver.may_close(&mut self.state)
    }
}

fn blank() -> Fresh {
    Fresh { text: BLANK.to_owned(), folder: None }
}

/// The file to edit, and the text to begin with if it is not there.
fn find(name_or_path: &Path) -> Result<(PathBuf, Fresh), Error> {
    let names_a_file = name_or_path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let folder = Location::disk(name_or_path).parent();
    if names_a_file && !name_or_path.exists() {
        return match folder.is_dir() {
            true => Ok((name_or_path.to_owned(), blank())),
            false => Err(Error::new(format!("there is no folder {folder} to make the level in"))),
        };
    }
    Ok(match Location::level(name_or_path)? {
        Location::Disk(path) => (path, blank()),
        built_in => {
            let fresh = Fresh { text: built_in.source()?.text, folder: Some(built_in.parent()) };
            (built_in.name().into(), fresh)
        }
    })
}
