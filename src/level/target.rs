//! What a `LEVEL` on the command line, or a dropped file, stands for.

use std::path::Path;

use super::format::{GameFile, is_game_file};
use crate::assets::{Error, Location};

pub(crate) enum Target {
    Level(Location),
    /// One with levels, and no game file.
    Folder(Location),
    /// The place of a game file, which stands for its whole folder.
    Game(Location),
}

impl Target {
    pub fn find(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::find_in(Path::new(""), name_or_path.as_ref())
    }

    /// The same, where a path starts from `folder`.
    pub fn find_in(folder: &Path, path: &Path) -> Result<Self, Error> {
        Location::level_or_folder(folder, path).map(Self::at)
    }

    pub fn at(place: Location) -> Self {
        if place.is_dir() {
            return GameFile::place_in(&place).map_or(Self::Folder(place), Self::Game);
        }
        if is_game_file(&place) { Self::Game(place) } else { Self::Level(place) }
    }

    #[cfg(feature = "app")]
    pub fn place(&self) -> &Location {
        let (Self::Level(place) | Self::Folder(place) | Self::Game(place)) = self;
        place
    }

    /// In the order of play.
    pub fn levels(&self) -> Result<Vec<Location>, Error> {
        Ok(match self {
            Self::Level(file) => vec![file.clone()],
            Self::Folder(folder) => folder.levels(),
            Self::Game(file) => GameFile::open(file)?.levels().collect(),
        })
    }

    pub fn first_level(&self) -> Result<Location, Error> {
        self.levels()?.into_iter().next().ok_or_else(|| Error::new("the folder has no level in it"))
    }
}
