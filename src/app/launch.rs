//! The screens that the window opens with.

use std::{path::Path, rc::Rc};

use super::game::GameScreen;
use super::{LookChoice, Screen, Start, catalog::Catalog, menu::Menu, play::Play};
use crate::assets::Error;
use crate::level::Target;

/// The menu of the built-in levels.
pub(crate) fn gallery() -> Vec<Box<dyn Screen>> {
    vec![Box::new(Menu::new(Rc::new(Catalog::gallery()), LookChoice::default()))]
}

/// A level or a game being played, over the menu that leaving it leads to, if there is one.
pub(crate) fn playing(
    name_or_path: &Path,
    start: &Start,
    look: LookChoice,
) -> Result<Vec<Box<dyn Screen>>, Error> {
    let target = Target::find(name_or_path)?;
    // These flags are about one level, so whoever gives them is at work on the first.
    let is_of_a_level = *start != Start::default() || !look.params.is_empty();
    if let (Target::Game(file), false) = (&target, is_of_a_level) {
        let is_built_in = file.disk_path().is_none();
        let mut screens = Vec::<Box<dyn Screen>>::new();
        if is_built_in {
            let catalog = Catalog::gallery();
            catalog.make_current(&file.parent());
            screens.push(Box::new(Menu::new(Rc::new(catalog), look.clone())));
        }
        screens.push(Box::new(GameScreen::open(file.clone(), look, is_built_in)?));
        return Ok(screens);
    }
    let level = target.first_level()?;
    let catalog = Rc::new(Catalog::round(&level, &target));
    let play = Play::open(catalog.clone(), level, start, look.clone())?;
    Ok(vec![Box::new(Menu::new(catalog, look)), Box::new(play)])
}
