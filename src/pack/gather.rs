//! Finds the files that a level or a game uses, and no others.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use super::Launch;
use super::archive::{self, Files, MOST_BYTES};
use super::layout::{Layout, Place, relative};
use crate::assets::{Error, Location, disk, quoted};
use crate::level::write::{Value, Writer};
use crate::level::{GameFile, Target, is_test_file, onward_fault};
use crate::render::Look;
use crate::world::{Loaded, World};

#[derive(Default)]
pub(crate) struct Pack {
    pub files: Files,
    pub launch: Launch,
    /// The level's or the game's own.
    pub title: Option<String>,
    /// Those of the user's files that come from outside the level's folder.
    pub outside: BTreeSet<PathBuf>,
    pub warnings: Vec<String>,
}

/// Files that name each other, and so keep their places.
struct Group {
    layout: Layout,
    files: BTreeMap<Place, Location>,
}

impl Pack {
    /// `look` stands in for each level's own, as `--look` does. Fails if anything is faulty.
    pub fn gather(target: &Location, look: Option<&Path>) -> Result<Self, Error> {
        let (target, mut pack) = (Target::at(relative(target)), Self::default());
        let entry = target.place();
        let folder = if entry.is_dir() { entry.clone() } else { entry.parent() };
        let mut group = Group::new(folder.clone());
        let mut waiting = target.levels()?;
        match &target {
            Target::Level(_) => {}
            Target::Folder(_) => waiting.retain(|file| !is_test_file(file)),
            Target::Game(file) => {
                let game = GameFile::open(file)?;
                group.extend([file].into_iter().chain(&game.files));
                (waiting, pack.title) = (game.named_levels().collect(), Some(game.game.name));
            }
        }
        let mut seen = BTreeSet::new();
        while let Some(level) = waiting.pop() {
            if !seen.insert(group.layout.add(&level)) {
                continue;
            }
            let loaded = Loaded::open(&level)?;
            group.extend([&level].into_iter().chain(&loaded.files));
            let world = loaded.sound()?;
            if look.is_none() {
                group.extend(&own_files(&Look::folder_of(&world)?)?);
            }
            waiting.extend(onward(&level, &world, &mut pack.warnings));
            if level == *entry {
                pack.title.clone_from(&world.about.title);
            }
        }
        let entry = group.layout.add(entry);
        pack.take(&group, "", &folder)?;
        let path = Some(group.layout.path(&entry, "")).filter(|path| !path.is_empty());
        pack.launch.level = Some(path.unwrap_or(".".into()));
        if let Target::Level(level) = &target {
            pack.add_buttons(level)?;
        }
        look.map_or(Ok(()), |look| pack.add_look(look, &folder)).map(|()| pack)
    }

    /// A level has the buttons of the game that it belongs to, and needs nothing else of that.
    fn add_buttons(&mut self, level: &Location) -> Result<(), Error> {
        let game = GameFile::place_over(level).map(|file| GameFile::open(&file)).transpose()?;
        let Some(game) = game.filter(|game| !game.buttons.is_empty()) else { return Ok(()) };
        let mut file = Writer::new("\n");
        file.header(["game"], false);
        file.entry(["name"], Value::from(game.game.name));
        file.entry(["id"], Value::from(game.game.id));
        file.entry(["levels"], Value::list([level.name()]));
        for button in game.buttons {
            file.header(["button"], true);
            file.entry(["name"], Value::from(button.name.value));
            file.entry(["keys"], Value::list(button.keys.iter().map(|key| key.value)));
            button.label.into_iter().for_each(|label| file.entry(["label"], Value::from(label)));
        }
        let entry = self.launch.level.as_deref().unwrap_or_default();
        let folder = entry.trim_end_matches(|it| it != '/');
        self.files.entry(format!("{folder}game.toml")).or_insert(file.text.trim_start().into());
        Ok(())
    }

    fn add_look(&mut self, look: &Path, home: &Location) -> Result<(), Error> {
        let name = look.to_string_lossy();
        let folder = relative(&Look::find(&name, Some(Location::disk(look)))?);
        if folder.disk_path().is_none() {
            self.launch.look = Some(name.into());
            return Ok(());
        }
        let mut group = Group::new(folder.clone());
        group.extend(&own_files(&folder)?);
        let is_free = |name: &String| !self.files.keys().any(|path| path.starts_with(name));
        let within =
            (1..).map(|number| format!("look-{number}/")).find(is_free).unwrap_or_default();
        let place = group.layout.add(&folder);
        self.launch.look = Some(group.layout.path(&place, &within));
        self.take(&group, &within, home)
    }

    /// Reads a group's files into a folder of the pack. `home` is the level's folder.
    fn take(&mut self, group: &Group, within: &str, home: &Location) -> Result<(), Error> {
        // A symbolic link can lead out of the folder too.
        let real = |place: &Location| disk::real(place.disk_path()?);
        let is_outside = |file: &PathBuf| real(home).is_none_or(|home| !file.starts_with(home));
        self.outside.extend(group.files.values().filter_map(real).filter(is_outside));
        let mut total = archive::size(&self.files);
        for (place, file) in &group.files {
            let (path, bytes) = (group.layout.path(place, within), file.read(MOST_BYTES)?);
            total += bytes.len() as u64;
            archive::within_limits("all that it uses", self.files.len() + 1, total, MOST_BYTES)?;
            if self.files.get(&path).is_some_and(|other| *other != bytes) {
                let path = quoted(&path);
                let help = "move it into the level's folder";
                return Err(Error::new(format!(
                    "{file} and another file would both be {path}; {help}"
                )));
            }
            self.files.insert(path, bytes);
        }
        Ok(())
    }
}

impl Group {
    fn new(base: Location) -> Self {
        Self { layout: Layout::new(base), files: BTreeMap::new() }
    }

    fn extend<'a>(&mut self, files: impl IntoIterator<Item = &'a Location>) {
        for file in files.into_iter().filter(|file| !is_in_every_page(file)) {
            self.files.entry(self.layout.add(file)).or_insert_with(|| file.clone());
        }
    }
}

/// The built-in looks, behaviours and sounds. The gallery may change, so its files are not.
fn is_in_every_page(file: &Location) -> bool {
    matches!(file, Location::Memory(path, _) if !path.starts_with("levels/"))
}

/// Of a look, which must be sound.
fn own_files(folder: &Location) -> Result<Vec<Location>, Error> {
    match is_in_every_page(folder) {
        true => Ok(Vec::new()),
        false => Look::open(folder).and_then(|_| Look::files_in(folder)),
    }
}

/// The levels that a level's goals and scripts can lead to.
fn onward(level: &Location, world: &World, warnings: &mut Vec<String>) -> Vec<Location> {
    let (folder, calls) = (level.parent(), ["go_to", "leave"]);
    let goals = world.objects.iter().flat_map(|room| &room.goals).flat_map(|goal| &goal.next);
    let named =
        world.scripts().flat_map(|it| calls.map(|call| it.value.first_texts(call))).flatten();
    let named = named.map(|(path, _)| path).filter(|it| onward_fault(Some(&folder), it).is_none());
    let mut levels = Vec::from_iter(goals.map(|it| &**it).chain(named).map(|it| folder.join(it)));
    if world.scripts().any(|it| calls.iter().any(|call| it.value.works_out_first(call))) {
        let is_sound = |file: &Location| Loaded::open(file).and_then(Loaded::sound).is_ok();
        levels.extend(folder.levels().into_iter().filter(is_sound));
        let warning = format!(
            "a script works out which level comes next, so every level in {folder} is included, \
             and none from its subfolders"
        );
        if !warnings.contains(&warning) {
            warnings.push(warning);
        }
    }
    levels
}
