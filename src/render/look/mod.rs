//! A look: a folder of WGSL files that colour the picture. It is checked without a GPU.

mod constants;
mod files;
mod inputs;
mod module;
mod params;
mod program;
mod tokens;

use std::{path::Path, sync::Arc};

use crate::assets::{Diagnostic, Error, Location, did_you_mean, one_of, quoted};
use crate::world::World;
pub(crate) use constants::Constants;
use files::Files;
pub(crate) use inputs::{Input, MOST_PASSES};
pub(crate) use params::{MOST_PARAMS, Params};
pub(crate) use program::{Habits, Program, Stage};

/// The shaders that colour a picture, with values for their parameters.
#[derive(Clone, Debug)]
pub struct Look {
    pub(crate) params: Params,
    pub(crate) program: Arc<Program>,
    pub(crate) folder: Location,
}

impl Look {
    pub(crate) const BUILT_IN: [&str; 7] =
        ["default", "flat", "xray", "ink", "neon", "blueprint", "explorer"];
    /// These come before a user's look of the same name. The others are newer, and a level that
    /// names its own folder must go on getting it.
    pub(crate) const FIRST: &[&str] = Self::BUILT_IN.split_at(4).0;

    /// Loads the built-in look of this name, or else the folder at this path. Write `./flat` for a
    /// folder that is named `default`, `flat`, `xray` or `ink`. Under any other name, a folder that
    /// holds a look comes first.
    ///
    /// # Errors
    /// If there is no such look, or one of its files is faulty. The error gives the file and line.
    pub fn load(name_or_folder: impl AsRef<Path>) -> Result<Self, Error> {
        let path = name_or_folder.as_ref();
        Self::open(&Self::find(&path.to_string_lossy(), Some(Location::disk(path)))?)
    }

    /// The look that a level names, or else the default, with the level's parameters.
    ///
    /// # Errors
    /// If that look cannot be loaded.
    pub fn of(world: &World) -> Result<Self, Error> {
        let mut look = Self::open(&Self::folder_of(world)?)?;
        look.apply_level_params(world);
        Ok(look)
    }

    /// Sets a parameter that the look declares: a colour is three numbers from 0 to 1, and a switch
    /// is 0 or 1.
    ///
    /// # Errors
    /// If it declares none of that name, or one with another count of numbers or another range.
    pub fn set_param(&mut self, name: &str, value: &[f64]) -> Result<(), Error> {
        self.params
            .set(name, value)
            .map_err(|why| Error::new(format!("{}: {}", why.message, why.help)))
    }

    /// Where the level's own look is.
    pub(crate) fn folder_of(world: &World) -> Result<Location, Error> {
        let name = world.style.look.as_ref().map_or("default", |name| &name.value);
        Self::find(name, world.folder.as_ref().map(|folder| folder.join(name)))
    }

    /// The built-in look `name`, or else `folder`.
    pub(crate) fn find(name: &str, folder: Option<Location>) -> Result<Location, Error> {
        let folder = folder.filter(Location::is_dir);
        let is_own = folder.as_ref().is_some_and(Self::is_in) && !Self::FIRST.contains(&name);
        if Self::BUILT_IN.contains(&name) && !is_own {
            return Ok(files::built_in(name));
        }
        folder.ok_or_else(|| {
            let help = did_you_mean(name, Self::BUILT_IN)
                .unwrap_or_else(|| format!("name a folder, or {}", one_of(Self::BUILT_IN)));
            Error::new(format!("there is no look {}: {help}", quoted(name)))
        })
    }

    /// Whether a folder has any of a look's files.
    pub(crate) fn is_in(folder: &Location) -> bool {
        files::are_in(folder)
    }

    pub(crate) fn open(folder: &Location) -> Result<Self, Error> {
        let files = Files::read(folder)?;
        let params = Params::declare(&files.settings.params).map_err(|it| files.faulty(&it))?;
        let program = Arc::new(Program::new(&files, &params)?);
        Ok(Self { params, program, folder: folder.clone() })
    }

    /// The files that the look in a folder is made from.
    #[cfg(feature = "app")]
    pub(crate) fn files_in(folder: &Location) -> Result<Vec<Location>, Error> {
        Ok(Files::read(folder)?.used())
    }

    /// Takes those of a level's parameters that fit this look, and gives an error for each other.
    pub(crate) fn apply_level_params(&mut self, world: &World) -> Vec<Diagnostic> {
        let refusals = world.style.params.iter().filter_map(|(name, numbers)| {
            let why = self.params.set(&name.value, numbers).err()?;
            Some(Diagnostic::error(name.span.clone(), why.message).help(why.help))
        });
        refusals.collect()
    }

    /// Writes the values of these parameters into the look's `look.toml`, and leaves the rest of it.
    #[cfg(feature = "app")]
    pub(crate) fn save_params(&self, names: &[&str]) -> Result<(), Error> {
        let values = self.params.iter().filter(|(param, _)| names.contains(&&*param.name.value));
        files::save_params(&self.folder, values)
    }
}
