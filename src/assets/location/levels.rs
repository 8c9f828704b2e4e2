//! Finding levels: by the name that a user gives, or in a folder.

use std::path::Path;

use super::Location;
use crate::assets::{Error, did_you_mean, disk, quoted};

impl Location {
    /// The level's file, or the folder of levels, that a user means: a path from `folder`, or else
    /// a built-in name.
    pub fn level_or_folder(folder: &Path, path: &Path) -> Result<Self, Error> {
        let name = path.to_string_lossy();
        if name.is_empty() {
            return Err(Error::new("the level's name is empty"));
        }
        let on_disk = Self::disk(folder.join(path));
        let in_gallery = |name: &str| Self::built_in(&format!("levels/{name}"));
        let places = [on_disk.clone(), in_gallery(&format!("{name}.toml")), in_gallery(&name)];
        // A path such as `..` is no built-in name.
        let is_path =
            name.contains('\\') || name.split('/').any(|it| matches!(it, "" | "." | ".."));
        let mut places = places.into_iter().take(if is_path { 1 } else { 3 }).enumerate();
        let found = places.find(|(order, place)| match place.is_dir() {
            true => !place.levels().is_empty(),
            // `torus.toml` is a path that the user got wrong, not the built-in `torus`.
            false => *order < 2 && place.exists(),
        });
        found.map(|(_, place)| place).ok_or_else(|| on_disk.no_such_level(&name))
    }

    /// Each level and game at the top of `levels/`, in name order. A game's location is its folder.
    pub fn built_in_levels() -> Vec<(String, Self)> {
        let entries = Self::built_in("levels").list().into_iter();
        let mut levels: Vec<_> = entries
            .filter(|entry| entry.is_level() || !entry.levels().is_empty())
            .map(|entry| (entry.name().trim_end_matches(".toml").to_owned(), entry))
            .collect();
        levels.sort();
        levels
    }

    /// The `.toml` files of a folder, in name order, but with `2` before `10`.
    pub fn levels(&self) -> Vec<Self> {
        let mut levels: Vec<_> = self.list().into_iter().filter(Self::is_level).collect();
        levels.sort_by(|a, b| alphanumeric_sort::compare_str(a.name(), b.name()));
        levels
    }

    fn is_level(&self) -> bool {
        // A game may keep its look's settings beside its levels.
        let name = self.name().to_lowercase();
        name.ends_with(".toml") && name != "look.toml" && self.is_file()
    }

    fn no_such_level(&self, name: &str) -> Error {
        if self.is_dir() {
            return Error::new(format!("the folder {self} has no level (no .toml file) in it"));
        }
        if let Some(Err(error)) = self.disk_path().map(disk::exists) {
            return Error::new(format!("cannot read {self}: {error}"));
        }
        let gallery = Self::built_in_levels();
        let built_in = gallery.iter().map(|(name, _)| name.as_str());
        let help = self
            .suggestion()
            .or_else(|| did_you_mean(name.trim_end_matches(".toml"), built_in))
            .unwrap_or_else(|| match cfg!(page) {
                true => "the gallery shows the built-in levels".into(),
                false => "`unflat list` names the built-in levels".into(),
            });
        Error::new(format!("there is no file or built-in level named {}; {help}", quoted(name)))
    }
}
