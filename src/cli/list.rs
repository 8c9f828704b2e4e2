//! `unflat list`

use super::{EarlyEnd, output};
use crate::assets::{Error, Location, harmless};
use crate::level::{self, GameFile, Target};

pub(super) fn run() -> Result<(), EarlyEnd> {
    let entries = Location::built_in_levels();
    let width = entries.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let mut text = String::new();
    for (name, place) in entries {
        let about = about(Target::at(place))?;
        let line = format!("{name:width$}  {}", harmless(&about).replace('\n', " "));
        text.extend([line.trim_end(), "\n"]);
    }
    output::print(text)
}

fn about(target: Target) -> Result<String, Error> {
    let words = match &target {
        Target::Game(file) => GameFile::open(file)?.game.tagline,
        _ => {
            let file = target.first_level()?;
            let about = level::read(&file.source()?, Some(&file.parent())).level.settings.about;
            about.description.or(about.title)
        }
    };
    let words = words.unwrap_or_default();
    Ok(match target {
        Target::Level(_) => words,
        _ => format!("A game of {} levels. {words}", target.levels()?.len()),
    })
}
