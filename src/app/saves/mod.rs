//! Progress and settings: a save for each game, and one for the program itself.

mod format;
mod progress;
#[cfg(desktop)]
mod storage;
#[cfg(page)]
mod web_storage;

use std::collections::HashMap;

use format::{Save, Unfit};
pub(super) use progress::{Progress, Score};
#[cfg(desktop)]
pub(super) use storage::Storage;
#[cfg(page)]
pub(super) use web_storage::Storage;

use super::notices::Notices;
use crate::assets::Error;

/// Nothing is written until [`Saves::keep`].
#[derive(Default)]
pub(super) struct Saves {
    storage: Storage,
    open: Slot,
    /// Those that were open before, which may hold what could not be written.
    closed: HashMap<String, Slot>,
}

#[derive(Default)]
struct Slot {
    /// Empty until one is opened.
    name: String,
    save: Save,
    /// As it was when it was last read, or tried to be written.
    tried: Save,
    /// As it was when it was last read or written.
    stored: Save,
    /// Whether the player knows that saving has failed.
    is_told: bool,
}

impl Saves {
    pub fn new(storage: Storage) -> Self {
        Self { storage, ..Self::default() }
    }

    /// The one that is open.
    pub fn now(&mut self) -> &mut Save {
        &mut self.open.save
    }

    /// Opens that of the game with this id, or else the program's own. False if it was open.
    pub fn open(&mut self, id: Option<&str>, notices: &mut Notices) -> bool {
        let name = id.map_or("settings".into(), |id| format!("game-{id}"));
        if name == self.open.name {
            return false;
        }
        self.keep_all(notices);
        let slot = self.closed.remove(&name).unwrap_or_else(|| {
            let mut slot = Slot { name, ..Slot::default() };
            let read = slot.read(&self.storage, notices);
            let read = read.inspect_err(|why| slot.tell(why, notices)).unwrap_or_default();
            // One who has muted the gallery does not want its games loud.
            let volume = self.open.save.volume;
            let save = read.unwrap_or(Save { volume, ..Save::default() });
            Slot { tried: save.clone(), stored: save.clone(), save, ..slot }
        });
        let old = std::mem::replace(&mut self.open, slot);
        self.closed.insert(old.name.clone(), old);
        true
    }

    /// Writes the open one, if it has changed since that was last tried.
    pub fn keep(&mut self, notices: &mut Notices) {
        if self.open.save != self.open.tried {
            self.open.keep(&self.storage, notices);
        }
    }

    /// Writes all that is not yet stored, which may have failed before.
    pub fn keep_all(&mut self, notices: &mut Notices) {
        let slots = self.closed.values_mut().chain([&mut self.open]);
        slots.filter(|it| it.save != it.stored).for_each(|it| it.keep(&self.storage, notices));
    }
}

impl Slot {
    /// An error means that what is there must not be written over.
    fn read(&self, storage: &Storage, notices: &mut Notices) -> Result<Option<Save>, Error> {
        let Some(bytes) = storage.read(&self.name)? else { return Ok(None) };
        let place = storage.place(&self.name);
        match Save::read(&bytes) {
            Ok(save) => Ok(Some(save)),
            Err(Unfit::Newer) => {
                Err(Error::new(format!("{place} is from a newer version, and is left as it is")))
            }
            Err(Unfit::Damaged) => {
                let moved = storage.set_aside(&self.name);
                let other =
                    moved.map_err(|why| Error::new(format!("{place} is damaged; {why}")))?;
                let other = storage.place(&other);
                notices.warn(format!("The save was damaged, and has been set aside as {other}"));
                Ok(None)
            }
        }
    }

    fn keep(&mut self, storage: &Storage, notices: &mut Notices) {
        match self.write(storage, notices) {
            Ok(()) => (self.stored, self.is_told) = (self.save.clone(), false),
            Err(why) => self.tell(&why, notices),
        }
        self.tried = self.save.clone();
    }

    /// The game may be open in another window too, whose wins and changes must not be lost.
    fn write(&mut self, storage: &Storage, notices: &mut Notices) -> Result<(), Error> {
        let theirs = self.read(storage, notices)?.unwrap_or_else(|| self.stored.clone());
        for (level, best) in &theirs.progress.levels {
            if self.stored.progress.levels.get(level) != Some(best) {
                self.save.progress.note(level, *best);
            }
        }
        storage.write(&self.name, self.save.over(theirs, &self.stored).text().as_bytes())
    }

    fn tell(&mut self, why: &Error, notices: &mut Notices) {
        if !std::mem::replace(&mut self.is_told, true) {
            notices.warn(format!("Progress and settings cannot be saved for now: {why}"));
        }
    }
}

#[cfg(test)]
mod tests;
