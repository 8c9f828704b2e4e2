//! A watch on a page's files. Whatever writes one asks for a frame itself.

use std::cell::Cell;
use std::convert::Infallible;
use std::path::PathBuf;

use super::touches::touches;
use crate::assets::disk;

pub(crate) struct Watch {
    targets: Vec<PathBuf>,
    seen: Cell<disk::Stamp>,
}

impl Watch {
    pub fn new(_: &egui::Context) -> Result<Self, Infallible> {
        Ok(Self { targets: Vec::new(), seen: disk::now().into() })
    }

    pub fn set(&mut self, paths: &[PathBuf]) -> Result<(), Infallible> {
        self.targets = paths.iter().map(|path| disk::key(path).into()).collect();
        Ok(())
    }

    pub fn take_change(&self) -> bool {
        let changed = disk::changed_since(self.seen.replace(disk::now()));
        changed.iter().any(|path| self.targets.iter().any(|target| touches(path.as_ref(), target)))
    }
}
