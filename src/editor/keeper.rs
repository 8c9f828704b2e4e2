//! Saving, and every question that guards unsaved work.

use std::{
    path::PathBuf,
    rc::{Rc, Weak},
};

use egui::{Context, Id, Key, Modal, RichText, TextEdit, Ui};

use super::{
    desk::Desk,
    document::{Disk, NotSaved, Snapshot, Unsaved},
    panels::switch,
};
use crate::{
    Error,
    app::{Watch, terminal, theme},
    files::Location,
};

#[derive(Default)]
pub(super) struct Keeper {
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

impl Keeper {
    pub fn new(desk: &Desk) -> Self {
        Self { question: desk.document.left_unsaved().map(Question::Restore), ..Self::default() }
    }

    pub fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    pub fn is_done(&self) -> bool {
        self.is_leaving && !self.is_asking()
    }

    pub fn watch(&mut self, context: &Context, desk: &Desk) {
        let paths = [desk.document.path().to_owned()];
        let watch = self.watch.take().or_else(|| Watch::new(context).ok());
        self.watch = watch.and_then(|mut watch| watch.set(&paths).ok().map(|()| watch));
    }

    pub fn look_at_disk(&mut self, desk: &mut Desk) {
        if self.is_asking() || !self.watch.as_ref().is_some_and(Watch::take_change) {
            return;
        }
        match desk.document.look_at_disk() {
            Disk::Same => {}
            Disk::Conflict => self.question = Some(Question::Conflict),
            Disk::Loaded => {
                desk.forget_what_is_gone();
                desk.say("The file was changed by another program, and has been loaded.");
            }
        }
    }

    /// Brings up to date the copy that outlives the process.
    pub fn keep_safe(&mut self, desk: &mut Desk) {
        let now = Rc::downgrade(&desk.now());
        if !std::mem::replace(&mut self.kept, now.clone()).ptr_eq(&now)
            && let Err(error) = desk.document.keep_safe()
        {
            desk.refuse(error);
        }
    }

    pub fn save(&mut self, desk: &mut Desk) {
        self.question = match desk.document.save() {
            Ok(()) => {
                desk.say(format!("Saved {}", name(desk)));
                None
            }
            Err(NotSaved::Conflict) => Some(Question::Conflict),
            Err(NotSaved::Failed(error)) => {
                terminal::tell(&error.report());
                // Whatever stopped the save may have taken the copy too.
                self.kept = Weak::new();
                Some(Question::SaveAs { path: other_path(desk), trouble: Some(error) })
            }
        };
    }

    pub fn save_as(&mut self, desk: &Desk) {
        self.question = Some(Question::SaveAs { path: other_path(desk), trouble: None });
    }

    /// If there is unsaved work, it asks instead.
    pub fn may_close(&mut self, desk: &mut Desk) -> bool {
        self.keep_safe(desk);
        if desk.document.is_unsaved() {
            (self.question, self.is_leaving) = (Some(Question::Leave), true);
        }
        !desk.document.is_unsaved()
    }

    pub fn ask(&mut self, context: &Context, desk: &mut Desk) {
        let Some(question) = self.question.take() else { return };
        let frame = theme::card_frame().fill(theme::SURFACE).inner_margin(20);
        let shown = Modal::new(Id::unique("question")).frame(frame).show(context, |ui| {
            ui.set_width(460.0_f32.min(context.content_rect().width() - 60.0).max(100.0));
            ui.spacing_mut().button_padding = egui::vec2(10.0, 4.0);
            match question {
                Question::Restore(unsaved) => self.ask_to_restore(ui, desk, unsaved),
                Question::Leave => self.ask_to_leave(ui, desk),
                Question::Conflict => self.ask_which_version(ui, desk),
                Question::SaveAs { path, trouble } => self.ask_where(ui, desk, path, trouble),
            }
        });
        // A stray click must not answer, but Esc may put the question off.
        if shown.is_top_modal && context.input(|input| input.key_pressed(Key::Escape)) {
            self.cancel();
        }
        if !self.is_asking() {
            desk.forget_what_is_gone();
            context.request_repaint();
        }
    }

    fn cancel(&mut self) {
        (self.question, self.is_leaving) = (None, false);
    }

    fn ask_to_restore(&mut self, ui: &mut Ui, desk: &mut Desk, unsaved: Unsaved) {
        let mut text = format!("Changes to {} were not saved last time.", name(desk));
        if unsaved.is_older_than_file {
            text += " The file has been changed since.";
        }
        explain(ui, "Restore unsaved work?", &text);
        let outcome = match answer(ui, &["Restore", "Discard it", "Ask next time"]) {
            Some(0) => desk.document.restore(unsaved),
            Some(1) => unsaved.discard(),
            Some(_) => Ok(()),
            None => return self.question = Some(Question::Restore(unsaved)),
        };
        outcome.unwrap_or_else(|error| desk.refuse(error));
    }

    fn ask_to_leave(&mut self, ui: &mut Ui, desk: &mut Desk) {
        explain(ui, "Save before closing?", &format!("{} has unsaved changes.", name(desk)));
        match answer(ui, &["Save and close", "Close without saving", "Cancel"]) {
            Some(0) => self.save(desk),
            Some(1) => desk.document.discard_unsaved(),
            Some(_) => self.cancel(),
            None => self.question = Some(Question::Leave),
        }
    }

    fn ask_which_version(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let text = format!(
            "Another program has changed {}, and you have changes here. \
             Whichever you choose, Undo brings back the other.",
            name(desk)
        );
        explain(ui, "The file has changed", &text);
        match answer(ui, &["Keep mine", "Load the file", "Save mine elsewhere"]) {
            Some(2) => self.save_as(desk),
            Some(choice) => {
                // Closing now would lose the version that only Undo holds.
                self.cancel();
                desk.document.settle(choice == 0).unwrap_or_else(|error| desk.refuse(error));
            }
            None => self.question = Some(Question::Conflict),
        }
    }

    fn ask_where(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk,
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
            Some(0) => match desk.document.save_as(&PathBuf::from(path.trim())) {
                Ok(()) => {
                    self.watch(ui.ctx(), desk);
                    return desk.say(format!("Saved {}", name(desk)));
                }
                Err(error) => trouble = Some(error),
            },
            Some(_) => return self.cancel(),
            None => {}
        }
        self.question = Some(Question::SaveAs { path, trouble });
    }
}

fn name(desk: &Desk) -> String {
    Location::disk(desk.document.path()).name()
}

/// A name beside the level's that no file has.
fn other_path(desk: &Desk) -> String {
    let path = desk.document.path();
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
