//! What a user asks for in place of a level's own start and look.

use std::path::PathBuf;

use glam::{DMat2, DVec2};

use crate::assets::{Error, Location, did_you_mean, one_of, quoted};
use crate::render::Look;
use crate::world::{Pose, World};

/// Each part that is given replaces that part of the level's start.
#[derive(Clone, Debug, Default)]
pub(crate) struct StartChoice {
    pub room: Option<String>,
    pub at: Option<DVec2>,
    pub frame: Option<DMat2>,
}

impl StartChoice {
    pub fn pose(&self, world: &World) -> Result<Pose, Error> {
        let player = &world.player;
        let room = match &self.room {
            None => world.origin(player.room).room(),
            Some(name) => world.room(name).ok_or_else(|| no_such_room(world, name))?,
        };
        world.pose(room, self.at.unwrap_or(player.at), self.frame.unwrap_or(player.frame))
    }
}

fn no_such_room(world: &World, name: &str) -> Error {
    let names = || world.rooms.iter().map(|room| room.name.as_str());
    let help = did_you_mean(name, names()).unwrap_or_else(|| format!("try {}", one_of(names())));
    Error::new(format!("the level has no room named {}; {help}", quoted(name)))
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LookChoice {
    /// A built-in look's name or a folder. `None` is the level's own.
    pub look: Option<PathBuf>,
    /// Set after the level's.
    pub params: Vec<(String, Vec<f64>)>,
}

impl LookChoice {
    pub fn load(&self, world: &World) -> Result<Look, Error> {
        let mut look = self.load_plain(world)?;
        self.params.iter().try_for_each(|(name, value)| look.set_param(name, value)).map(|()| look)
    }

    /// Passes over the parameters that this look lacks, as they may be meant for another.
    pub fn load_what_fits(&self, world: &World) -> Result<Look, Error> {
        let mut look = self.load_plain(world)?;
        self.params.iter().for_each(|(name, value)| _ = look.set_param(name, value));
        Ok(look)
    }

    /// As the user or the level wrote it.
    pub fn name(&self, world: &World) -> String {
        let of_level = world.style.look.as_ref().map_or("default", |name| &name.value);
        self.look.as_ref().map_or(of_level.into(), |path| path.to_string_lossy().into_owned())
    }

    /// Where the look's folder would be. A name that always means a built-in look has none.
    pub fn place(&self, world: &World) -> Option<Location> {
        let name = self.name(world);
        let of_level = || Some(world.folder.as_ref()?.join(&name));
        let place = self.look.as_ref().map(Location::disk).or_else(of_level);
        place.filter(|_| !Look::FIRST.contains(&name.as_str()))
    }

    fn load_plain(&self, world: &World) -> Result<Look, Error> {
        let Some(name) = &self.look else { return Look::of(world) };
        let mut look = Look::load(name)?;
        look.apply_level_params(world);
        Ok(look)
    }
}
