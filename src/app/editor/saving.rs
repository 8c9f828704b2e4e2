//! Saving, and every question that guards unsaved work.

use std::rc::{Rc, Weak};

use egui::{Context, Key, RichText, TextEdit, Ui};

use super::document::paths::{self, FileKind};
use super::document::{Disk, NotSaved, Snapshot, Unsaved};
use super::panels::{browser::Browser, dialog, switch};
use super::state::{News, NewsKind, State};
use super::text::Change;
use super::watched::Watched;
use crate::app::{terminal, theme};
use crate::assets::{Error, Location};

#[derive(Default)]
pub(super) struct Saver {
    question: Option<Question>,
    /// Whether the editor closes once the work is safe.
    is_leaving: bool,
    file: Watched,
    /// Whether the file has been looked at since the watch began or last saw a change.
    has_looked: bool,
    /// Whether the file has changed and has yet to be loaded or asked about.
    is_behind: bool,
    /// The version of which a copy was last kept, and what was unfinished then.
    kept: (Weak<Snapshot>, Vec<Change>),
}

enum Question {
    Restore(Unsaved),
    /// What to do with a field's text that is refused.
    Mend,
    Leave,
    Conflict,
    SaveAs(Box<Destination>),
}

struct Destination {
    browser: Browser,
    /// From the browser's folder.
    name: String,
    trouble: Option<Error>,
}

impl Saver {
    pub fn new(state: &mut State) -> Self {
        if state.document.is_edited_elsewhere() {
            state.refuse(format!("Another editor has unsaved changes to {}.", name(state)));
        }
        Self { question: state.document.left_unsaved().map(Question::Restore), ..Self::default() }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_leaving && !self.is_asking()
    }

    /// Finds out whether the file is still as it was.
    pub fn watch(&mut self, context: &Context, state: &mut State) {
        self.has_looked &= !self.file.take_change(context, &[state.document.path().to_owned()]);
        if !std::mem::replace(&mut self.has_looked, true) {
            self.check_disk(state);
        }
    }

    /// Asks about refused text, and takes up a file that has changed. That waits while the user is
    /// busy with a value, since loading would change what its address means.
    pub fn catch_up(&mut self, state: &mut State) {
        match &state.typing {
            _ if self.is_asking() => {}
            Some(typing) => self.question = typing.refusal.as_ref().map(|_| Question::Mend),
            None if !std::mem::take(&mut self.is_behind) => {}
            None if state.document.load() => {
                state.forget_what_is_gone();
                state.say("The file was changed by another program, and has been loaded.");
            }
            None => self.question = Some(Question::Conflict),
        }
    }

    /// Brings up to date the copy that outlives the process.
    pub fn keep_safe(&mut self, state: &mut State) {
        let (version, unfinished) = (Rc::downgrade(&state.now()), state.unfinished());
        let is_kept = self.kept.0.ptr_eq(&version) && self.kept.1 == unfinished;
        if is_kept && !state.document.has_lost_copy() {
            return;
        }
        self.kept = (version, unfinished.clone());
        state.document.keep_safe(unfinished).unwrap_or_else(|error| state.refuse(error));
    }

    pub fn save(&mut self, state: &mut State) {
        state.finish_sketch();
        match state.document.save() {
            Ok(()) => self.report_save(state),
            Err(NotSaved::Conflict) => {
                self.check_disk(state);
                self.question = Some(Question::Conflict);
            }
            Err(NotSaved::Failed(error)) => {
                terminal::tell(&error.report());
                self.save_as(state, Some(error));
            }
        }
    }

    /// `trouble` is why the level's own file will not do.
    pub fn save_as(&mut self, state: &State, trouble: Option<Error>) {
        let path = state.document.path();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let mut names = (2..).map(|number| format!("{stem}-{number}.toml"));
        let name = names.find(|name| !path.with_file_name(name).exists()).unwrap_or_default();
        let browser = Browser::new(&Location::disk(path).parent(), FileKind::Level, "");
        self.question = Some(Question::SaveAs(Box::new(Destination { browser, name, trouble })));
    }

    /// If there is unsaved work, it asks instead.
    pub fn may_close(&mut self, state: &mut State) -> bool {
        state.finish_typing();
        // The watch may not have spoken yet.
        self.check_disk(state);
        if self.is_behind && state.typing.is_none() && state.document.load() {
            state.forget_what_is_gone();
            self.is_behind = false;
        }
        self.keep_safe(state);
        if state.is_unsaved() {
            (self.question, self.is_leaving) = (Some(Question::Leave), true);
        }
        !state.is_unsaved()
    }

    pub fn ask(&mut self, context: &Context, state: &mut State) {
        let Some(question) = self.question.take() else { return };
        let shown = dialog(context, "question", |ui| match question {
            Question::Restore(unsaved) => self.ask_to_restore(ui, state, unsaved),
            Question::Leave => self.ask_to_leave(ui, state),
            Question::Conflict => self.ask_which_version(ui, state),
            Question::Mend => self.ask_to_mend(ui, state),
            Question::SaveAs(destination) => self.ask_where(ui, state, destination),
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

    pub fn check_disk(&mut self, state: &mut State) {
        let (before, disk) = (state.document.disk(), state.document.check_disk());
        self.is_behind = matches!(disk, Disk::Changed | Disk::Replaced);
        if before != disk {
            self.kept = Default::default();
            state.news = None;
            if disk == Disk::Gone {
                state.refuse(format!("{} Save it to keep the level.", what_is_unsaved(state)));
            }
        }
    }

    /// What could not be finished is still on screen, and keeps the editor open.
    fn report_save(&mut self, state: &mut State) {
        (self.question, self.is_behind) = (None, false);
        if state.is_unsaved() {
            self.cancel();
            state
                .refuse(format!("{} lacks what is unfinished. End it, or press Esc.", name(state)));
        } else {
            state.news =
                Some(News { text: format!("Saved {}", name(state)), kind: NewsKind::Saved });
        }
    }

    fn ask_to_mend(&mut self, ui: &mut Ui, state: &mut State) {
        let Some(typing) = &mut state.typing else { return };
        ui.heading("That cannot be used");
        typing.refusal.iter().for_each(|why| show_trouble(ui, why));
        field(ui, "Mended text", &mut typing.text);
        let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
        match answer(ui, &["Use this", "Discard it"]) {
            Some(0) if state.finish_typing() => {}
            Some(1) => state.typing = None,
            _ if is_dropped => state.typing = None,
            _ => self.question = Some(Question::Mend),
        }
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
        explain(ui, "Save before closing?", &what_is_unsaved(state));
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
            Some(2) => self.save_as(state, None),
            Some(choice) => {
                // Closing now would lose the version that only Undo holds.
                self.cancel();
                self.is_behind = false;
                state.document.settle(choice == 0).unwrap_or_else(|error| state.refuse(error));
            }
            None => self.question = Some(Question::Conflict),
        }
    }

    fn ask_where(&mut self, ui: &mut Ui, state: &mut State, mut to: Box<Destination>) {
        match &to.trouble {
            Some(error) => {
                ui.heading("Not saved");
                show_trouble(ui, error);
                ui.label("Your work is still here. You can save it in a new file.");
            }
            None => explain(ui, "Save in a new file", "Editing goes on in the new one."),
        }
        if let Some(path) = to.browser.show(ui, None) {
            to.name = Location::disk(path).name();
        }
        field(ui, "File name", &mut to.name);
        match answer(ui, &["Save there", "Cancel"]) {
            Some(0) if to.name.trim().is_empty() => {}
            Some(0) => {
                let mut path = paths::normal(to.browser.folder()).join(to.name.trim());
                if path.extension().is_none() {
                    path.set_extension("toml");
                }
                state.finish_sketch();
                match state.document.save_as(&path) {
                    Ok(()) => {
                        // Its path was from the old folder.
                        state.image = None;
                        return self.report_save(state);
                    }
                    Err(error) => to.trouble = Some(error),
                }
            }
            Some(_) => return self.cancel(),
            None => {}
        }
        self.question = Some(Question::SaveAs(to));
    }
}

fn name(state: &State) -> String {
    Location::disk(state.document.path()).name()
}

fn what_is_unsaved(state: &State) -> String {
    match state.document.disk() {
        Disk::Gone => format!("{} has been deleted, or cannot be read.", name(state)),
        _ => format!("{} has unsaved changes.", name(state)),
    }
}

fn show_trouble(ui: &mut Ui, error: &Error) {
    ui.label(RichText::new(theme::shortened(&error.to_string(), 6)).color(theme::FAULT));
}

/// It has the keyboard unless something else does.
fn field(ui: &mut Ui, name: &str, text: &mut String) {
    let field = ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY));
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    field.accessible_name(name);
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
