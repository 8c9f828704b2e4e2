//! The questions that guard unsaved work, and what their answers do.

use egui::{Context, Key, RichText, TextEdit, Ui};

use super::{Destination, Question, Saver, name, what_is_unsaved};
use crate::app::editor::document::{Unsaved, paths};
use crate::app::editor::panels::{dialog, switch};
use crate::app::editor::state::State;
use crate::app::theme;
use crate::assets::{Error, Location};

impl Saver {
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

    fn ask_to_mend(&mut self, ui: &mut Ui, state: &mut State) {
        let Some(typing) = &mut state.typing else { return };
        ui.heading("That cannot be used");
        typing.refusal.iter().for_each(|why| show_trouble(ui, why));
        field(ui, "Mended text", &mut typing.text);
        let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
        match answer(ui, &["Use this", "Discard it"]) {
            Some(0) if state.finish_typing() => {}
            choice if choice == Some(1) || is_dropped => _ = state.cancel_unfinished(),
            _ => self.question = Some(Question::Mend),
        }
    }

    fn ask_to_restore(&mut self, ui: &mut Ui, state: &mut State, unsaved: Unsaved) {
        let mut text = format!("Changes to {} were not saved last time.", name(state));
        if unsaved.has_file_changed {
            text += " The file has been changed since.";
        }
        explain(ui, "Restore unsaved work?", &text);
        let outcome = match answer(ui, &["Restore", "Discard it", "Ask next time"]) {
            Some(0) => {
                state.wants_fit = true;
                state.document.restore(unsaved)
            }
            Some(1) => unsaved.discard(),
            Some(_) => Ok(()),
            None => return self.question = Some(Question::Restore(unsaved)),
        };
        self.check_disk(state);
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
        let text = what_is_unsaved(state) + " Whichever you choose, Undo brings back the other.";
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
                    Ok(()) => return self.report_save(state),
                    Err(error) => to.trouble = Some(error),
                }
            }
            Some(_) => return self.cancel(),
            None => {}
        }
        self.question = Some(Question::SaveAs(to));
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
