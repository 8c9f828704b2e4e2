//! A game file, read again whenever it is saved.

use super::{Host, terminal, watch::Watch};
use crate::assets::{Error, Location};
use crate::level::GameFile;

pub(super) struct GameWatch {
    file: Location,
    /// Those that its last good version names.
    others: Vec<Location>,
    watch: Option<Watch>,
    has_begun: bool,
    /// Why the game is older than its file.
    pub fault: Option<Error>,
}

impl GameWatch {
    pub fn new(file: Location) -> Self {
        Self { file, others: Vec::new(), watch: None, has_begun: false, fault: None }
    }

    pub fn read(&mut self) -> Result<GameFile, Error> {
        let read = GameFile::open(&self.file);
        self.fault = read.as_ref().err().cloned();
        read.inspect(|game| self.others.clone_from(&game.files))
    }

    /// Called in each frame. Gives the new version, if a sound one has been saved.
    pub fn refresh(&mut self, host: &mut Host) -> Option<GameFile> {
        let is_saved = self.watch.as_ref().is_some_and(Watch::take_change);
        let read = is_saved.then(|| self.read());
        if is_saved || !std::mem::replace(&mut self.has_begun, true) {
            // The file that a faulty version lacks may be the next to be saved.
            let beside = self.fault.as_ref().map(|_| self.file.parent());
            let places = [&self.file].into_iter().chain(&self.others).chain(&beside);
            Watch::follow(&mut self.watch, &host.context, places);
        }
        let game = read?.inspect_err(|error| terminal::tell(&error.report())).ok()?;
        host.notices.record("reloaded".into());
        Some(game)
    }
}
