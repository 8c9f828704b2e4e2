//! A level and its look, kept up to date with their files.

use std::{path::PathBuf, sync::Arc};

use super::look::LiveLook;
use crate::app::{Host, LookChoice, Start, catalog::display_name, terminal, watch::Watch};
use crate::assets::{Error, Location};
use crate::check;
use crate::game::Game;
use crate::world::{Loaded, World};

pub(super) struct LiveLevel {
    pub file: Location,
    pub game: Game,
    pub look: LiveLook,
    /// What the world is read from: the level's file and those that it names. A world that was
    /// handed over has none.
    sources: Vec<Location>,
    /// That the world was read from.
    text: String,
    watch: Option<Watch>,
    level_fault: Option<Error>,
}

impl LiveLevel {
    pub fn open(file: Location, start: &Start, choice: LookChoice) -> Result<Self, Error> {
        let mut sources = Vec::new();
        let (world, text) = read(&file, &mut sources)?;
        let world = Arc::new(world);
        let start = start.pose(&world)?;
        Ok(Self { sources, text, ..Self::of(Game::starting_at(world, start), file, choice)? })
    }

    /// For a world that may be newer than its file. Only its look is kept up to date.
    pub fn of(game: Game, file: Location, choice: LookChoice) -> Result<Self, Error> {
        Ok(Self {
            file,
            look: LiveLook::load(choice, game.world())?,
            game,
            sources: Vec::new(),
            text: String::new(),
            watch: None,
            level_fault: None,
        })
    }

    pub fn title(&self) -> String {
        self.game.world().about.title.clone().unwrap_or_else(|| display_name(&self.file))
    }

    /// Why what is on screen is older than the files.
    pub fn fault(&self) -> Option<&Error> {
        self.level_fault.as_ref().or(self.look.fault.as_ref())
    }

    /// Gives the renderer the look, and starts to watch the files.
    pub fn enter(&mut self, host: &mut Host) {
        self.look.show(&self.game, host);
        self.watch_files(host);
    }

    pub fn change_look(&mut self, choice: LookChoice, host: &mut Host) {
        self.look.choice = choice;
        self.look.reload(&self.game, host);
        self.watch_files(host);
    }

    /// Takes up what has been saved. True if the game now has a new world.
    pub fn refresh(&mut self, host: &mut Host) -> bool {
        if !self.watch.as_ref().is_some_and(Watch::take_change) {
            return false;
        }
        let is_new = !self.sources.is_empty() && self.reload_level();
        self.look.reload(&self.game, host);
        self.watch_files(host);
        match self.fault() {
            None => host.notices.record("reloaded".into()),
            Some(_) => host.notices.clear(),
        }
        is_new
    }

    fn reload_level(&mut self) -> bool {
        let reading = read(&self.file, &mut self.sources);
        self.level_fault = reading.as_ref().err().cloned();
        match reading {
            // Saving a shader leaves the game, the trail and the walk as they are.
            Ok((world, text))
                if text == self.text && world.scenery == self.game.world().scenery =>
            {
                return false;
            }
            Ok((world, text)) => {
                self.game.swap_world(Arc::new(world));
                self.text = text;
            }
            Err(error) => terminal::tell(&error.report()),
        }
        self.level_fault.is_none()
    }

    fn watch_files(&mut self, host: &mut Host) {
        let look = self.look.choice.place(self.game.world());
        let places = self.sources.iter().chain(&look).chain(&self.look.wanted.program.images);
        let paths: Vec<PathBuf> =
            places.filter_map(|place| Some(place.disk_path()?.into())).collect();
        let watched = match &mut self.watch {
            Some(watch) => watch.set(&paths),
            None if paths.is_empty() => Ok(()),
            None => {
                Watch::new(&host.context).and_then(|watch| self.watch.insert(watch).set(&paths))
            }
        };
        if let Err(error) = watched {
            terminal::warn(&format!("saved files may not be reloaded: {error}"));
        }
    }
}

/// An author's own file has its warnings printed.
fn read(file: &Location, sources: &mut Vec<Location>) -> Result<(World, String), Error> {
    let loaded = Loaded::open(file)?;
    *sources = [file].into_iter().chain(&loaded.files).cloned().collect();
    let source = loaded.source.clone();
    let world = loaded.sound()?;
    let warnings = if file.disk_path().is_some() { check::warnings(&world) } else { Vec::new() };
    if !warnings.is_empty() {
        terminal::tell(&source.report(&warnings));
    }
    Ok((world, source.text))
}
