//! Saving, and every question that guards unsaved work.

use std::path::PathBuf;
use std::rc::{Rc, Weak};

use egui::{Context, Id, Key, Modal, RichText, TextEdit, Ui};

use super::document::{Disk, NotSaved, Snapshot, Unsaved};
use super::panels::switch;
use super::state::State;
use crate::app::{Watch, terminal, theme};
use crate::assets::{Error, Location};

#[derive(Default)]
pub(super) struct Saver {
    question: Option<Question>,
    /// Whether the editor closes once the work is safe.
    is_leaving: bool,
    /// `None` where the system cannot watch. A save still finds a file that has changed.
    watch: Option<Watch>,
    /// The version of which a copy was last kept.
    kept: Weak<Snapshot>,
}

enum Question {
    Restore(Unsaved),
    Leave,
    Conflict,
    SaveAs { path: String, trouble: Option<Error> },
}

impl Saver {
    pub fn new(state: &State) -> Self {
        Self { question: state.document.left_unsaved().map(Question::Restore), ..Self::default() }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_leaving && !self.is_asking()
    }

    pub fn watch(&mut self, context: &Context, state: &State) {
        let paths = [state.document.path().to_owned()];
        let watch = self.watch.take().or_else(|| Watch::new(context).ok());
        self.watch = watch.and_then(|mut watch| watch.set(&paths).ok().map(|()| watch));
    }

    pub fn check_disk(&mut self, state: &mut State) {
        if self.is_asking() || !self.watch.as_ref().is_some_and(Watch::take_change) {
            return;
        }
        match state.document.check_disk() {
            Disk::Same => {}
            Disk::Conflict => self.question = Some(Question::Conflict),
            Disk::Loaded => {
                state.forget_what_is_gone();
                state.say("The file was changed by another program, and has been loaded.");
            }
        }
    }

    /// Brings up to date the copy that outlives the process.
    pub fn keep_safe(&mut self, state: &mut State) {
        let now = Rc::downgrade(&state.now());
        if !std::mem::replace(&mut self.kept, now.clone()).ptr_eq(&now)
            && let Err(error) = state.document.keep_safe()
        {
            state.refuse(error);
        }
    }

    pub fn save(&mut self, state: &mut State) {
        self.question = match state.document.save() {
            Ok(()) => {
                state.say(format!("Saved {}", name(state)));
                None
            }
            Err(NotSaved::Conflict) => Some(Question::Conflict),
            Err(NotSaved::Failed(error)) => {
                terminal::tell(&error.report());
                // Whatever stopped the save may have taken the copy too.
                self.kept = Weak::new();
                Some(Question::SaveAs { path: other_path(state), trouble: Some(error) })
            }
        };
    }

    pub fn save_as(&mut self, state: &State) {
        self.question = Some(Question::SaveAs { path: other_path(state), trouble: None });
    }

    /// If there is unsaved work, it asks instead.
    pub fn may_close(&mut self, state: &mut State) -> bool {
        self.keep_safe(state);
        if state.document.is_unsaved() {
            (self.question, self.is_leaving) = (Some(Question::Leave), true);
        }
        !state.document.is_unsaved()
    }

    pub fn ask(&mut self, context: &Context, state: &mut State) {
        let Some(question) = self.question.take() else { return };
        let frame = theme::card_frame().fill(theme::SURFACE).inner_margin(20);
        let shown = Modal::new(Id::unique("question")).frame(frame).show(context, |ui| {
            ui.set_width(460.0_f32.min(context.content_rect().width() - 60.0).max(100.0));
            ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
            match question {
                Question::Restore(unsaved) => self.ask_to_restore(ui, state, unsaved),
                Question::Leave => self.ask_to_leave(ui, state),
                Question::Conflict => self.ask_which_version(ui, state),
                Question::SaveAs { path, trouble } => self.ask_where(ui, state, path, trouble),
            }
        });
        // A stray click must not answer, but Esc may put the question off.
        if shown.is_top_modal && context.input(|input| input.key_pressed(Key::Escape)) {
            self.cancel();
        }
        if !self.is_asking() {
            state.forget_what_is_gone();
            context.request_repaint();
        }
    }

    fn cancel(&mut self) {
        (self.question, self.is_leaving) = (None, false);
    }

    fn ask_to_restore(&mut self, ui: &mut Ui, state: &mut State, unsaved: Unsaved) {
        let mut text = format!("Changes to {} were not saved last time.", name(state));
        if unsaved.is_older_than_file {
            text += " The file has been changed since.";
        }
        explain(ui, "Restore unsaved work?", &text);
        let outcome = match answer(ui, &["Restore", "Discard it", "Ask next time"]) {
            Some(0) => state.document.restore(unsaved),
            Some(1) => unsaved.discard(),
            Some(_) => Ok(()),
            None => return self.question = Some(Question::Restore(unsaved)),
        };
        outcome.unwrap_or_else(|error| state.refuse(error));
    }

    fn ask_to_leave(&mut self, ui: &mut Ui, state: &mut State) {
        explain(ui, "Save before closing?", &format!("{} has unsaved changes.", name(state)));
        match answer(ui, &["Save and close", "Close without saving", "Cancel"]) {
            Some(0) => self.save(state),
            Some(1) => state.document.discard_unsaved(),
            Some(_) => self.cancel(),
            None => self.question = Some(Question::Leave),
        }
    }

    fn ask_which_version(&mut self, ui: &mut Ui, state: &mut State) {
        let text = format!(
            "Another program has changed {}, and you have changes here. \
             Whichever you choose, Undo brings back the other.",
            name(state)
        );
        explain(ui, "The file has changed", &text);
        match answer(ui, &["Keep mine", "Load the file", "Save mine elsewhere"]) {
            Some(2) => self.save_as(state),
            Some(choice) => {
                // Closing now would lose the version that only Undo holds.
                self.cancel();
                state.document.settle(choice == 0).unwrap_or_else(|error| state.refuse(error));
            }
            None => self.question = Some(Question::Conflict),
        }
    }

    fn ask_where(
        &mut self,
        ui: &mut Ui,
        state: &mut State,
        mut path: String,
        mut trouble: Option<Error>,
    ) {
        match &trouble {
            Some(error) => {
                ui.heading("Not saved");
                ui.label(
                    RichText::new(theme::shortened(&error.to_string(), 6)).color(theme::FAULT),
                );
                ui.label("Your work is still here. You can save it in a new file.");
            }
            None => explain(ui, "Save in a new file", "Editing goes on in the new one."),
        }
        let field = ui.add(TextEdit::singleline(&mut path).desired_width(f32::INFINITY));
        let field = field.accessible_name("File name");
        if ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        match answer(ui, &["Save there", "Cancel"]) {
            Some(0) => match state.document.save_as(&PathBuf::from(path.trim())) {
                Ok(()) => {
                    self.watch(ui.ctx(), state);
                    return state.say(format!("Saved {}", name(state)));
                }
                Err(error) => trouble = Some(error),
            },
            Some(_) => return self.cancel(),
            None => {}
        }
        self.question = Some(Question::SaveAs { path, trouble });
    }
}

fn name(state: &State) -> String {
    Location::disk(state.document.path()).name()
}

/// A name beside the level's that no file has.
fn other_path(state: &State) -> String {
    let path = state.document.path();
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let mut paths = (2..).map(|number| path.with_file_name(format!("{stem}-{number}.toml")));
    paths.find(|path| !path.exists()).unwrap_or_default().display().to_string()
}

fn explain(ui: &mut Ui, heading: &str, text: &str) {
    ui.heading(heading);
    ui.label(theme::shortened(text, 6));
}

/// The place of the button that was clicked. The first loses nothing, and Enter chooses it.
fn answer(ui: &mut Ui, answers: &[&str]) -> Option<usize> {
    ui.add_space(10.0);
    let row = ui.horizontal_wrapped(|ui| {
        let button = |place: usize| switch(answers[place], place == 0);
        (0..answers.len()).filter(|&place| ui.add(button(place)).clicked()).min()
    });
    row.inner.or(ui.input(|input| input.key_pressed(Key::Enter)).then_some(0))
}
