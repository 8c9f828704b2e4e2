//! A level being edited: its text, the history of that text, and the file that it belongs in.
//!
//! The text is the only state. All else is read from it again after each edit, so what is shown
//! is always what a save would give.

mod doors;
pub(super) mod edits;
mod file;
pub(super) mod glue;
mod history;
pub(super) mod images;
mod links;
pub(super) mod paths;
mod renames;
mod rescue;
pub(super) mod schema;
mod snapshot;
mod things;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::text::{Change, Tree};
use crate::assets::{Error, Location, Source, other_format, writer};
use history::History;
pub(super) use history::{Action, Difference};
use rescue::Rescue;
pub(super) use rescue::{Unsaved, spare_folder};
pub(super) use snapshot::{Finding, Snapshot};
pub(super) use things::{Geometry, Subject, Thing};

pub(super) struct Document {
    path: PathBuf,
    now: Rc<Snapshot>,
    /// The file as it was last read or written; `None` if it was not there.
    on_disk: Option<Source>,
    /// How the file stood to that when it was last looked at.
    disk: Disk,
    fresh: Fresh,
    history: History,
    rescue: Rescue,
}

/// What a level starts as if its file is not there.
pub(super) struct Fresh {
    pub text: String,
    /// The built-in folder that holds its images, until a save puts copies beside the file.
    pub folder: Option<Location>,
}

/// Why a save was not made.
#[derive(Debug)]
pub(super) enum NotSaved {
    /// Another program has changed the file.
    Conflict,
    Failed(Error),
}

/// What a check of the file found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Disk {
    Same,
    /// Another program has changed it.
    Changed,
    /// It has been deleted, or can no longer be read.
    Gone,
    /// It was gone, and another is now there. So the level is not known to be kept anywhere.
    Replaced,
}

impl Document {
    /// A file that is not there starts as `fresh`. Unsaved work goes to `spare` when it cannot go
    /// beside the file.
    pub fn open(path: &Path, mut fresh: Fresh, spare: Option<PathBuf>) -> Result<Self, Error> {
        let on_disk = file::read(path)?;
        if let Some(what) = on_disk.as_ref().and_then(other_format) {
            return Err(Error::new(format!("{} is {what}", path.display())));
        }
        let text = on_disk.as_ref().map_or(&fresh.text, |source| &source.text).clone();
        fresh.folder.take_if(|_| on_disk.is_some());
        let now = Rc::new(Snapshot::new(Tree::parse(text), folder(path, &fresh)));
        let (history, rescue) = (History::default(), Rescue::new(path, spare));
        Ok(Self { path: path.to_owned(), now, on_disk, disk: Disk::Same, fresh, history, rescue })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn now(&self) -> Rc<Snapshot> {
        self.now.clone()
    }

    pub fn text(&self) -> &str {
        &self.now.tree.text
    }

    pub fn is_on_disk(&self) -> bool {
        self.on_disk.is_some()
    }

    pub fn disk(&self) -> Disk {
        self.disk
    }

    pub fn is_unsaved(&self) -> bool {
        !self.is_safe(self.text())
    }

    /// Makes all of the changes or none.
    pub fn edit(&mut self, action: Action, changes: Vec<Change>) -> Result<(), Error> {
        let next = self.now.after(changes)?;
        self.history.record(action, &self.now.tree.text, &next.tree.text);
        self.now = Rc::new(next);
        Ok(())
    }

    pub fn set_text(&mut self, action: Action, text: String) {
        self.history.record(action, &self.now.tree.text, &text);
        self.show(text);
    }

    /// The next edit is a step of its own, even if it is to the same value as the last.
    pub fn end_gesture(&mut self) {
        self.history.close();
    }

    /// What Undo and Redo would do.
    pub fn next_steps(&self) -> [Option<&Action>; 2] {
        self.history.next_steps()
    }

    pub fn undo(&mut self) -> Option<Action> {
        let (action, text) = self.history.undo(&self.now.tree.text)?;
        self.show(text);
        Some(action)
    }

    pub fn redo(&mut self) -> Option<Action> {
        let (action, text) = self.history.redo(&self.now.tree.text)?;
        self.show(text);
        Some(action)
    }

    pub fn save(&mut self) -> Result<(), NotSaved> {
        match file::read(&self.path).map_err(NotSaved::Failed)? {
            Some(found) if Some(&found) != self.on_disk.as_ref() && found.text != self.text() => {
                Err(NotSaved::Conflict)
            }
            _ => self.write(&self.path.clone()).map_err(NotSaved::Failed),
        }
    }

    /// Goes on in a file that is not there yet.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        if path.symlink_metadata().is_ok() {
            return Err(Error::new(format!("{} is already there", path.display())));
        }
        self.write(path)
    }

    /// Looks at the file, and changes nothing.
    pub fn check_disk(&mut self) -> Disk {
        self.disk = match file::read(&self.path) {
            Ok(found) if found == self.on_disk => Disk::Same,
            Ok(Some(_)) if matches!(self.disk, Disk::Gone | Disk::Replaced) => Disk::Replaced,
            Ok(Some(_)) => Disk::Changed,
            _ => Disk::Gone,
        };
        self.disk
    }

    /// Takes up a file that has changed, unless that would lose work. True if it did.
    pub fn load(&mut self) -> bool {
        let is_unedited = self.disk == Disk::Changed && self.known_text() == self.text();
        let is_harmless = |found: &Source| is_unedited || found.text == self.text();
        let found = file::read(&self.path).ok().flatten().filter(is_harmless);
        found.map(|found| self.take(found)).is_some()
    }

    /// Reads again the files that the level names.
    pub fn reload_files(&mut self) {
        self.show(self.text().to_owned());
    }

    /// Ends a conflict. The version that loses is one Undo away.
    pub fn settle(&mut self, keep_mine: bool) -> Result<(), Error> {
        let mine = self.text().to_owned();
        if let Some(found) = file::read(&self.path)? {
            self.take(found);
        }
        if keep_mine {
            self.set_text(Action::new("Keep my version"), mine);
        }
        Ok(())
    }

    /// Brings the copy that outlives the process up to date. It has the `unfinished` changes too.
    pub fn keep_safe(&mut self, unfinished: Vec<Change>) -> Result<(), Error> {
        let now = self.now();
        let finished = (!unfinished.is_empty()).then(|| now.tree_after(unfinished).ok()).flatten();
        let text = &finished.as_ref().unwrap_or(&now.tree).text;
        if self.is_safe(text) {
            self.rescue.clear();
            return Ok(());
        }
        self.rescue.keep(text)
    }

    /// Whether something else has removed that copy.
    pub fn has_lost_copy(&self) -> bool {
        self.rescue.is_lost()
    }

    /// Whether an editor that is still running has unsaved work for the same file.
    pub fn is_edited_elsewhere(&self) -> bool {
        self.rescue.has_running_peer()
    }

    pub fn discard_unsaved(&mut self) {
        self.rescue.clear();
    }

    /// The newest work that an earlier run left unsaved.
    pub fn left_unsaved(&self) -> Option<Unsaved> {
        self.rescue.left_behind(self.text())
    }

    pub fn restore(&mut self, unsaved: Unsaved) -> Result<(), Error> {
        self.set_text(Action::new("Restore unsaved work"), unsaved.text.clone());
        self.keep_safe(Vec::new())?;
        unsaved.discard()
    }

    /// What the file last held, or else what the level began as.
    fn known_text(&self) -> &str {
        self.on_disk.as_ref().map_or(&self.fresh.text, |source| &source.text)
    }

    /// Whether opening the file again would give this text.
    fn is_safe(&self, text: &str) -> bool {
        self.disk == Disk::Same && self.known_text() == text
    }

    fn show(&mut self, text: String) {
        self.now = Rc::new(Snapshot::new(Tree::parse(text), folder(&self.path, &self.fresh)));
    }

    fn take(&mut self, found: Source) {
        self.fresh.folder = None;
        self.set_text(Action::new("Load from disk"), found.text.clone());
        (self.on_disk, self.disk) = (Some(found), Disk::Same);
    }

    fn write(&mut self, path: &Path) -> Result<(), Error> {
        // A syntax error that is in the way of the paths must not stop the save.
        let moved = self.now.tree_after(file::relocate(&self.now, path)?);
        let text = moved.map_or_else(|_| self.text().to_owned(), |tree| tree.text);
        let mut source = self.on_disk.clone().unwrap_or_default();
        (source.name, source.text) = (Location::disk(path).to_string(), text.clone());
        writer::write(path, writer::Mode::Update, &source.encode())?;
        (self.path, self.on_disk, self.fresh.folder) = (path.to_owned(), Some(source), None);
        self.disk = Disk::Same;
        self.rescue.follow(path);
        self.set_text(Action::new("Change the paths"), text);
        self.history.close();
        Ok(())
    }
}

fn folder(path: &Path, fresh: &Fresh) -> Location {
    fresh.folder.clone().unwrap_or_else(|| Location::disk(path).parent())
}
