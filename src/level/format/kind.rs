//! Telling levels from the other TOML files of a folder, even when they are faulty.

use crate::assets::{Location, Source, limits, nearest, quoted};
use crate::level::toml::parse_toml;

/// A system that ignores case keeps whichever of these the author typed.
pub(super) const GAME_FILE_NAMES: [&str; 3] = ["game.toml", "Game.toml", "GAME.TOML"];
/// Two of these, at the top or under `game`, are not there by chance.
const GAME_KEYS: [&str; 5] = ["id", "levels", "tagline", "ending", "button"];

/// Whether a file is meant as a game file. A level, or a program's own settings, may have that name.
pub(crate) fn is_game_file(file: &Location) -> bool {
    if !(file.name().eq_ignore_ascii_case(GAME_FILE_NAMES[0]) && file.is_file()) {
        return false;
    }
    // The player is to learn why it cannot be read.
    let Some(keys) = TopKeys::of(file) else { return true };
    let is_misspelt =
        |(key, is_table): &(String, bool)| *is_table && nearest(key, ["game"]).is_some();
    match keys.has("game") {
        true => keys.are_a_games() || !keys.has_foreign_game,
        false => (keys.are_a_games() || keys.all.iter().any(is_misspelt)) && !keys.has("room"),
    }
}

/// Whether a game file can be nothing else, sound or not.
#[cfg(feature = "app")]
pub(super) fn is_plainly_game_file(file: &Location) -> bool {
    TopKeys::of(file).is_some_and(|keys| keys.are_a_games())
}

/// Why a script cannot lead to this path. It must not choose among the files of the machine.
pub(crate) fn onward_fault(folder: Option<&Location>, path: &str) -> Option<String> {
    let is_plain = |name: &str| !["", ".."].contains(&name) && !name.contains(':');
    let (name, file) = (quoted(path), folder.map(|folder| folder.join(path)));
    if !(path.ends_with(".toml") && path.split(['/', '\\']).all(is_plain)) {
        return Some(format!(
            "{name} is not the path of a `.toml` file within this level's folder"
        ));
    }
    match file.filter(|file| file.is_file()) {
        None => Some(format!("the level {name} is not there")),
        Some(file) => is_game_file(&file).then(|| format!("{name} is a game file, not a level")),
    }
}

/// Whether a file is meant for `unflat test`.
#[cfg(feature = "app")]
pub(crate) fn is_test_file(file: &Location) -> bool {
    TopKeys::of(file).is_some_and(|keys| keys.has("case") && !keys.has("room"))
}

struct TopKeys {
    /// Each with whether it names a table.
    all: Vec<(String, bool)>,
    /// Those under `game`, in lower case.
    of_game: Vec<String>,
    /// Whether `game` is neither an empty table nor one with a key that a game file must have.
    has_foreign_game: bool,
}

impl TopKeys {
    fn of(file: &Location) -> Option<Self> {
        let bytes = file.read(limits::FILE_BYTES).ok()?;
        let lossy = |_| String::from_utf8_lossy(&bytes).into_owned();
        let text = Source::decode("", &bytes).map_or_else(lossy, |source| source.text);
        let parsed = parse_toml(&text);
        let root = parsed.root().filter(|_| parsed.errors.is_empty());
        let game = root.as_ref().and_then(|it| it.get("game"));
        // `[[game]]` is a slip for `[game]`.
        let game = game.map(|game| game.elements().and_then(|mut it| it.next()).unwrap_or(game));
        let of_game =
            Vec::from_iter(game.iter().flat_map(|it| it.entries()).map(|it| it.key.to_lowercase()));
        let has_foreign_game = game.is_some_and(|game| match of_game.is_empty() {
            true => !game.is_table(),
            false => !of_game.iter().any(|key| ["name", "id", "levels"].contains(&&**key)),
        });
        let all = match root {
            Some(root) => root.entries().map(|it| (it.key.into(), it.node.is_table())).collect(),
            // A slip can take any key with it, so each line's first word counts.
            None => text.lines().filter_map(first_word).collect(),
        };
        Some(Self { all, of_game, has_foreign_game })
    }

    fn has(&self, key: &str) -> bool {
        self.all.iter().any(|it| it.0 == key)
    }

    fn are_a_games(&self) -> bool {
        let has = |key: &&str| self.has(key) || self.of_game.iter().any(|it| it == key);
        GAME_KEYS.into_iter().filter(has).count() > 1
    }
}

/// Of a line that may be a key's or a header's, with whether it is a header's.
fn first_word(line: &str) -> Option<(String, bool)> {
    let line = line.trim_start();
    let rest = line.trim_start_matches(['[', ' ']);
    let end = rest.find(|it: char| !(it.is_alphanumeric() || "_-".contains(it)));
    let word = &rest[..end.unwrap_or(rest.len())];
    (!word.is_empty()).then(|| (word.into(), line.starts_with('[')))
}
