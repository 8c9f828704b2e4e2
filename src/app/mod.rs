//! The window, and what it shares with the commands.
//!
//! `window` speaks to the system, `shell` draws frames into any texture, and each `Screen` fills
//! the shell in turn. All input reaches a screen through egui, so screens run with no window.

mod catalog;
mod choices;
pub(crate) mod editor;
pub(crate) mod lesson;
mod menu;
mod notices;
mod play;
mod screen;
mod shell;
mod surface;
mod target;
pub(crate) mod terminal;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod watch;
mod window;

use std::{path::Path, rc::Rc, sync::Arc};

use catalog::Catalog;
pub(crate) use choices::{LookChoice, StartChoice};
use menu::Menu;
use play::Play;
pub(crate) use screen::{Next, Screen, Stage, wheel_zoom};
pub(crate) use target::Target;
pub(crate) use watch::Watch;
pub(crate) use window::open_window;

use crate::{
    assets::{Error, Location},
    world::{Pose, World},
};

/// The menu of the built-in levels.
pub(crate) fn gallery() -> Vec<Box<dyn Screen>> {
    vec![Box::new(Menu::new(Rc::new(Catalog::gallery()), LookChoice::default()))]
}

/// A level or a game being played, over the menu that leaving it leads to.
pub(crate) fn playing(
    name_or_path: &Path,
    start: &StartChoice,
    look: LookChoice,
) -> Result<Vec<Box<dyn Screen>>, Error> {
    let target = Target::find(name_or_path)?;
    let catalog = Rc::new(Catalog::round(&target));
    let play = Play::open(catalog.clone(), target.level, start, look.clone())?;
    Ok(vec![Box::new(Menu::new(catalog, look)), Box::new(play)])
}

/// A world that is being edited, played from a pose. Leaving it leads back to the editor.
pub(crate) fn trial(
    world: Arc<World>,
    pose: Pose,
    file: Location,
) -> Result<Box<dyn Screen>, Error> {
    Ok(Box::new(Play::trial(world, pose, file)?))
}
