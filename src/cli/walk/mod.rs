//! `unflat walk`

mod feed;
mod line;

use std::cell::OnceCell;
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use feed::Feed;

use super::EarlyEnd;
use super::flags::{self, StartFlags};
use super::output::cannot_print;
use crate::app::terminal;
use crate::assets::{Location, harmless_data, moves::Input};
use crate::game::Game;
use crate::level::{GameFile, Target};
use crate::shot::Replay;
use crate::world::Loaded;

/// The longest that a line is held back to be written together with later ones.
const PATIENCE: Duration = Duration::from_millis(50);

#[derive(Args)]
pub(super) struct Arguments {
    /// A level's file, or the name of a built-in level
    level: PathBuf,
    /// The moves: `dx dy`, `wait N`, `press NAME`, `release NAME` or `aim X Y` on each line; - is standard input
    #[arg(long, value_name = "FILE")]
    moves: PathBuf,
    #[command(flatten)]
    start: StartFlags,
}

pub(super) fn run(Arguments { level, moves, start }: Arguments) -> Result<(), EarlyEnd> {
    let level = Target::find(level)?.first_level()?;
    let game = start.start().game_keeping_prints(Loaded::open(&level)?.sound()?)?;
    let mut replay = Replay::default();
    replay.keeps_prints = true;
    let stdout = BufWriter::new(io::stdout().lock());
    let mut walker = Walker { level, following: OnceCell::new(), game, replay, stdout };
    if moves != Path::new("-") {
        return walker.walk(flags::read_moves(&moves)?);
    }
    let mut feed = Feed::new(io::stdin().lock());
    while let Some(moves) = feed.next_moves()? {
        walker.walk(moves)?;
    }
    Ok(())
}

struct Walker {
    level: Location,
    /// The level after it in its game's order, which is looked up at the first win.
    following: OnceCell<Option<String>>,
    game: Game,
    replay: Replay,
    stdout: BufWriter<StdoutLock<'static>>,
}

impl Walker {
    fn walk(&mut self, inputs: Vec<Input>) -> Result<(), EarlyEnd> {
        self.replay.feed(inputs);
        let walked = self.print_ticks();
        walked.and(self.stdout.flush().map_err(cannot_print))
    }

    fn print_ticks(&mut self) -> Result<(), EarlyEnd> {
        let mut flushed = Instant::now();
        while self.replay.advance(&mut self.game, terminal::warn)? {
            let in_order = || self.following.get_or_init(|| following(&self.level)).as_deref();
            let line = harmless_data(line::state(&self.game, in_order).to_string());
            writeln!(self.stdout, "{line}").map_err(cannot_print)?;
            if flushed.elapsed() > PATIENCE {
                self.stdout.flush().map_err(cannot_print)?;
                flushed = Instant::now();
            }
        }
        Ok(())
    }
}

fn following(level: &Location) -> Option<String> {
    GameFile::open(&GameFile::place_over(level)?).ok()?.level_after(level)
}
