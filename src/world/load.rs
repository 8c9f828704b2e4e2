//! From a level's file or text to a world.

use std::path::Path;

use super::World;
use crate::assets::{Diagnostic, Error, Location, Source, mesh_error, other_format};
use crate::level;

/// A faulty level with more segments than this is refused at once. A smaller one is still built,
/// to find the faults of its geometry in the same run.
const PATIENCE: usize = 50_000;

/// As much of a level as is sound, and what is wrong with the rest.
pub(crate) struct Loaded {
    pub source: Source,
    pub world: World,
    pub diagnostics: Vec<Diagnostic>,
    /// The other files that the level names.
    #[cfg_attr(not(feature = "app"), expect(dead_code))]
    pub files: Vec<Location>,
}

impl Loaded {
    /// Fails only if there is no text to read, or it is another program's.
    pub fn open(file: &Location) -> Result<Self, Error> {
        let opened = file.source().and_then(|source| match other_format(&source) {
            Some(what) => Err(Error::new(format!("{file} is {what}"))),
            None => Ok(Self::read(source, Some(file.parent()), PATIENCE)),
        });
        match mesh_error(file) {
            Some(error) if !opened.as_ref().is_ok_and(Self::is_meant_as_level) => Err(error),
            _ => opened,
        }
    }

    /// A faulty level is told from other text by its rooms.
    fn is_meant_as_level(&self) -> bool {
        let begins_room =
            |line: &str| line.trim_start_matches([' ', '\t', '[']).starts_with("room");
        !self.diagnostics.iter().any(Diagnostic::is_error)
            || self.source.text.lines().any(begins_room)
    }

    /// Builds what is sound, however large. Paths in the level start from `folder`.
    #[cfg(feature = "app")]
    pub fn new(source: Source, folder: Option<Location>) -> Self {
        Self::read(source, folder, usize::MAX)
    }

    fn read(source: Source, folder: Option<Location>, patience: usize) -> Self {
        let level::Reading { level, mut diagnostics, files } =
            level::read(&source, folder.as_ref());
        let world = World::build(level, folder, &mut diagnostics, patience);
        Self { source, world, diagnostics, files }
    }

    /// The world, unless the level has errors.
    pub fn sound(self) -> Result<World, Error> {
        match self.diagnostics.iter().any(Diagnostic::is_error) {
            true => Err(Error::from_diagnostics(&self.source, &self.diagnostics)),
            false => Ok(self.world),
        }
    }
}

impl World {
    /// Loads the level file at a path or, if there is none, the built-in level of that name.
    ///
    /// # Errors
    /// If it cannot be read or is not sound. The error lists every fault, with its line.
    pub fn load(path_or_name: impl AsRef<Path>) -> Result<Self, Error> {
        Loaded::open(&level::Target::find(path_or_name)?.first_level()?)?.sound()
    }

    /// Reads a level from its text. It has no folder, so it cannot name other files.
    ///
    /// # Errors
    /// If it is not sound. The error lists every fault, with its line.
    pub fn parse(text: &str) -> Result<Self, Error> {
        Loaded::read(Source::new("level", text), None, PATIENCE).sound()
    }
}
