//! A level being edited: its text, the history of that text, and the file that it belongs in.
//!
//! The text is the only state. All else is read from it again after each edit, so what is shown
//! is always what a save would give.

pub(super) mod edits;
mod file;
pub(super) mod glue;
mod history;
mod links;
mod renames;
mod rescue;
mod snapshot;
mod things;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::text::{self, Change, Tree};
use crate::assets::{Error, Location, Source, writer};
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
    /// It had changed and nothing was unsaved, so it has been loaded.
    Loaded,
    Conflict,
}

impl Document {
    /// A file that is not there starts as `fresh`. Unsaved work goes to `spare` when it cannot go
    /// beside the file.
    pub fn open(path: &Path, mut fresh: Fresh, spare: Option<PathBuf>) -> Result<Self, Error> {
        let on_disk = file::read(path)?;
        let text = on_disk.as_ref().map_or(&fresh.text, |source| &source.text).clone();
        fresh.folder.take_if(|_| on_disk.is_some());
        let now = Rc::new(Snapshot::new(Tree::parse(text), folder(path, &fresh)));
        let (history, rescue) = (History::default(), Rescue::new(path, spare));
        Ok(Self { path: path.to_owned(), now, on_disk, fresh, history, rescue })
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

    pub fn is_unsaved(&self) -> bool {
        self.on_disk.as_ref().map_or(&self.fresh.text, |source| &source.text) != self.text()
    }

    /// The level as it would be after these changes, with its links seen to.
    pub fn preview(&self, changes: Vec<Change>) -> Result<Snapshot, Error> {
        let tree = text::apply(&self.now.tree, changes)?;
        let repairs = links::repairs(&self.now.tree.names, &tree);
        let tree = if repairs.is_empty() { tree } else { text::apply(&tree, repairs)? };
        Ok(Snapshot::new(tree, folder(&self.path, &self.fresh)))
    }

    /// Makes all of the changes or none.
    pub fn edit(&mut self, action: Action, changes: Vec<Change>) -> Result<(), Error> {
        let next = self.preview(changes)?;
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

    /// A file that is missing or unreadable may be halfway through another program's save, so it
    /// counts as the same.
    pub fn check_disk(&mut self) -> Disk {
        let Ok(Some(found)) = file::read(&self.path) else { return Disk::Same };
        if Some(&found) == self.on_disk.as_ref() {
            Disk::Same
        } else if self.is_unsaved() && found.text != self.text() {
            Disk::Conflict
        } else {
            self.take(found);
            Disk::Loaded
        }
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

    /// Brings the copy that outlives the process up to date.
    pub fn keep_safe(&mut self) -> Result<(), Error> {
        match self.is_unsaved() {
            true => self.rescue.keep(&self.now.tree.text),
            false => {
                self.rescue.clear();
                Ok(())
            }
        }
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
        self.keep_safe()?;
        unsaved.discard()
    }

    fn show(&mut self, text: String) {
        self.now = Rc::new(Snapshot::new(Tree::parse(text), folder(&self.path, &self.fresh)));
    }

    fn take(&mut self, found: Source) {
        self.fresh.folder = None;
        self.set_text(Action::new("Load from disk"), found.text.clone());
        self.on_disk = Some(found);
    }

    fn write(&mut self, path: &Path) -> Result<(), Error> {
        let mut source = self.on_disk.clone().unwrap_or_default();
        (source.name, source.text) = (Location::disk(path).to_string(), self.text().to_owned());
        if let Some(origin) = &self.fresh.folder {
            file::copy_beside(path, origin, &self.now.files)?;
        }
        writer::write(path, writer::Mode::Update, &source.encode())?;
        (self.path, self.on_disk, self.fresh.folder) = (path.to_owned(), Some(source), None);
        self.history.close();
        self.rescue.follow(path);
        // The paths in it may now start from another folder.
        self.show(self.text().to_owned());
        Ok(())
    }
}

fn folder(path: &Path, fresh: &Fresh) -> Location {
    fresh.folder.clone().unwrap_or_else(|| Location::disk(path).parent())
}
