//! All that can be asked of a picture: the level, the start, the walk, the look and the framing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use glam::{DMat2, DVec2};

use super::replay::tell_prints;
use super::values::Resolution;
use crate::assets::moves::Input;
use crate::assets::{Error, Location, moves, no_such};
use crate::game::Game;
use crate::level::Target;
use crate::render::Look;
use crate::scene::Scene;
use crate::world::{Loaded, Pose, World};

#[derive(Clone, Debug, Default)]
pub(crate) struct Shot {
    /// Where its paths start from.
    pub folder: PathBuf,
    /// A path, or a built-in level's name.
    pub level: PathBuf,
    pub start: Start,
    pub moves: Moves,
    /// A built-in look's name or a folder. `None` is the level's own.
    pub look: Option<PathBuf>,
    /// Set in this order, after the level's.
    pub params: Vec<(String, Vec<f64>)>,
    pub framing: Framing,
}

impl Shot {
    pub(super) fn load_world(&self) -> Result<World, Error> {
        Loaded::open(&Target::find_in(&self.folder, &self.level)?.first_level()?)?.sound()
    }

    pub(super) fn find_look(&self, world: &World) -> Result<Location, Error> {
        let Some(look) = &self.look else { return Look::folder_of(world) };
        Look::find(&look.to_string_lossy(), Some(Location::disk(self.folder.join(look))))
    }
}

/// Each part that is given replaces that part of the level's start.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Start {
    pub room: Option<String>,
    pub at: Option<DVec2>,
    pub frame: Option<DMat2>,
}

impl Start {
    #[cfg(feature = "app")]
    pub fn at(world: &World, pose: Pose) -> Self {
        let room = Some(world.room_name(pose.room()).to_owned());
        Self { room, at: Some(pose.at()), frame: Some(pose.frame()) }
    }

    /// Fails if a script does so as the game begins.
    pub fn game(&self, world: World) -> Result<Game, Error> {
        let mut game = self.game_keeping_prints(world)?;
        tell_prints(&mut game);
        Ok(game)
    }

    /// The same, but what scripts print at the start is left for the first tick's events.
    pub fn game_keeping_prints(&self, world: World) -> Result<Game, Error> {
        let pose = self.pose(&world)?;
        let mut game = Game::starting_at(Arc::new(world), pose);
        let Some(fault) = game.script_fault().cloned() else { return Ok(game) };
        tell_prints(&mut game);
        Err(fault)
    }

    pub fn pose(&self, world: &World) -> Result<Pose, Error> {
        let player = &world.player;
        let room = match &self.room {
            None => world.origin(player.room).room(),
            Some(name) => world.room(name).ok_or_else(|| no_such_room(world, name))?,
        };
        world.pose(room, self.at.unwrap_or(player.at), self.frame.unwrap_or(player.frame))
    }
}

pub(crate) fn no_such_room(world: &World, name: &str) -> Error {
    no_such("room", name, world.rooms.iter().map(|room| room.name.as_str()))
}

#[derive(Clone, Debug)]
pub(crate) enum Moves {
    File(PathBuf),
    Listed(Arc<[Input]>),
}

impl Default for Moves {
    fn default() -> Self {
        Self::Listed(Arc::default())
    }
}

impl Moves {
    pub(super) fn read(&self, folder: &Path) -> Result<Vec<Input>, Error> {
        match self {
            Self::File(path) => moves::read_moves(&moves::open(&folder.join(path))?),
            Self::Listed(moves) => Ok(moves.to_vec()),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub size: Resolution,
    /// `None` is the level's own.
    pub view: Option<f64>,
    pub samples: u32,
    pub hide_player: bool,
    pub time: f64,
}

impl Default for Framing {
    fn default() -> Self {
        Self { size: Resolution::USUAL, view: None, samples: 4, hide_player: false, time: 0.0 }
    }
}

impl Framing {
    /// The scene with this zoom and clock, its game's pointer, and with or without the player.
    pub fn adjust<'a>(&self, scene: Scene<'a>) -> Scene<'a> {
        let view = self.view.unwrap_or(scene.view);
        let pointer = scene.game().map_or(scene.pointer, |(game, _)| game.pointer());
        Scene {
            view,
            pointer,
            time: self.time + scene.time,
            show_player: !self.hide_player,
            ..scene
        }
    }
}
