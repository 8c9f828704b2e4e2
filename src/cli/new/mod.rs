//! `unflat new`

mod game;
mod script;
mod surface;

use std::{io::Cursor, path::PathBuf};

use clap::Subcommand;

use super::{EarlyEnd, output};
use crate::app::terminal;
use crate::assets::Location;
use crate::render::Look;
use crate::{level, testing};

#[derive(Subcommand)]
pub(super) enum Arguments {
    /// Write a small level with every step explained
    Level {
        /// The file to write
        #[arg(value_name = "FILE.toml")]
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
    /// Write a small, whole game with every step explained
    Game(game::Arguments),
    /// Write a level of a polyhedron, a billiard table or a glued polygon
    Surface(surface::Arguments),
    /// Write a short script with every step explained
    Script(script::Arguments),
    /// Write a folder of shaders with every step explained
    Look {
        /// The folder to write
        folder: PathBuf,
        /// Copy this built-in look in place of the starter
        #[arg(long, value_name = "NAME", value_parser = Look::BUILT_IN)]
        from: Option<String>,
        /// Replace the look's files if they exist
        #[arg(long)]
        force: bool,
    },
    /// Write a file of picture tests with every key explained
    Test {
        /// The file to write
        #[arg(value_name = "FILE.toml", default_value = "tests.toml")]
        file: PathBuf,
        /// Replace the file if it exists
        #[arg(long)]
        force: bool,
    },
}

pub(super) fn run(arguments: Arguments) -> Result<(), EarlyEnd> {
    match arguments {
        Arguments::Level { file, force } => {
            output::write_document(&file, level::STARTER, force)?;
            terminal::tell(&format!("wrote {0}; try `unflat play {0}`", file.display()));
        }
        Arguments::Game(arguments) => game::run(arguments)?,
        Arguments::Surface(arguments) => surface::run(arguments)?,
        Arguments::Script(arguments) => script::run(arguments)?,
        Arguments::Look { folder, from, force } => {
            let starter = || Ok(Location::built_in("shaders/starter"));
            let files = from.map_or_else(starter, |name| Look::find(&name, None))?.list();
            let copy =
                |it: &Location| Ok((folder.join(it.name()), Cursor::new(it.read(u64::MAX)?)));
            output::write([folder.as_path()], force, files.iter().map(copy))?;
            terminal::tell(&format!(
                "wrote {0}; run `unflat play pillar --look {0}`, and edit its files as you walk",
                folder.display()
            ));
        }
        Arguments::Test { file, force } => {
            output::write_document(&file, testing::STARTER, force)?;
            terminal::tell(&format!(
                "wrote {0}; `unflat test {0} --update` draws its references",
                file.display()
            ));
        }
    }
    Ok(())
}
