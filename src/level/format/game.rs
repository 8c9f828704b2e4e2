//! The game file, which is written like a level and gets the same errors.

use std::sync::{Arc, LazyLock};

use super::controls::{BUTTON, Button, Tool, buttons, tools};
use super::field::{Field, table};
use super::items::require_level;
use super::kind::{GAME_FILE_NAMES, is_game_file};
use super::paint::{filter, filter_of};
use super::sound::{RECORDING, Recording, music};
use super::top::{allowed, newer};
use crate::assets::{Color, Diagnostic, Error, Filter, Image, Location, Source, limits, quoted};
use crate::level::keys::{Key, Table, Type, default, optional, required, whole};
use crate::level::names::LONGEST_NAME;
use crate::level::read::{Fields, Reader, value};
use crate::level::toml::{Node, Spanned, parse_toml};
use crate::level::write::Value;

/// The newest format that this reader knows.
const FORMAT: f64 = 1.0;
/// The names that `allow` takes.
const WARNING_KINDS: [&str; 3] = ["no-end", "button", "outside"];
const MOST_LEVELS: usize = 1000;
/// In pixels. A display refuses much larger ones.
const ICON_SIDE: u32 = 1024;

pub(crate) static GAME_FILE: LazyLock<Table> = LazyLock::new(|| {
    let format = default(whole(1.0, FORMAT), 1, "The version of the game file's format.");
    Table::new("game file", [format.named("format")].into_iter().chain(Parts::keys()).collect())
});
static GAME: LazyLock<Table> = LazyLock::new(|| Table::new("game", General::keys()));
static TITLE: LazyLock<Table> = LazyLock::new(|| Table::new("title", Stage::keys()));
static ENDING: LazyLock<Table> = LazyLock::new(|| Table::new("ending", Stage::keys()));

table! {
    Parts {
        game: General = required(Type::Table(&GAME), "The game's name and its levels.") => general;
        title: Stage = optional(Type::Table(&TITLE), "The title screen.") => stage;
        ending: Stage = optional(Type::Table(&ENDING), "What follows the last level.") => stage;
        button: Vec<Button> = optional(Type::Tables(&BUTTON), "A button for scripts.") => buttons;
    }

    General {
        name: String = required(Type::Text, "On the title screen and the window.") => name;
        id: String = required(Type::Text,
            "Names the file of progress. No other game may have it, and it never changes.") => id;
        levels: Vec<String> =
            required(Type::Texts, "The levels' files, in the order of play.") => levels;
        tagline: Option<String> = optional(Type::Text, "One line under the name.");
        icon: Option<Arc<Image>> = optional(Type::Path, "An image for the window.") => icon;
        color: Color = default(Type::Color, "#ffc05c", "Of headings and of what is selected.");
        tools: Vec<Tool> = default(Type::Choices(&Tool::NAMES), Value::list(Tool::USUAL),
            "The engine's keys and tools that the player gets.") => tools;
        allow: Vec<String> =
            optional(Type::Choices(&WARNING_KINDS), "Kinds of warning to accept.") => allow;
    }

    /// The title screen or the ending.
    Stage {
        text: Option<String> = optional(Type::Text, "What is written on it.");
        image: StageImage;
        level: Option<String> = optional(Type::Path, "A level in place of an image.") => level;
        music: Option<Recording> =
            optional(Type::SoundOr(&RECORDING), "A sound that loops. Left out: that level's.") => music;
        hide_player: bool = default(Type::Bool, false, "Leaves the player out of that level's picture.");
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct StageImage(pub Option<(Arc<Image>, Filter)>);

/// A sound game file. Each level in it is a plain path from `folder`: names joined by `/`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GameFile {
    pub file: Location,
    pub folder: Location,
    pub game: General,
    pub title: Stage,
    pub ending: Stage,
    pub buttons: Vec<Button>,
    /// What else was read for it, for one who watches for changes.
    pub files: Vec<Location>,
}

impl GameFile {
    /// A folder's game file, sound or not.
    pub fn place_in(folder: &Location) -> Option<Location> {
        let file = GAME_FILE_NAMES.iter().map(|name| folder.join(name)).find(Location::is_file);
        file.filter(is_game_file)
    }

    /// That of the game which a level belongs to: the one in its folder, or else the nearest above
    /// that is plainly one. Any other up there may be a program's own, and no concern of this level's.
    #[cfg(feature = "app")]
    pub fn place_over(level: &Location) -> Option<Location> {
        let above = |it: &Location| Some(it.join("..")).filter(|up| up.is_dir() && !up.is_same(it));
        let plain = |folder| Self::place_in(&folder).filter(super::kind::is_plainly_game_file);
        let mut higher = std::iter::successors(above(&level.parent()), above);
        Self::place_in(&level.parent()).or_else(|| higher.find_map(plain))
    }

    pub fn open(file: &Location) -> Result<Self, Error> {
        let source = file.source()?;
        read(&source, file).map_err(|faults| Error::from_diagnostics(&source, &faults))
    }

    /// The levels that count, in the order of play. There is at least one.
    pub fn levels(&self) -> impl Iterator<Item = Location> {
        self.game.levels.iter().map(|path| self.folder.join(path))
    }

    /// The path to the level that follows this one in the order, from this one's folder.
    #[cfg(feature = "app")]
    pub fn level_after(&self, level: &Location) -> Option<String> {
        let place = self.levels().position(|it| it.is_same(level))?;
        let up = "../".repeat(self.game.levels[place].matches('/').count());
        Some(up + self.game.levels.get(place + 1)?)
    }

    /// Those that count, and then the levels of the title and the ending.
    #[cfg(feature = "app")]
    pub fn named_levels(&self) -> impl Iterator<Item = Location> {
        let stages = self.title.level.iter().chain(&self.ending.level);
        self.levels().chain(stages.map(|path| self.folder.join(path)))
    }
}

fn read(source: &Source, file: &Location) -> Result<GameFile, Vec<Diagnostic>> {
    let (parsed, folder) = (parse_toml(&source.text), file.parent());
    let Some(root) = parsed.root() else { return Err(parsed.errors) };
    newer(&root, &GAME_FILE, "format", FORMAT)?;
    let has_no_header = root.get("game").is_none() && root.get("levels").is_some();
    if let Some(stray) = root.entries().find(|it| has_no_header && GAME.key(it.key).is_some()) {
        let error = Diagnostic::error(stray.key_span, "this key belongs under `[game]`");
        return Err(vec![error.help("add a line `[game]` above it")]);
    }
    let mut reader = Reader::of(source, &parsed, Some(&folder), vec![&GAME_FILE]);
    let mut fields = reader.fields(&root, &GAME_FILE);
    let parts = Parts::read(&mut reader, &mut fields, "");
    let (files, mut faults) = reader.finish();
    let Some(Parts { game, title, ending, button }) = parts.filter(|_| faults.is_empty()) else {
        if faults.is_empty() {
            faults.push(Diagnostic::error(0..0, "this game file is not complete"));
        }
        return Err(faults);
    };
    Ok(GameFile { file: file.clone(), folder, game, title, ending, buttons: button, files })
}

fn general(reader: &mut Reader, owner: &mut Fields, key: &str) -> Option<General> {
    let mut fields = reader.fields(&owner.take(key)?, &GAME);
    General::read(reader, &mut fields, key)
}

fn stage(reader: &mut Reader, owner: &mut Fields, key: &str) -> Option<Stage> {
    let table: &Table = if key == "title" { &TITLE } else { &ENDING };
    let written = owner.take(key).map(|node| reader.fields(&node, table));
    let mut fields = written.unwrap_or(Fields::empty(table));
    if fields.has("image") && fields.has("level") {
        let message = format!("the {key} has `image` or `level`, not both");
        reader.error(fields.span_of("level"), message, "remove one of them");
    }
    for (lone, needed) in [("filter", "image"), ("hide_player", "level")] {
        if fields.has(lone) && !fields.has(needed) {
            let message = format!("the {key} has `{lone}` but no `{needed}`");
            reader.error(fields.span_of(lone), message, "remove it");
        }
    }
    Stage::read(reader, &mut fields, key)
}

impl Field for StageImage {
    fn keys() -> Vec<Key> {
        let image = optional(Type::Path, "A PNG or JPEG that covers the window.");
        vec![image.named("image"), filter().named("filter")]
    }

    fn read(reader: &mut Reader, fields: &mut Fields, _: &str) -> Option<Self> {
        let image = image_within(reader, fields, "image", limits::TEXTURE_SIDE, "1920x1080");
        Some(Self(image.and_then(|it| Some((it.clone(), filter_of(&it, reader, fields)?)))))
    }
}

fn name(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<String> {
    let name: String = fields.take(key)?;
    if name.trim().is_empty() {
        reader.error(fields.span_of(key), "this name is empty", "write the game's name");
    }
    Some(name)
}

/// It names a file, and no two may name the same one where case is ignored.
fn id(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<String> {
    let id: String = fields.take(key)?;
    let is_fit = |it: char| matches!(it, 'a'..='z' | '0'..='9' | '_' | '-');
    if !(id.chars().all(is_fit) && (1..=LONGEST_NAME).contains(&id.len())) {
        let lower = String::from_iter(id.chars().take(LONGEST_NAME)).to_ascii_lowercase();
        let words = Vec::from_iter(lower.split(|it| !is_fit(it)).filter(|it| !it.is_empty()));
        let like = if words.is_empty() { "my-game".into() } else { words.join("-") };
        let help = format!(
            "an id has up to {LONGEST_NAME} of `a` to `z` in lower case, digits, `_` and `-`; try `{like}`"
        );
        reader.error(fields.span_of(key), format!("{} is not an id", quoted(&id)), help);
    }
    Some(id)
}

fn allow(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<String>> {
    allowed(reader, fields, key, &WARNING_KINDS)
}

fn icon(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Option<Arc<Image>>> {
    Some(image_within(reader, fields, key, ICON_SIDE, "256x256"))
}

/// An image of up to `most` pixels a side.
fn image_within(
    reader: &mut Reader,
    fields: &mut Fields,
    key: &str,
    most: u32,
    plenty: &str,
) -> Option<Arc<Image>> {
    let image = reader.image_for(fields.take_spanned(key)?, most)?;
    let (width, height) = (image.width(), image.height());
    if width.max(height) > most {
        let message = format!(
            "this {key} has {width}x{height} pixels, and the limit is {most} pixels a side"
        );
        reader.error(fields.span_of(key), message, format!("make it smaller; {plenty} is plenty"));
    }
    Some(image)
}

fn levels(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Vec<String>> {
    let (nodes, mut levels): (Vec<Node>, _) = (value::each(&fields.take(key)?), Vec::new());
    if !(1..=MOST_LEVELS).contains(&nodes.len()) {
        let message = format!("a game has from 1 to {MOST_LEVELS} levels, not {}", nodes.len());
        reader.error(fields.span_of(key), message, "list them as `[\"1.toml\", \"2.toml\"]`");
        return None;
    }
    for node in nodes {
        let path = value::path(&node).map_err(|fault| reader.report(fault)).ok();
        let span = || node.span.clone();
        let Some(level) =
            path.and_then(|value| level_path(reader, Spanned { value, span: span() }))
        else {
            continue;
        };
        if levels.contains(&level) {
            let help = "progress goes by the file, so play a copy of it the second time";
            reader.error(span(), format!("{} is listed twice", quoted(&level)), help);
        }
        levels.push(level);
    }
    Some(levels)
}

fn level(reader: &mut Reader, fields: &mut Fields, key: &str) -> Option<Option<String>> {
    Some(fields.take_spanned(key).and_then(|path| level_path(reader, path)))
}

/// The one spelling by which progress knows a level.
fn level_path(reader: &mut Reader, path: Spanned<&str>) -> Option<String> {
    let names = || path.value.split(['/', '\\']);
    let has_drive = path.value.get(1..).is_some_and(|rest| rest.starts_with(':'));
    if has_drive || names().next() == Some("") || names().any(|name| name == "..") {
        let message = format!("{} is not in or below the game's folder", quoted(path.value));
        reader.error(path.span, message, "move the level there, and give its path from there");
        return None;
    }
    require_level(reader, "the level", &path)?;
    Some(Vec::from_iter(names().filter(|name| !matches!(*name, "" | "."))).join("/"))
}
