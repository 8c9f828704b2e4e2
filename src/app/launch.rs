//! The screens that the window opens with.

use std::{path::Path, rc::Rc};

use super::{LookChoice, Screen, Start, catalog::Catalog, menu::Menu, play::Play};
use crate::assets::Error;
use crate::level::Target;

/// The menu of the built-in levels.
pub(crate) fn gallery() -> Vec<Box<dyn Screen>> {
    vec![Box::new(Menu::new(Rc::new(Catalog::gallery()), LookChoice::default()))]
}

/// A level or a game being played, over the menu that leaving it leads to.
pub(crate) fn playing(
    name_or_path: &Path,
    start: &Start,
    look: LookChoice,
) -> Result<Vec<Box<dyn Screen>>, Error> {
    let target = Target::find(name_or_path)?;
    let level = target.first_level()?;
    let folder = match target {
        Target::Level(_) => None,
        Target::Folder(folder) => Some(folder),
        Target::Game(file) => Some(file.parent()),
    };
    let catalog = Rc::new(Catalog::round(&level, folder.as_ref()));
    let play = Play::open(catalog.clone(), level, start, look.clone())?;
    Ok(vec![Box::new(Menu::new(catalog, look)), Box::new(play)])
}
