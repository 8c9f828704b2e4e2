//! Where saves lie: the one part of saving that knows of files.

use std::fs;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::assets::writer::{self, Mode};
use crate::assets::{Error, Location};

const LARGEST_SAVE: u64 = 16 << 20;

/// A folder, unless the user has no home.
#[derive(Default)]
pub(in crate::app) struct Storage(pub Option<PathBuf>);

impl Storage {
    pub fn of_user() -> Self {
        Self(etcetera::choose_base_strategy().ok().map(|it| it.data_dir().join("unflat")))
    }

    fn path(&self, name: &str) -> Result<PathBuf, Error> {
        let folder = self.0.as_ref().ok_or_else(|| Error::new("there is no home folder"))?;
        Ok(folder.join(format!("{name}.json")))
    }

    /// For messages.
    pub fn place(&self, name: &str) -> String {
        self.path(name).map_or(name.into(), |path| path.display().to_string())
    }

    /// `None` if nothing has been saved under this name.
    pub fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let file = self.path(name).ok().map(Location::disk).filter(Location::exists);
        file.map(|file| file.read(LARGEST_SAVE)).transpose()
    }

    /// Whole or not at all.
    pub fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        writer::write_all(self.0.as_deref(), Mode::Update, [Ok((self.path(name)?, bytes))])
    }

    /// Moves a save to a name that is free, and gives that.
    pub fn set_aside(&self, name: &str) -> Result<String, Error> {
        let mut number = 1;
        loop {
            let other = format!("{name}.damaged-{number}");
            let path = self.path(&other)?;
            if path.symlink_metadata().is_err() {
                let moved = fs::rename(self.path(name)?, &path);
                return moved.map(|()| other).map_err(|error| writer::cannot_write(&path, error));
            }
            number += 1;
        }
    }
}
