//! What a user asks for in place of a level's own start and look.

use std::path::PathBuf;

use glam::{DMat2, DVec2};

use crate::{
    Error, Look, Pose, RoomId, World,
    diagnostic::{did_you_mean, one_of, quoted},
};

/// Each part that is given replaces that part of the level's start.
#[derive(Clone, Debug, Default)]
pub(crate) struct StartChoice {
    pub room: Option<String>,
    pub at: Option<DVec2>,
    pub frame: Option<DMat2>,
}

impl StartChoice {
    pub fn pose(&self, world: &World) -> Result<Pose, Error> {
        let player = &world.level.player;
        let room = match &self.room {
            None => RoomId(player.room),
            Some(name) => world.room(name).ok_or_else(|| no_such_room(world, name))?,
        };
        world.pose(room, self.at.unwrap_or(player.at), self.frame.unwrap_or(player.frame))
    }
}

fn no_such_room(world: &World, name: &str) -> Error {
    let names = || world.level.rooms.iter().map(|room| room.name.as_str());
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
        let mut look = match &self.look {
            None => Look::of(world)?,
            Some(name) => {
                let mut look = Look::load(name)?;
                look.apply_level_params(world);
                look
            }
        };
        for (name, value) in &self.params {
            look.set_param(name, value)?;
        }
        Ok(look)
    }
}
