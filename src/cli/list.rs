//! `unflat list`

use super::{EarlyEnd, output};
use crate::assets::{Location, harmless};
use crate::level;

pub(super) fn run() -> Result<(), EarlyEnd> {
    let entries = Location::built_in_levels();
    let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, place) in entries {
        let of_game = place.levels();
        let file = of_game.first().unwrap_or(&place);
        let level = level::read(&file.source()?, Some(&file.parent())).level.settings.about;
        let mut about = level.description.or(level.title).unwrap_or_default();
        if !of_game.is_empty() {
            about = format!("A game of {} levels. {about}", of_game.len());
        }
        let line = format!("{name:width$}  {}", harmless(&about).replace('\n', " "));
        text.extend([line.trim_end(), "\n"]);
    }
    output::print(text)
}
