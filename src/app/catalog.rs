//! The levels that the menu shows, and that the next and previous keys go through.

use std::cell::Cell;

use crate::assets::{Location, disk};
use crate::level::{GameFile, Target};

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
    /// The folder of a game with a game file stands for all of that.
    pub levels: Vec<Location>,
}

impl Section {
    fn new(heading: &str) -> Self {
        Self { heading: heading.into(), is_game: false, levels: Vec::new() }
    }

    fn of_game(heading: String, levels: Vec<Location>) -> Self {
        Self { heading, is_game: true, levels }
    }
}

impl Catalog {
    pub fn gallery() -> Self {
        let mut entries = Location::built_in_levels();
        let place_in_tour = |name: &str| ILLUSIONS.iter().chain(&SURFACES).position(|n| *n == name);
        entries.sort_by_key(|(name, _)| place_in_tour(name).unwrap_or(usize::MAX));
        let mut sections = Vec::from(["Illusions", "Surfaces", "Games"].map(Section::new));
        for (name, place) in entries {
            match Target::at(place.clone()) {
                Target::Level(_) => {
                    sections[usize::from(SURFACES.contains(&name.as_str()))].levels.push(place)
                }
                Target::Game(_) => sections[2].levels.push(place),
                Target::Folder(_) => {
                    sections.push(Section::of_game(display_name(&place), place.levels()))
                }
            }
        }
        sections.retain(|section| !section.levels.is_empty());
        let tagline =
            "Rooms that cannot exist, joined by portals that cannot be seen. Pick one and walk in.";
        Self { title: "unflat".into(), tagline, sections, current: Cell::new(0) }
    }

    /// A game's levels stand alone. A user's other level comes before the gallery.
    pub fn round(level: &Location, target: &Target) -> Self {
        let alone = |title, levels| Self {
            title,
            tagline: "Pick a level.",
            sections: vec![Section::of_game("Levels".into(), levels)],
            current: Cell::new(0),
        };
        let game = GameFile::place_over(level).and_then(|file| GameFile::open(&file).ok());
        let mut catalog = match (game, target) {
            (_, Target::Folder(folder @ Location::Disk(_))) => {
                alone(display_name(folder), folder.levels())
            }
            (Some(game), _) => alone(game.game.name.clone(), game.levels().collect()),
            (None, _) => Self::gallery(),
        };
        if catalog.place_of(level).is_none() {
            let own = Section { levels: vec![level.clone()], ..Section::new("Your level") };
            catalog.sections.insert(0, own);
        }
        catalog
    }

    /// The level so many on from the current one, round the ends and past any game.
    pub fn neighbour(&self, by: isize) -> Option<&Location> {
        let all = Vec::from_iter(self.levels());
        let (current, count) = (self.current.get() as isize, all.len() as isize);
        let mut others =
            (1..=count).map(|steps| all[(current + steps * by).rem_euclid(count) as usize]);
        others.find(|place| !place.is_dir())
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
    let full = place.disk_path().and_then(disk::real).map(Location::disk);
    let name = Some(place.name()).filter(|name| !name.is_empty());
    let name = name.or(full.map(|full| full.name())).unwrap_or_default();
    let words = name.trim_end_matches(".toml").trim_end_matches(".unflat").replace(['-', '_'], " ");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
