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
mod references;
mod renames;
mod rescue;
pub(super) mod schema;
mod scripts;
mod snapshot;
mod things;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::text::{Change, Tree};
use crate::assets::{Error, Location, Source, disk, mesh_error, other_format, writer};
use crate::world::Loaded;
use history::History;
pub(super) use history::{Action, Difference};
use rescue::Rescue;
pub(super) use rescue::{Unsaved, spare_folder};
pub(super) use snapshot::{Finding, Snapshot};
pub(super) use things::{Geometry, Subject, Thing};

pub(super) struct Document {
    /// Absolute, as the watch and the copy of unsaved work have it. A relative one would go along
    /// with a current folder that is renamed.
    path: PathBuf,
    now: Rc<Snapshot>,
    /// The file as it was last read or written; `None` if no version of it is known.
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
    /// It has been emptied, or was gone and is now another. So the level may be kept nowhere else.
    Replaced,
}

impl Document {
    /// A file that is not there starts as `fresh`. Unsaved work goes to `spare` when it cannot go
    /// beside the file.
    pub fn open(path: &Path, mut fresh: Fresh, spare: Option<PathBuf>) -> Result<Self, Error> {
        let path = &std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let location = Location::disk(path);
        if location.is_file() && mesh_error(&location).is_some() {
            Loaded::open(&location)?;
        }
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
        self.disk != Disk::Same || self.known_text() != self.text()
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

    /// Leaves the changes for Redo to make. False if they would change nothing, or cannot be made.
    pub fn set_aside(&mut self, action: Action, changes: Vec<Change>) -> bool {
        let other = self.now.tree_after(changes).ok().filter(|it| it.text != self.text());
        other
            .map(|other| self.history.set_aside(action, &self.now.tree.text, &other.text))
            .is_some()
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

    /// For a page, whose files follow each edit. It is no step of the history, and ends none.
    pub fn write_through(&mut self) -> Result<(), Error> {
        if self.known_text() == self.text() || self.check_disk() != Disk::Same {
            return Ok(());
        }
        let mut source = self.on_disk.clone().unwrap_or_default();
        source.text = self.text().to_owned();
        writer::write(&self.path, writer::Mode::Update, &source.encode())?;
        self.on_disk = Some(source);
        Ok(())
    }

    /// Goes on in a file that is not there yet.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        if disk::is_taken(path) {
            return Err(Error::new(format!("{} is already there", path.display())));
        }
        self.write(path)
    }

    /// Looks at the file, and changes nothing.
    pub fn check_disk(&mut self) -> Disk {
        self.read_disk();
        self.disk
    }

    /// Takes up a file that has changed, unless that would lose work. True if it did.
    pub fn load(&mut self) -> bool {
        let found = self.read_disk();
        let found = found.filter(|it| self.is_expendable(self.text()) || it.text == self.text());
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
        let finished = (!unfinished.is_empty()).then(|| now.tree_after(unfinished)).transpose();
        let text = &finished.iter().flatten().next().unwrap_or(&now.tree).text;
        if self.is_expendable(text) {
            self.rescue.clear();
        } else {
            self.rescue.keep(self.on_disk.as_ref(), text)?;
        }
        let lack = |why| Error::new(format!("No copy of what is unfinished can be kept. {why}"));
        finished.map(drop).map_err(lack)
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
        self.rescue.left_behind(self.on_disk.as_ref(), self.text())
    }

    /// A file that has changed since is then a conflict, as if the editor had never stopped.
    pub fn restore(&mut self, unsaved: Unsaved) -> Result<(), Error> {
        if unsaved.has_file_changed {
            (self.on_disk, self.disk) = (None, Disk::Replaced);
        }
        self.set_text(Action::new("Restore unsaved work"), unsaved.text.clone());
        self.keep_safe(Vec::new())?;
        unsaved.discard()
    }

    /// What the file last held, or else what the level began as.
    fn known_text(&self) -> &str {
        self.on_disk.as_ref().map_or(&self.fresh.text, |source| &source.text)
    }

    /// Whether the file holds this text, or a version that another program has made of it.
    fn is_expendable(&self, text: &str) -> bool {
        matches!(self.disk, Disk::Same | Disk::Changed) && self.known_text() == text
    }

    /// Gives the file, and notes how it stands.
    fn read_disk(&mut self) -> Option<Source> {
        let found = file::read(&self.path);
        self.disk = match &found {
            Ok(found) if *found == self.on_disk => Disk::Same,
            Ok(Some(found)) if found.text.trim().is_empty() => Disk::Replaced,
            Ok(Some(_)) if matches!(self.disk, Disk::Gone | Disk::Replaced) => Disk::Replaced,
            Ok(Some(_)) => Disk::Changed,
            _ => Disk::Gone,
        };
        found.ok().flatten()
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
