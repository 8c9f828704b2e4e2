//! The command line. Each command has a file, with its `Arguments` and its `run`.

mod bench;
mod check;
mod compare;
mod completions;
mod console;
mod edit;
mod export;
mod flags;
mod import;
mod info;
mod licenses;
mod list;
mod map;
mod new;
mod output;
mod path;
mod play;
mod record;
mod render;
mod schema;
mod test;
mod values;
mod walk;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::app::terminal;
use crate::assets::{Error, inputs, interrupts};

/// An engine for impossible 2D spaces: rooms glued by portals that cannot be seen.
///
/// With no command, it opens a window on the gallery.
#[derive(Parser)]
#[command(name = "unflat", version, args_conflicts_with_subcommands = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: flags::WindowFlags,
}

#[derive(Subcommand)]
enum Command {
    /// Walk through a level or a game in a window
    Play(play::Arguments),
    /// Draw a level with the mouse, in a window
    Edit(edit::Arguments),
    /// Name the built-in levels
    List,
    /// Write a level, a surface, a script, a look or a test file to start from
    #[command(subcommand)]
    New(new::Arguments),
    /// Report the errors and warnings of levels, games, scripts and looks
    Check(check::Arguments),
    /// Describe a level as a surface: its area, topology and cone points
    Info(info::Arguments),
    /// Draw one picture, with no window
    Render(render::Arguments),
    /// Draw a walk as a GIF or as numbered PNGs
    Record(record::Arguments),
    /// Draw the rooms as they really lie, with the gluing marked
    Map(map::Arguments),
    /// Make moves, and print a line of JSON after each
    Walk(walk::Arguments),
    /// Find the shortest way to a point, and print it as JSON
    Path(path::Arguments),
    /// Time the frames of a walk, off screen
    Bench(bench::Arguments),
    /// Compare two PNGs; the exit status is 0 if they match
    Compare(compare::Arguments),
    /// Draw the cases of a test file, and compare each with its reference picture
    Test(test::Arguments),
    /// Make a level from a Tiled map, or from a mesh in OBJ or STL
    Import(import::Arguments),
    /// Write one file that plays a level or a game in a browser
    Export(export::Arguments),
    /// Print a JSON Schema of the level format, or of the game file
    Schema(schema::Arguments),
    /// Print a script that completes these commands in a shell
    Completions(completions::Arguments),
    /// Print the licences of the built-in fonts and sound decoder
    Licenses,
}

/// Why a command ended early.
enum EarlyEnd {
    Failed(Error),
    /// It failed, and has said why.
    Reported,
    /// Nothing reads standard output any more, as after `| head`.
    ReaderLeft,
}

impl From<Error> for EarlyEnd {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// The whole of the `unflat` program. It is not part of the library's interface.
#[doc(hidden)]
pub fn run_command_line() -> ExitCode {
    let CommandLine { command, window } = CommandLine::parse();
    inputs::start();
    interrupts::catch();
    let ended = match command {
        None => play::run_unasked(window),
        Some(command) => command.run(),
    };
    match ended {
        Ok(()) | Err(EarlyEnd::ReaderLeft) => ExitCode::SUCCESS,
        Err(EarlyEnd::Reported) => ExitCode::FAILURE,
        Err(EarlyEnd::Failed(error)) => {
            terminal::tell(&error.report());
            ExitCode::FAILURE
        }
    }
}

impl Command {
    fn run(self) -> Result<(), EarlyEnd> {
        match self {
            Self::Play(arguments) => play::run(arguments),
            Self::Edit(arguments) => edit::run(arguments),
            Self::Map(arguments) => map::run(arguments),
            Self::List => list::run(),
            Self::New(arguments) => new::run(arguments),
            Self::Check(arguments) => check::run(arguments),
            Self::Info(arguments) => info::run(arguments),
            Self::Render(arguments) => render::run(arguments),
            Self::Record(arguments) => record::run(arguments),
            Self::Walk(arguments) => walk::run(arguments),
            Self::Path(arguments) => path::run(arguments),
            Self::Bench(arguments) => bench::run(arguments),
            Self::Compare(arguments) => compare::run(arguments),
            Self::Test(arguments) => test::run(arguments),
            Self::Import(arguments) => import::run(arguments),
            Self::Export(arguments) => Ok(export::run(arguments)?),
            Self::Schema(arguments) => schema::run(arguments),
            Self::Completions(arguments) => completions::run(arguments),
            Self::Licenses => licenses::run(),
        }
    }
}
