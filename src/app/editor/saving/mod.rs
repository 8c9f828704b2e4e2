//! Saving, and when to ask a question that guards unsaved work.

mod questions;

use std::rc::{Rc, Weak};

use egui::Context;
use web_time::{Duration, Instant};

use super::document::{Disk, NotSaved, Snapshot, Unsaved};
use super::panels::browser::Browser;
use super::state::{News, NewsKind, State};
use super::text::Change;
use super::watched::Watched;
use crate::app::{FileKind, terminal};
use crate::assets::{Error, Location, disk};

/// How often another editor's lock is tried, since no watch tells when it is let go.
const PEER_INTERVAL: Duration = Duration::from_millis(500);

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
    /// When the editor that had unsaved work as this one opened was last seen running.
    peer_seen: Option<Instant>,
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
        let peer_seen = state.document.is_edited_elsewhere().then(Instant::now);
        if peer_seen.is_some() {
            state.refuse(peer_news(state));
        }
        let question = state.document.left_unsaved().map(Question::Restore);
        Self { question, peer_seen, ..Self::default() }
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
        if let Some(seen) = self.peer_seen {
            context.request_repaint_after(PEER_INTERVAL);
            if seen.elapsed() >= PEER_INTERVAL {
                self.check_peer(state);
            }
        }
    }

    /// Offers what the other editor has left, unless that would replace work done here.
    fn check_peer(&mut self, state: &mut State) {
        self.peer_seen = state.document.is_edited_elsewhere().then(Instant::now);
        if self.peer_seen.is_none() {
            let stale = peer_news(state);
            state.news.take_if(|news| news.text == stale);
            if !self.is_asking() && !state.is_unsaved() {
                self.question = state.document.left_unsaved().map(Question::Restore);
            }
        }
    }

    /// Asks about refused text, and takes up a file that has changed. That waits while anything
    /// is unfinished, since loading would change which value or room it belongs to.
    pub fn catch_up(&mut self, state: &mut State) {
        match &state.typing {
            _ if self.is_asking() => {}
            Some(typing) => self.question = typing.refusal.as_ref().map(|_| Question::Mend),
            None if state.sketch.is_begun() || !std::mem::take(&mut self.is_behind) => {}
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
        if cfg!(page) {
            state.document.write_through().unwrap_or_else(|error| state.refuse(error));
        }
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
        let name =
            names.find(|name| !disk::is_taken(&path.with_file_name(name))).unwrap_or_default();
        let browser = Browser::new(&Location::disk(path).parent(), FileKind::Level, "");
        self.question = Some(Question::SaveAs(Box::new(Destination { browser, name, trouble })));
    }

    /// If there is unsaved work, it asks instead.
    pub fn may_close(&mut self, state: &mut State) -> bool {
        state.finish_typing();
        // The watch may not have spoken yet.
        self.check_disk(state);
        self.keep_safe(state);
        if state.is_unsaved() {
            (self.question, self.is_leaving) = (Some(Question::Leave), true);
        }
        !state.is_unsaved()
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
        // Paths may now start from another folder.
        let now = state.now();
        state.image.take_if(|path| !now.folder.join(path).is_file());
        if state.is_unsaved() {
            self.cancel();
            state
                .refuse(format!("{} lacks what is unfinished. End it, or press Esc.", name(state)));
        } else {
            state.news =
                Some(News { text: format!("Saved {}", name(state)), kind: NewsKind::Saved });
            #[cfg(page)]
            crate::app::browser::download_work();
        }
    }
}

fn name(state: &State) -> String {
    Location::disk(state.document.path()).name()
}

fn peer_news(state: &State) -> String {
    format!("Another editor has unsaved changes to {}.", name(state))
}

fn what_is_unsaved(state: &State) -> String {
    match state.document.disk() {
        Disk::Gone => format!("{} has been deleted, or cannot be read.", name(state)),
        Disk::Same => format!("{} has unsaved changes.", name(state)),
        Disk::Changed | Disk::Replaced => {
            format!("Another program has changed {}, and it lacks what is here.", name(state))
        }
    }
}
