//! Notices when files are saved.

#[cfg(page)]
mod page;
#[cfg(desktop)]
mod system;
mod touches;

#[cfg(page)]
pub(crate) use page::Watch;
#[cfg(desktop)]
pub(crate) use system::Watch;

use super::terminal;
use crate::assets::Location;

impl Watch {
    /// Has a watch follow those of these places that are on the disk. It is made once one is.
    pub(super) fn follow<'a>(
        watch: &mut Option<Self>,
        context: &egui::Context,
        places: impl Iterator<Item = &'a Location>,
    ) {
        let paths = Vec::from_iter(places.filter_map(|place| Some(place.disk_path()?.into())));
        let watched = match watch {
            Some(watch) => watch.set(&paths),
            None if paths.is_empty() => Ok(()),
            None => Self::new(context).and_then(|new| watch.insert(new).set(&paths)),
        };
        if let Err(error) = watched {
            terminal::warn(&format!("saved files may not be reloaded: {error}"));
        }
    }
}
