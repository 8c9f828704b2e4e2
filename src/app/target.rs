//! What a `LEVEL` on the command line, or a dropped file, stands for.

use std::path::Path;

use crate::assets::{Error, Location};

pub(crate) struct Target {
    /// The level, or a game's first.
    pub level: Location,
    /// The folder, if a whole game was named.
    pub game: Option<Location>,
}

impl Target {
    pub fn find(name_or_path: &Path) -> Result<Self, Error> {
        let level = Location::level(name_or_path)?;
        let named = match level {
            Location::Disk(_) => Location::disk(name_or_path),
            Location::Memory(..) => {
                Location::built_in("levels").join(&name_or_path.to_string_lossy())
            }
        };
        Ok(Self { game: (named == level.parent()).then_some(named), level })
    }

    pub fn levels(self) -> Vec<Location> {
        self.game.map_or_else(|| vec![self.level], |game| game.levels())
    }
}
