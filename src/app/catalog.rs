//! The levels that the menu shows, and that the next and previous keys go through.

use std::cell::Cell;

use crate::assets::Location;
use crate::level::Target;

/// The gallery's order, from the plain to the strange. A level in neither list ends the first.
const ILLUSIONS: [&str; 11] = [
    "long-tunnel",
    "short-tunnel",
    "hut",
    "pillar",
    "three-rooms",
    "six-rooms",
    "rewired-flat",
    "scaling-tunnel",
    "shear-corridor",
    "hall-of-mirrors",
    "room-in-itself",
];
const SURFACES: [&str; 12] = [
    "torus",
    "mobius-strip",
    "klein-bottle",
    "klein-pool",
    "projective-plane",
    "cone",
    "cube",
    "five-squares",
    "genus-two",
    "spider-and-fly",
    "dodecahedron",
    "tokarsky",
];

pub(super) struct Catalog {
    pub title: String,
    pub tagline: &'static str,
    /// None is empty.
    pub sections: Vec<Section>,
    /// The place of the level that is selected in the menu, or was last played.
    pub current: Cell<usize>,
}

pub(super) struct Section {
    pub heading: String,
    is_game: bool,
    pub levels: Vec<Location>,
}

impl Section {
    fn new(heading: &str) -> Self {
        Self { heading: heading.into(), is_game: false, levels: Vec::new() }
    }

    fn of_game(heading: String, folder: &Location) -> Self {
        Self {
            heading,
            is_game: true,
            levels: Target::at(folder.clone()).levels().unwrap_or_default(),
        }
    }
}

impl Catalog {
    pub fn gallery() -> Self {
        let mut entries = Location::built_in_levels();
        let place_in_tour = |name: &str| ILLUSIONS.iter().chain(&SURFACES).position(|n| *n == name);
        entries.sort_by_key(|(name, _)| place_in_tour(name).unwrap_or(usize::MAX));
        let mut sections = vec![Section::new("Illusions"), Section::new("Surfaces")];
        for (name, place) in entries {
            match place.is_dir() {
                true => sections.push(Section::of_game(display_name(&place), &place)),
                false => {
                    sections[usize::from(SURFACES.contains(&name.as_str()))].levels.push(place)
                }
            }
        }
        sections.retain(|section| !section.levels.is_empty());
        let tagline =
            "Rooms that cannot exist, joined by portals that cannot be seen. Pick one and walk in.";
        Self { title: "unflat".into(), tagline, sections, current: Cell::new(0) }
    }

    /// A user's game stands alone. A user's level comes before the gallery.
    pub fn round(level: &Location, game: Option<&Location>) -> Self {
        match (level, game) {
            (Location::Memory(..), _) => Self::gallery(),
            (_, Some(game)) => {
                let sections = vec![Section::of_game("Levels".into(), game)];
                let (title, current) = (display_name(game), Cell::new(0));
                Self { title, tagline: "Pick a level.", sections, current }
            }
            (level, None) => {
                let mut catalog = Self::gallery();
                let own = Section { levels: vec![level.clone()], ..Section::new("Your level") };
                catalog.sections.insert(0, own);
                catalog
            }
        }
    }

    pub fn levels(&self) -> impl Iterator<Item = &Location> {
        self.sections.iter().flat_map(|section| &section.levels)
    }

    /// If the current level is of a game: its number there, from 1, and how many the game has.
    pub fn progress(&self) -> Option<[usize; 2]> {
        let mut place = self.current.get();
        for Section { levels, is_game, .. } in &self.sections {
            if place < levels.len() {
                return is_game.then_some([place + 1, levels.len()]);
            }
            place -= levels.len();
        }
        None
    }

    /// A level that is not listed leaves the current one as it is.
    pub fn make_current(&self, file: &Location) {
        self.current.set(self.place_of(file).unwrap_or(self.current.get()));
    }

    /// A goal may spell the path of its next level in another way.
    pub fn place_of(&self, file: &Location) -> Option<usize> {
        self.levels().position(|level| level.is_same(file))
    }
}

/// "Long tunnel" for `long-tunnel.toml`.
pub(super) fn display_name(place: &Location) -> String {
    // The folder `.` has its name only in its full path.
    let full = place.disk_path().and_then(|path| path.canonicalize().ok()).map(Location::disk);
    let name = Some(place.name()).filter(|name| !name.is_empty());
    let name = name.or(full.map(|full| full.name())).unwrap_or_default();
    let words = name.trim_end_matches(".toml").trim_end_matches(".unflat").replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
