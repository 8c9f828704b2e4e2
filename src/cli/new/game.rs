//! `unflat new game`

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::io::Cursor;
use std::path::{Path, PathBuf};

use clap::Args;

use crate::app::terminal;
use crate::assets::Error;
use crate::cli::output;

macro_rules! starter_files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_bytes!(concat!("starter-game/", $name)))),*]
    };
}

const GAME_FILE: &str = include_str!("starter-game/game.toml");
const OTHER_FILES: &[(&str, &[u8])] = starter_files![
    "README.md",
    "1-the-shed.toml",
    "1-the-shed.moves",
    "2-the-lawn.toml",
    "2-the-lawn.moves",
    "ending.toml",
    "spider.rhai",
    "tests.toml",
    "art/blossom.png",
    "art/flowers.png",
    "art/grass.png",
    "art/lever.png",
    "art/lily.png",
    "art/piano.png",
    "art/rug.png",
    "art/snail.png",
    "art/spider.png",
    "art/teacup.png",
    "art/tree.png",
    "expected/lawn-won.png",
    "expected/shed.png",
    "expected/shed-won.png",
    "sounds/piano.ogg",
];

#[derive(Args)]
pub(in crate::cli) struct Arguments {
    /// The folder to write
    folder: PathBuf,
    /// Replace the game's files if they exist
    #[arg(long)]
    force: bool,
}

pub(super) fn run(Arguments { folder, force }: Arguments) -> Result<(), Error> {
    let game = GAME_FILE.replacen("id = \"teatime\"", &format!("id = \"{}\"", new_id(&folder)), 1);
    let mut files = vec![(folder.join("game.toml"), Cow::from(game.as_bytes()))];
    files.extend(OTHER_FILES.iter().map(|&(name, bytes)| (folder.join(name), bytes.into())));
    let folders = files.iter().filter_map(|(path, _)| path.parent());
    let contents = files.iter().map(|(path, bytes)| Ok((path.clone(), Cursor::new(bytes))));
    output::write(folders, force, contents)?;
    terminal::tell(&format!(
        "wrote {0}; try `unflat play {0}`, and see {1} for what to do next",
        folder.display(),
        folder.join("README.md").display()
    ));
    Ok(())
}

/// Games with one id would share their progress, so each gets a random ending.
fn new_id(folder: &Path) -> String {
    let name = folder.file_stem().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let words = name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
    let name: String = words.flat_map(|word| word.chars().chain(['-'])).take(40).collect();
    format!("{name}{:08x}", RandomState::new().hash_one(folder) as u32)
}
