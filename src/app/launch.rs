//! The screens that the window opens with.

use std::{path::Path, rc::Rc};

use super::{LookChoice, Screen, Start, Target, catalog::Catalog, menu::Menu, play::Play};
use crate::assets::Error;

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
    let catalog = Rc::new(Catalog::round(&target));
    let play = Play::open(catalog.clone(), target.level, start, look.clone())?;
    Ok(vec![Box::new(Menu::new(catalog, look)), Box::new(play)])
}
