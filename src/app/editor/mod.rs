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
mod sketch;
mod state;
#[cfg(test)]
mod tests;
mod text;
mod tools;
mod typing;
mod unfinished;
mod watched;

use std::path::{Path, PathBuf};

use super::{Host, Next, Screen};
use crate::assets::{Error, Location};
use crate::level::Target;
use crate::render::Look;
use crate::scene::Scene;
use crate::world::Pose;
use commands::{Command, Focus};
use document::{Document, Fresh, Snapshot};
use egui::{CentralPanel, Event, Key, Panel, Ui};
use panels::{bars, chooser::Chooser, help, live_view::LiveView};
use panels::{source::SourceView, thumbnails::Thumbnails};
use plan::Plan;
use saving::Saver;
use state::{NewsKind, State};
use watched::Watched;

pub(super) const BLANK: &str = include_str!("blank.toml");

pub(crate) struct Editor {
    state: State,
    plan: Plan,
    saver: Saver,
    live_view: LiveView,
    /// Set while the text is shown in place of the live view and the properties.
    source: Option<SourceView>,
    chooser: Option<Chooser>,
    thumbnails: Thumbnails,
    /// The files that the level names, and its folder.
    files: Watched,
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
            saver: Saver::new(&mut state),
            shown: state.now(),
            state,
            plan: Plan::default(),
            live_view: LiveView::default(),
            source: None,
            chooser: None,
            thumbnails: Thumbnails::default(),
            files: Watched::default(),
            shows_help: false,
            was_busy: false,
            look: Look::load("default")?,
        })
    }

    /// Puts all that is on screen into a page's file, as saving would.
    #[cfg(page)]
    pub(super) fn finish(&mut self) -> Result<(), Error> {
        self.plan.end_drag(&mut self.state);
        self.state.finish_typing();
        self.state.finish_sketch();
        self.saver.keep_safe(&mut self.state);
        match self.is_unsaved() {
            true => Err(Error::new("something in the editor is unfinished. End it, or press Esc")),
            false => Ok(()),
        }
    }

    /// Whether anything on screen is not in the file.
    fn is_unsaved(&self) -> bool {
        self.state.is_unsaved() || self.plan.is_changing(&self.state)
    }

    /// Ends the typing if the user has left the field. It comes before all else in a frame, since
    /// the click that leaves the field may change what its address means.
    fn settle_typing(&mut self, context: &egui::Context) {
        let Some(typing) = self.state.typing.as_ref().filter(|it| it.refusal.is_none()) else {
            return;
        };
        if context.input(|input| input.key_pressed(Key::Escape)) {
            self.state.cancel_unfinished();
        } else if typing.is_left(context) {
            self.state.finish_typing();
        }
    }

    /// Takes up what other programs have done to the level's file and to those that it names.
    fn follow_disk(&mut self, context: &egui::Context) {
        self.saver.watch(context, &mut self.state);
        // The chooser holds an address, and a drag holds the level that it began in.
        if self.chooser.is_some() || self.plan.is_changing(&self.state) {
            return;
        }
        self.saver.catch_up(&mut self.state);
        if self.files.take_change(context, &self.state.now().files().places) {
            self.state.document.reload_files();
            self.live_view.forget_look();
            self.thumbnails.mark_stale();
        }
    }

    /// Shows whichever of the questions, the chooser and the help comes first.
    fn show_dialog(&mut self, context: &egui::Context, host: &mut Host) -> Option<Next> {
        if self.saver.is_asking() {
            (self.chooser, self.shows_help) = (None, false);
            self.saver.ask(context, &mut self.state);
        } else if self.chooser.is_some() {
            self.chooser.take_if(|it| !it.show(context, &mut self.state, &mut self.thumbnails));
        } else if let Some(answer) = self.shows_help.then(|| help::show(context)).flatten() {
            self.shows_help = false;
            return (answer == help::Answer::Licenses)
                .then(|| self.dispatch(Command::Licenses, host));
        }
        None
    }

    fn take_keys(&mut self, ui: &Ui) -> Vec<Command> {
        let focus = match (&self.state.typing, self.was_busy || self.state.wanted_field.is_some()) {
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
        let is_unsaved = self.is_unsaved();
        let Self { state, plan, .. } = self;
        fixed(Panel::top("commands"))
            .show(ui, |ui| bars::top(ui, state, is_unsaved, self.source.is_some(), &mut asked));
        fixed(Panel::bottom("advice")).exact_size(34.0).show(ui, |ui| {
            bars::bottom(ui, plan.hint(state), plan.aim(state));
        });
        fixed(Panel::left("sidebar"))
            .exact_size(210.0)
            .show(ui, |ui| panels::sidebar::show(ui, state, &mut asked));

        self.source.take_if(|_| state.wanted_field.is_some());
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
                    panels::properties::show(ui, state, &mut asked);
                }
            });
        });
        fixed(Panel::bottom("palette"))
            .show(ui, |ui| panels::palette::show(ui, state, &mut self.thumbnails, &mut asked));
        // Letting the button go would take the keyboard away again.
        if ui.input(|input| !input.pointer.any_down() && !input.pointer.any_released()) {
            state.wanted_field = None;
        }
        asked
    }

    /// Stops at the first command that leaves the editor.
    fn dispatch_all(&mut self, commands: Vec<Command>, host: &mut Host) -> Option<Next> {
        let mut outcomes = commands.into_iter().map(|command| self.dispatch(command, host));
        outcomes.find(|next| !matches!(next, Next::Stay))
    }
}

impl Screen for Editor {
    fn title(&self) -> String {
        let mark = if self.is_unsaved() { "*" } else { "" };
        format!("{mark}{} - unflat editor", Location::disk(self.state.document.path()).name())
    }

    fn enter(&mut self, host: &mut Host) {
        host.notices.clear();
        if let Err(error) = host.renderer.set_look(&self.look) {
            host.notices.error(&error);
        }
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
        self.settle_typing(&context);
        self.follow_disk(&context);

        let has_dialog = self.saver.is_asking() || self.chooser.is_some() || self.shows_help;
        if has_dialog {
            // The press that has raised a question must not go on to be a click.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        let takes_input = !has_dialog && !context.any_popup_open();
        let keys = if has_dialog { Vec::new() } else { self.take_keys(ui) };
        let by_key = self.dispatch_all(keys, host);
        let clicked = self.show_panels(ui, host);
        let mut next = by_key.or_else(|| self.dispatch_all(clicked, host));
        CentralPanel::no_frame().show(ui, |ui| self.plan.show(ui, &mut self.state, takes_input));
        // One that this frame's key has opened waits, or that key would answer it.
        if has_dialog {
            next = next.or(self.show_dialog(&context, host));
        }
        if self.saver.is_done() {
            return Next::Back;
        }

        self.saver.keep_safe(&mut self.state);
        let is_unsaved = self.is_unsaved();
        self.state.news.take_if(|news| is_unsaved && news.kind == NewsKind::Saved);
        self.shown = self.plan.shown(&self.state);
        self.was_busy = context.memory(|it| it.focused().is_some()) || context.any_popup_open();
        // The panels were laid out before the plan took its input.
        if ui.input(|input| !input.events.is_empty()) {
            context.request_repaint();
        }
        next.unwrap_or(Next::Stay)
    }

    fn update_covered(&mut self, context: &egui::Context) {
        self.saver.watch(context, &mut self.state);
        self.saver.keep_safe(&mut self.state);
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

    #[cfg(page)]
    fn subject(&self) -> Option<super::subject::Subject> {
        use super::subject::Subject;
        let title = self.state.now().world().about.title.clone();
        Some(Subject { title, ..Subject::of(Location::disk(self.state.document.path())) })
    }

    fn may_close(&mut self) -> bool {
        self.plan.end_drag(&mut self.state);
        self.saver.may_close(&mut self.state)
    }
}

fn blank() -> Fresh {
    Fresh { text: BLANK.to_owned(), folder: None }
}

/// A level's text with another look.
#[cfg(page)]
pub(super) fn with_look(level: String, look: &str) -> Result<String, Error> {
    let change = text::Change::Set(text::Address::top("look"), look.into());
    Ok(text::apply(&text::Tree::parse(level), vec![change])?.text)
}

/// The file to edit, and the text to begin with if it is not there.
fn find(name_or_path: &Path) -> Result<(PathBuf, Fresh), Error> {
    let names_a_file = name_or_path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let folder = Location::disk(name_or_path).parent();
    if names_a_file && !Location::disk(name_or_path).exists() {
        return match folder.is_dir() {
            true => Ok((name_or_path.to_owned(), blank())),
            false => Err(Error::new(format!("there is no folder {folder} to make the level in"))),
        };
    }
    let target = Target::find(name_or_path)?;
    if let (Target::Game(file), true) = (&target, names_a_file) {
        return Err(Error::new(format!(
            "{file} is a game file, which is changed in a text editor; name one of its levels"
        )));
    }
    Ok(match target.first_level()? {
        Location::Disk(path) => (path, blank()),
        built_in => {
            let fresh = Fresh { text: built_in.source()?.text, folder: Some(built_in.parent()) };
            (built_in.name().into(), fresh)
        }
    })
}
