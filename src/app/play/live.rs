//! A level, its scripts and its look, kept up to date with their files.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::look::LiveLook;
use crate::app::{Host, LookChoice, Start, catalog::display_name, terminal, watch::Watch};
use crate::assets::{Clip, Error, Location};
use crate::check;
use crate::game::Game;
use crate::level::Pictured;
use crate::script::{Script, Unfit};
use crate::world::{Loaded, Pose, World};

pub(in crate::app) struct LiveLevel {
    pub(super) file: Location,
    pub(super) game: Game,
    pub(super) look: LiveLook,
    /// As it was last read. The game's own may have other portals, and older scripts.
    world: Arc<World>,
    /// What that is read from: the level's file and those that it names, or only its scripts.
    sources: Vec<Location>,
    /// The level's file as it was last read. `None` for a world that was handed over.
    text: Option<String>,
    watch: Option<Watch>,
    level_fault: Option<Error>,
}

/// What a reload has given the game.
#[derive(Clone, Copy)]
pub(super) enum Renewed {
    Scripts,
    World,
}

impl LiveLevel {
    pub fn open(file: Location, start: &Start, choice: LookChoice) -> Result<Self, Error> {
        let mut sources = Vec::new();
        let (world, text) = read(&file, &mut sources)?;
        let level = Self::of(start.pose(&world)?, Arc::new(world), file, choice)?;
        Ok(Self { sources, text: Some(text), ..level })
    }

    /// For a world that may be newer than its file. Only its scripts and look are kept up to date.
    pub fn of(
        start: Pose,
        world: Arc<World>,
        file: Location,
        choice: LookChoice,
    ) -> Result<Self, Error> {
        let sources = BTreeSet::from_iter(world.scripts().map(|script| &script.value.file));
        Ok(Self {
            file,
            look: LiveLook::load(choice, &world)?,
            game: Game::starting_at(world.clone(), start),
            sources: sources.into_iter().cloned().collect(),
            world,
            text: None,
            watch: None,
            level_fault: None,
        })
    }

    /// Begins a new game in the level as it was last read.
    pub fn restart(&mut self, start: &Start) {
        // A reload may have taken away the room that a flag named.
        let start = start.pose(&self.world).unwrap_or(self.world.start());
        self.game = Game::starting_at(self.world.clone(), start);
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

    /// Takes up what has been saved.
    pub(super) fn refresh(&mut self, host: &mut Host) -> Option<Renewed> {
        if !self.watch.as_ref().is_some_and(Watch::take_change) {
            return None;
        }
        let renewed = self.reload_level().inspect_err(|error| terminal::tell(&error.report()));
        self.level_fault = renewed.clone().err();
        self.look.reload(&self.game, host);
        self.watch_files(host);
        match self.fault() {
            None => host.notices.record("reloaded".into()),
            Some(_) => host.notices.clear(),
        }
        renewed.unwrap_or_default()
    }

    fn reload_level(&mut self) -> Result<Option<Renewed>, Error> {
        let (new, text) = match self.text {
            Some(_) => read(&self.file, &mut self.sources).map(|(new, text)| (new, Some(text)))?,
            None => (with_scripts_read_again(&self.world)?, None),
        };
        let old = std::mem::replace(&mut self.world, Arc::new(new));
        let new = &self.world;
        let is_same_text = text == self.text;
        self.text = text;
        let has_same_files = new.scenery == old.scenery
            && pictures(new).eq(pictures(&old))
            && clips(new).eq(clips(&old));
        Ok(if !(is_same_text && has_same_files) {
            self.game.swap_world(new.clone());
            Some(Renewed::World)
        } else if new.scripts().ne(old.scripts()) {
            self.game.swap_scripts(new);
            Some(Renewed::Scripts)
        } else {
            // Saving a shader leaves the game, the trail and the walk as they are.
            None
        })
    }

    fn watch_files(&mut self, host: &mut Host) {
        let look = self.look.choice.place(self.game.world());
        let places = self.sources.iter().chain(&look).chain(&self.look.wanted.program.images);
        Watch::follow(&mut self.watch, &host.context, places);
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

/// Those of the player and of every other body.
fn pictures(world: &World) -> impl Iterator<Item = &Pictured> {
    let of_rooms = world.objects.iter().flat_map(|room| {
        let balls = room.balls.iter().map(|it| &it.picture);
        let pickups = room.pickups.iter().map(|it| &it.picture);
        balls.chain(pickups).chain(room.actors.iter().map(|it| &it.picture))
    });
    of_rooms.chain([&world.player.picture])
}

fn clips(world: &World) -> impl Iterator<Item = &Clip> {
    let sources = world.objects.iter().flat_map(|room| {
        let carried = room.actors.iter().filter_map(|it| it.sound.as_ref());
        room.sounds.iter().map(|it| &it.source).chain(carried)
    });
    let named = world.audio.sounds.values().flat_map(|it| &it.value);
    sources.map(|it| &it.sound).chain(&world.audio.music).chain(named).map(|it| &it.file)
}

fn with_scripts_read_again(world: &World) -> Result<World, Error> {
    let (mut world, mut read) = (world.clone(), HashMap::new());
    let actors = Arc::make_mut(&mut world.objects).iter_mut().flat_map(|room| &mut room.actors);
    let behaviours = actors.map(|actor| &mut actor.behaviour).chain([&mut world.behaviour]);
    for script in behaviours.flat_map(|it| &mut it.script).map(|it| &mut it.value) {
        if !read.contains_key(&script.file) {
            let new = Script::read(&script.file).map_err(Unfit::into_error)?;
            read.insert(script.file.clone(), Arc::new(new));
        }
        *script = read[&script.file].clone();
    }
    Ok(world)
}
