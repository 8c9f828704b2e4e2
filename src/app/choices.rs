//! What a user asks for in place of a level's own look.

use std::path::PathBuf;

use crate::assets::{Error, Location};
use crate::render::Look;
use crate::world::World;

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
